package dev.barrow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the form of the manual. The modules that can read files run its examples. */
class DocsTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!http)([^)#]*)(?:#([^)]+))?\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");

  /** These are about building and timing Barrow, or need hardware that a test may lack. */
  private static final Set<String> WITHOUT_OUTPUT =
      Set.of("docs/contributing.md", "docs/gpu.md", "docs/install.md", "docs/performance.md");

  static Stream<String> linkingPages() {
    return Stream.concat(DocExamples.pages(), Stream.of("CHANGELOG.md"));
  }

  static Stream<String> taskPages() {
    return DocExamples.pages().filter(page -> !WITHOUT_OUTPUT.contains(page));
  }

  @ParameterizedTest
  @MethodSource("linkingPages")
  void everyLinkLeadsToAFileAndAHeading(String page) throws IOException {
    Path file = DocExamples.ROOT.resolve(page);
    for (MatchResult link : LINK.matcher(Files.readString(file)).results().toList()) {
      Path target = link.group(1).isEmpty() ? file : file.resolveSibling(link.group(1));
      assertThat(target).as(page).exists();
      if (link.group(2) != null) {
        assertThat(anchorsOf(target)).as(page + ": " + link.group()).contains(link.group(2));
      }
    }
  }

  private static List<String> anchorsOf(Path page) throws IOException {
    return HEADING
        .matcher(Files.readString(page))
        .results()
        .map(heading ->
            heading
                .group(1)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N} _-]", "")
                .replace(' ', '-'))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("taskPages")
  void theFirstExampleShowsItsOutput(String page) throws IOException {
    assertThat(DocExamples.examples(page))
        .as(page)
        .first()
        .satisfies(example -> assertThat(example.shown()).isPresent());
  }

  @Test
  void onlyDotsStandForOtherOutput() {
    assertThat(DocExamples.matches("a 1.5\n", "a 1.5\n")).isTrue();
    assertThat(DocExamples.matches("a 1.5...\n...\nd\n", "a 1.52\nb\nc\nd\n")).isTrue();
    assertThat(DocExamples.matches("a 1.5\n", "a 1x5\n")).isFalse();
    assertThat(DocExamples.matches("a 1.5\n", "a 1.52\n")).isFalse();
    assertThat(DocExamples.matches("a ...\n", "a 1.5\nb\n")).isFalse();
    assertThat(DocExamples.matches("...\nb\n", "a\nb\nc\n")).isFalse();
  }
}
