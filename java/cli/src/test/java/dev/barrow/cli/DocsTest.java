package dev.barrow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrow.DocExamples;
import dev.barrow.DocExamples.Example;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the manual's Java, its commands and the example programs, and checks what they print. */
class DocsTest extends CommandTest {
  private static final String COMMAND = "bin/barrow ";
  private static final String PROGRAM = "java @examples/java/options ";

  /** The Java of these needs an optional module, whose tests take it. */
  private static final Set<String> ELSEWHERE =
      Set.of("docs/gpu.md", "docs/monitoring.md", "docs/spark.md", "docs/torch.md");

  private static Stream<String> pagesWith(String language, Predicate<String> isWanted) {
    return DocExamples.pages()
        .filter(page -> {
          try {
            return DocExamples.examples(page, language).stream()
                .flatMap(example -> example.code().lines())
                .anyMatch(isWanted);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  static Stream<String> pagesWithJava() {
    return pagesWith("java", _ -> true).filter(page -> !ELSEWHERE.contains(page));
  }

  static Stream<String> pagesWithCommands() {
    return pagesWith("sh", DocsTest::isRun);
  }

  private static boolean isRun(String line) {
    return (line.startsWith(COMMAND) || line.startsWith(PROGRAM)) && !line.contains("cuda");
  }

  @ParameterizedTest
  @MethodSource("pagesWithJava")
  void theJavaPrintsWhatIsShown(String page) throws Exception {
    DocExamples.run(page, folder, "import dev.barrow.io.*; import dev.barrow.report.*;", "");
  }

  @ParameterizedTest
  @MethodSource("pagesWithCommands")
  void theCommandsPrintWhatIsShown(String page) throws Exception {
    for (Example example : DocExamples.examples(page, "sh")) {
      List<String> lines = example.code().lines().filter(DocsTest::isRun).toList();
      StringBuilder printed = new StringBuilder();
      for (String line : lines) {
        printed.append(line.startsWith(COMMAND) ? printedByCommand(line) : printedByProgram(line));
      }
      if (!lines.isEmpty()) {
        DocExamples.checkOutput(page, example, printed.toString().replace(folder + "/", ""));
      }
    }
  }

  @Test
  void everyExampleProgramIsShownWithItsOutput() throws IOException {
    List<String> shown =
        DocExamples.examples("examples/README.md", "sh").stream()
            .filter(example -> example.code().startsWith(PROGRAM) && example.shown().isPresent())
            .map(example -> wordsOf(example.code().strip(), PROGRAM)[0])
            .toList();
    try (Stream<Path> files = Files.list(DocExamples.ROOT.resolve("examples/java"))) {
      assertThat(files.map(Path::toString).filter(name -> name.endsWith(".java")))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(shown);
    }
  }

  /** Its files do not exist, so a valid example gets as far as opening the first. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "compare",
        "monitor",
        "distance",
        "batch",
        "matrix",
        "nearest",
        "curve",
        "smooth",
        "test",
        "independence",
        "fit",
        "map",
        "barycentre"
      })
  void theExampleInTheHelpHasValidOptions(String command) {
    String example = barrow(command, "--help").out().split("Example:", 2)[1].strip();
    barrow((Object) wordsOf(example.replaceAll("\\s+", " "), "barrow "))
        .assertRefused(".csv", "No such file");
  }

  private String printedByCommand(String line) {
    Run run = barrow((Object) wordsOf(line, COMMAND));
    boolean fails = line.contains("--fail-on-drift") && !run.out().startsWith("No drift");
    assertThat(run.status()).as(line + run.err()).isEqualTo(fails ? 3 : 0);
    return run.out();
  }

  /** A JVM for each program would take several times as long as this. */
  private String printedByProgram(String line) throws Exception {
    String[] words = wordsOf(line, PROGRAM);
    Class<?> program = DocExamples.load(Path.of(words[0]), folder);
    Constructor<?> constructor = program.getDeclaredConstructor();
    Method main = program.getDeclaredMethod("main", String[].class);
    constructor.setAccessible(true);
    main.setAccessible(true);
    Object arguments = Arrays.copyOfRange(words, 1, words.length);
    return DocExamples.printedBy(() -> main.invoke(constructor.newInstance(), arguments));
  }

  /** Inputs come from the repository, and any other file is in the scratch folder. */
  private String[] wordsOf(String line, String start) {
    return Arrays.stream(line.substring(start.length()).split(" +"))
        .map(word ->
            word.startsWith("examples/")
                ? DocExamples.ROOT.resolve(word).toString()
                : word.matches(".*\\.(html|csv|barrow)") ? folder.resolve(word).toString() : word)
        .toArray(String[]::new);
  }
}
