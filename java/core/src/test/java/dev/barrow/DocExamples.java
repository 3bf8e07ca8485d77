package dev.barrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles the Java blocks of a page as one method, after some given variables, and runs it. */
public final class DocExamples {
  public static final Path ROOT = Path.of(System.getProperty("barrow.root"));

  private static final String GIVEN =
      """
      double[][] referenceRows = Clouds.normal(new Random(1), 150, 2);
      double[][] currentRows = Clouds.normal(new Random(2), 150, 2);
      Sample x = Sample.of(referenceRows), y = Sample.of(currentRows);
      Sample reference = x, features = x, current = y, window = y, errors = y;
      List<Sample> windows = List.of(x, y);
      Path file;
      """;

  private DocExamples() {}

  public static List<String> blocks(String page, String language) throws IOException {
    return Pattern.compile("(?sm)^```" + language + "\n(.*?)^```")
        .matcher(Files.readString(ROOT.resolve(page)))
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  /**
   * {@code file} is a path in the folder. {@code preamble} has imports, and {@code fields} more
   * variables.
   */
  public static Class<?> compile(String page, Path folder, String preamble, String fields)
      throws Exception {
    String imports =
        Stream.of(
                "java.util",
                "java.nio.file",
                "dev.barrow",
                "dev.barrow.drift",
                "dev.barrow.table",
                "dev.barrow.estimate",
                "dev.barrow.hypothesis")
            .map(name -> "import " + name + ".*;")
            .collect(Collectors.joining());
    String source =
        imports
            + preamble
            + "public class Page {"
            + GIVEN
            + fields
            + "public void run(Path given) throws Exception { file = given;\n"
            + String.join("\n", blocks(page, "java"))
            + "}}";
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                messages,
                "-proc:none",
                "-encoding",
                "UTF-8",
                Files.writeString(folder.resolve("Page.java"), source).toString());
    assertThat(status).as(page + ": " + messages.toString(UTF_8)).isZero();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      return loader.loadClass("Page");
    }
  }

  public static void run(String page, Path folder, String preamble, String fields)
      throws Exception {
    Class<?> compiled = compile(page, folder, preamble, fields);
    compiled
        .getMethod("run", Path.class)
        .invoke(compiled.getConstructor().newInstance(), folder.resolve("file"));
  }
}
