package dev.barrow.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barrow.table.NumericPart;
import dev.barrow.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damaged files give a result or one message, never a crash. bin/stress tries many more. */
class FuzzTest {
  @TempDir Path folder;

  private static final int TRIALS = 300 * Integer.getInteger("barrow.scale", 1);
  private static final List<String> PIECES =
      List.of(
          ",",
          ";",
          "\t",
          "\"",
          "\n",
          "\r",
          " ",
          "-",
          ".",
          "e",
          "9999999999",
          "NA",
          "#",
          "\0",
          "é",
          "1e308",
          "(",
          ")");

  private static byte[] seed(String name) throws IOException {
    String header = "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 2), }\n";
    return switch (name) {
      case "csv" ->
          "Title\n\nid,day,a,b\n1,2024-01-02,1.5,\"2\"\n2,2024-01-03,-3,1e3\n3,,NA,4\n"
              .getBytes(UTF_8);
      case "semicolons" -> "\ufeffa;b\r\n1,5;1.004,25\r\n-3;2\r\nTotal;7\r\n".getBytes(UTF_8);
      case "npy" ->
          ("\u0093NUMPY\1\0" + (char) header.length() + "\0" + header + "abcdefghijklmnop")
              .getBytes(ISO_8859_1);
      default -> Files.readAllBytes(Path.of("src/test/resources", name + ".parquet"));
    };
  }

  private static byte[] damaged(byte[] bytes, SplittableRandom random) {
    StringBuilder text = new StringBuilder(new String(bytes, ISO_8859_1));
    for (int edits = 1 + random.nextInt(4); edits > 0 && text.length() > 0; edits--) {
      int at = random.nextInt(text.length());
      int end = Math.min(text.length(), at + random.nextInt(8));
      switch (random.nextInt(bytes.length > 500 ? 2 : 6)) {
        case 0 -> text.setCharAt(at, (char) random.nextInt(256));
        case 1 -> text.setCharAt(at, (char) (text.charAt(at) ^ (1 << random.nextInt(8))));
        case 2 -> text.delete(at, end);
        case 3 -> text.insert(at, text.substring(at, end).repeat(random.nextInt(5)));
        case 4 -> text.setLength(Math.max(at, text.length() - 12));
        default -> text.insert(at, PIECES.get(random.nextInt(PIECES.size())));
      }
    }
    return text.toString().getBytes(ISO_8859_1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "semicolons", "npy", "snappy", "types"})
  void aDamagedFileIsReadOrRefused(String name) throws IOException {
    int read = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      Path file =
          Files.write(folder.resolve("damaged"), damaged(seed(name), new SplittableRandom(trial)));
      try {
        Table table = TableFiles.read(file);
        read++;
        NumericPart numbers = table.numbers();
        assertThat(numbers.toSample().size() + numbers.missingRows())
            .as("trial " + trial)
            .isEqualTo(table.size());
      } catch (IllegalArgumentException refusal) {
        assertThat(refusal.getMessage())
            .as("trial " + trial)
            .hasLineCount(1)
            .startsWith(file.toString());
      }
    }
    assertThat(read).isStrictlyBetween(0, TRIALS);
  }
}
