package dev.barrow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** Runs commands in this JVM, on files in a scratch folder. */
abstract class CommandTest {
  @TempDir Path folder;

  record Run(int status, String out, String err) {
    JsonNode json() throws IOException {
      assertThat(status).as(err).isZero();
      return new ObjectMapper().readTree(out);
    }

    double number(String key) throws IOException {
      return json().required(key).doubleValue();
    }

    void assertRefused(String... parts) {
      assertThat(status).as(out).isEqualTo(2);
      assertThat(out).isEmpty();
      assertThat(err.lines().filter(line -> !line.startsWith("note: "))).hasSize(1);
      assertThat(err).contains(parts);
    }
  }

  /** An argument may be an array of arguments. */
  static Run barrow(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words =
        Arrays.stream(args)
            .flatMap(arg -> arg instanceof Object[] many ? Arrays.stream(many) : Stream.of(arg))
            .map(String::valueOf)
            .toArray(String[]::new);
    int status = Main.run(new PrintWriter(out, true), new PrintWriter(err, true), words);
    return new Run(status, out.toString(), err.toString());
  }

  Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  /** Writes the points with a column "w" of weights, which are equal if {@code weights} is null. */
  Path weighted(String name, double[][] points, double[] weights) throws IOException {
    StringBuilder text = new StringBuilder("w");
    for (int axis = 0; axis < points[0].length; axis++) {
      text.append(",c").append(axis);
    }
    for (int row = 0; row < points.length; row++) {
      text.append('\n').append(weights == null ? 1 : weights[row]);
      Arrays.stream(points[row]).forEach(value -> text.append(',').append(value));
    }
    return file(name, text.toString());
  }
}
