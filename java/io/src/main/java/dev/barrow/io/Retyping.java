package dev.barrow.io;

import static dev.barrow.io.ChunkBuilder.CELLS_PER_CHUNK;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barrow.table.CategoryColumn;
import dev.barrow.table.Column;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a column of text once more, by the rules that its counterpart in another file met. */
final class Retyping {
  /** As pandas and SQL write a duration: 0 days 00:44:02.5, -1 days +23:00:00 or 100:30:00. */
  private static final Pattern DURATION =
      Pattern.compile(
          "(?=.)(?:(-?\\d{1,9}) days?,?"
              + " ?)?(?:([-+]?)(\\d{1,9}):(\\d\\d):(\\d\\d(?:\\.\\d{1,9})?))?");

  private Retyping() {}

  /** Returns what the cells would be in a text file, or the column itself if that is in doubt. */
  static Column asInTextFile(CategoryColumn column, boolean isVerbatim) {
    CellParser parser = new CellParser('.', isVerbatim);
    List<Chunk> chunks = new ArrayList<>();
    int[] bounds = new int[2 * CELLS_PER_CHUNK];
    for (int first = 0, count; first < column.size(); first += count) {
      count = Math.min(CELLS_PER_CHUNK, column.size() - first);
      ByteArrayOutputStream cells = new ByteArrayOutputStream();
      for (int i = 0; i < count; i++) {
        bounds[2 * i] = cells.size();
        cells.writeBytes(column.text(first + i).trim().getBytes(UTF_8));
        bounds[2 * i + 1] = cells.size();
      }
      byte[] text = cells.toByteArray();
      parser.addAll(text, bounds, 0, 2, count);
      chunks.add(parser.take(text));
    }
    ColumnAssembly cells = new ColumnAssembly(column.name(), chunks, DecimalMark.OPEN);
    try {
      return isVerbatim ? cells.verbatim() : cells.inferred();
    } catch (IllegalArgumentException twoReadings) {
      return column;
    }
  }

  /** Returns a column of durations in seconds, and any other as it is. */
  static Column asSeconds(CategoryColumn column) {
    List<String> seconds = new ArrayList<>();
    for (String label : column.labels()) {
      Matcher parts = DURATION.matcher(label);
      if (!parts.matches()) {
        return column;
      }
      double clock = 3600 * number(parts, 3) + 60 * number(parts, 4) + number(parts, 5);
      seconds.add(
          String.valueOf(
              86_400 * number(parts, 1) + ("-".equals(parts.group(2)) ? -clock : clock)));
    }
    return Spellings.relabelled(column, seconds).asNumbers();
  }

  private static double number(Matcher parts, int group) {
    return parts.group(group) == null ? 0 : Double.parseDouble(parts.group(group));
  }
}
