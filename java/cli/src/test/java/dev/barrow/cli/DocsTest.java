package dev.barrow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrow.DocExamples;
import dev.barrow.internal.Run;
import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocsTest extends CommandTest {
  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/compare.md", "docs/reports.md"})
  void theJavaRuns(String page) throws Exception {
    DocExamples.run(
        page,
        folder,
        "import dev.barrow.table.*; import dev.barrow.io.*; import dev.barrow.report.*;",
        """
        Path referenceFile = DocExamples.ROOT.resolve("examples/loans-reference.csv");
        Path currentFile = DocExamples.ROOT.resolve("examples/loans-current.csv");
        """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"README.md", "docs/compare.md", "docs/monitoring.md", "docs/from-python.md"})
  void theCommandsRunAndPrintWhatIsShown(String page) throws IOException {
    String printed = "";
    for (String line :
        DocExamples.blocks(page, "sh").stream()
            .flatMap(String::lines)
            .filter(each -> each.startsWith("bin/barrow "))
            .toList()) {
      Run run =
          barrow(
              (Object)
                  Arrays.stream(line.split(" +"))
                      .skip(1)
                      .map(word ->
                          word.startsWith("examples/")
                              ? DocExamples.ROOT.resolve(word)
                              : word.matches(".*\\.(html|csv|barrow)")
                                  ? folder.resolve(word)
                                  : word)
                      .toArray());
      boolean fails = line.contains("--fail-on-drift") && !run.out().startsWith("No drift");
      assertThat(run.status()).as(line + run.err()).isEqualTo(fails ? 3 : 0);
      printed += run.out().replace(DocExamples.ROOT + "/", "");
    }
    assertThat(printed).isNotEmpty();
    for (String shown : DocExamples.blocks(page, "text")) {
      assertThat(printed).contains(shown);
    }
  }
}
