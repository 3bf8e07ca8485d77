package dev.barrow;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocsTest {
  /** These need another module, whose tests run them. */
  private static final Set<String> ELSEWHERE =
      Set.of(
          "README.md",
          "docs/compare.md",
          "docs/files.md",
          "docs/monitoring.md",
          "docs/reports.md",
          "docs/gpu.md",
          "docs/spark.md",
          "docs/torch.md");

  static Stream<String> pages() {
    return Stream.concat(
        Stream.of("README.md"),
        Arrays.stream(DocExamples.ROOT.resolve("docs").toFile().list())
            .filter(name -> name.endsWith(".md"))
            .map(name -> "docs/" + name));
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theJavaRunsAndTheLinksLeadSomewhere(String page, @TempDir Path folder) throws Exception {
    Path file = DocExamples.ROOT.resolve(page);
    Pattern.compile("]\\((?!http)([^)#]+)")
        .matcher(Files.readString(file))
        .results()
        .forEach(link -> assertThat(file.resolveSibling(link.group(1))).exists());
    if (!ELSEWHERE.contains(page) && !DocExamples.blocks(page, "java").isEmpty()) {
      DocExamples.run(
          page,
          folder,
          "",
          """
          double[] mean = {0, 0}, pairCosts = {1, 2}, realScores = {1, 2}, fakeScores = {0, 3}, real = realScores, fake = fakeScores;
          double[][] covariance = {{1, 0}, {0, 1}}, costs = covariance;
          int n = 2, m = 2, batches = 2;
          int[] rows = {0, 1}, columns = {1, 0};
          """);
    }
  }
}
