package dev.barrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * Runs the examples of the manual, and checks what they print. A {@code text} block directly after
 * a block of code is that code's output. In it, a line of three dots stands for any lines, and
 * three dots within a line for any text.
 */
public final class DocExamples {
  public static final Path ROOT = Path.of(System.getProperty("barrow.root"));

  /** A block of code, and the output that its page shows for it. */
  public record Example(String language, String code, Optional<String> shown) {}

  private static final Pattern EXAMPLE =
      Pattern.compile("(?sm)^```(java|sh)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?");

  /** Separates the outputs of a page's blocks. */
  private static final String BOUNDARY = "<end of the block>";

  private static final String IMPORTS =
      Stream.of(
              "java.util",
              "java.nio.file",
              "java.time",
              "java.time.temporal",
              "dev.barrow",
              "dev.barrow.drift",
              "dev.barrow.table",
              "dev.barrow.estimate",
              "dev.barrow.hypothesis")
          .map(name -> "import " + name + ".*;")
          .collect(Collectors.joining());

  private DocExamples() {}

  /** Returns every page of the manual, relative to the root. */
  public static Stream<String> pages() {
    return Stream.concat(
        Stream.of("README.md", "examples/README.md"),
        Arrays.stream(ROOT.resolve("docs").toFile().list())
            .filter(name -> name.endsWith(".md"))
            .sorted()
            .map(name -> "docs/" + name));
  }

  public static List<Example> examples(String page) throws IOException {
    return EXAMPLE
        .matcher(Files.readString(ROOT.resolve(page)))
        .results()
        .map(match ->
            new Example(match.group(1), match.group(2), Optional.ofNullable(match.group(3))))
        .toList();
  }

  public static List<Example> examples(String page, String language) throws IOException {
    return examples(page).stream().filter(each -> each.language().equals(language)).toList();
  }

  /**
   * Compiles a page's Java blocks as one method, so that each sees the variables of those before
   * it.
   *
   * @param folder gets the classes, and any file that an example writes
   * @param imports beyond those of the core
   * @param fields declarations of the variables that the page takes as given
   */
  public static Class<?> compile(String page, Path folder, String imports, String fields)
      throws Exception {
    String body =
        examples(page, "java").stream()
            .map(example ->
                "%sSystem.out.print(\"%s\"); if (--blocksToRun == 0) return;\n"
                    .formatted(example.code(), BOUNDARY))
            .collect(Collectors.joining())
            .replace("\"examples/", "\"" + ROOT + "/examples/")
            .replaceAll("Path\\.of\\(\"(?!/)", "Path.of(\"" + folder + "/");
    String source =
        "%s%s public class Page { %s public void run(int blocksToRun) throws Exception {\n%s}}"
            .formatted(IMPORTS, imports, fields, body);
    return load(Files.writeString(folder.resolve("Page.java"), source), folder);
  }

  /** Compiles a source file into a folder, and returns the class that it is named after. */
  public static Class<?> load(Path source, Path folder) throws Exception {
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, messages, "-proc:none", "-d", folder.toString(), source.toString());
    assertThat(status).as(messages.toString(UTF_8)).isZero();
    // The loader stays open, since nested classes are loaded only when the code runs.
    return new URLClassLoader(new URL[] {folder.toUri().toURL()})
        .loadClass(source.getFileName().toString().replace(".java", ""));
  }

  /** Runs all of a page's Java, and checks each output that it shows. */
  public static void run(String page, Path folder, String imports, String fields) throws Exception {
    runFirst(examples(page, "java").size(), page, folder, imports, fields);
  }

  /** Compiles all of a page's Java, but runs and checks only its first blocks. */
  public static void runFirst(int blocks, String page, Path folder, String imports, String fields)
      throws Exception {
    Class<?> compiled = compile(page, folder, imports, fields);
    Object instance = compiled.getConstructor().newInstance();
    String[] outputs =
        printedBy(() -> compiled.getMethod("run", int.class).invoke(instance, blocks))
            .split(BOUNDARY, -1);
    List<Example> examples = examples(page, "java");
    for (int block = 0; block < blocks; block++) {
      checkOutput(page, examples.get(block), outputs[block]);
    }
  }

  /** Returns what some code writes to standard output, with a point as the decimal mark. */
  public static String printedBy(Callable<?> code) throws Exception {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream out = System.out;
    Locale locale = Locale.getDefault(Locale.Category.FORMAT);
    System.setOut(new PrintStream(printed, true, UTF_8));
    Locale.setDefault(Locale.Category.FORMAT, Locale.ROOT);
    try {
      code.call();
    } finally {
      System.setOut(out);
      Locale.setDefault(Locale.Category.FORMAT, locale);
    }
    return printed.toString(UTF_8);
  }

  /**
   * Fails unless an example printed what its page shows. With {@code -Dbarrow.updateDocs=true}, it
   * corrects the page instead.
   */
  public static void checkOutput(String page, Example example, String printed) throws IOException {
    String actual = printed.replace(ROOT + "/", "");
    if (example.shown().isEmpty() || matches(example.shown().get(), actual)) {
      return;
    }
    if (Boolean.getBoolean("barrow.updateDocs")) {
      String start = example.code() + "```\n\n```text\n";
      Path file = ROOT.resolve(page);
      Files.writeString(
          file, Files.readString(file).replace(start + example.shown().get(), start + actual));
    } else {
      assertThat(actual).as(page + ":\n" + example.code()).isEqualTo(example.shown().get());
    }
  }

  /** Returns whether the shown text, with what its dots leave out, is the printed one. */
  static boolean matches(String shown, String printed) {
    return printed.matches(
        shown
            .lines()
            .map(line ->
                line.equals("...")
                    ? "(?:.*\n)*"
                    : Arrays.stream(line.split("\\.\\.\\.", -1))
                        .map(Pattern::quote)
                        .collect(Collectors.joining(".*", "", "\n")))
            .collect(Collectors.joining()));
  }
}
