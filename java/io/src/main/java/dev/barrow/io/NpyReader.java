package dev.barrow.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.barrow.table.Column;
import dev.barrow.table.Names;
import dev.barrow.table.Table;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a NumPy array of one or two dimensions, in either order, a piece at a time. */
final class NpyReader {
  static final String MAGIC = "\u0093NUMPY";

  /** An array with more columns is an embedding or an image, whose columns mean little alone. */
  private static final int MOST_COLUMNS = 64;

  private static final int LONGEST_HEADER = 1 << 16;
  private static final int BYTES_AT_ONCE = 1 << 17;
  private static final Pattern TYPE =
      Pattern.compile("'descr':\\s*'([<>|=])(f[248]|[iu][1248]|b1)'");
  private static final Pattern SHAPE =
      Pattern.compile("'shape':\\s*\\((\\d{1,15})L?,\\s*(?:(\\d{1,15})L?,?\\s*)?\\)");
  private static final Pattern FORTRAN = Pattern.compile("'fortran_order':\\s*True");

  /** Says that one of the file's columns goes to every {@code stride}th place of some numbers. */
  private record Route(int column, NpyNumbers numbers, int offset, int stride) {}

  private final InputStream in;
  private final Reading reading;
  private final NpyType type;
  private final int rows;
  private final int width;
  private final ByteBuffer piece;

  private NpyReader(
      InputStream in, Reading reading, NpyType type, ByteOrder order, int rows, int width) {
    this.in = in;
    this.reading = reading;
    this.type = type;
    this.rows = rows;
    this.width = width;
    piece = ByteBuffer.allocate(Math.max(BYTES_AT_ONCE, width * type.bytes)).order(order);
  }

  /** The file has at most {@code mostBytes}. */
  static Table read(InputStream in, long mostBytes, Reading reading) throws IOException {
    int version = take(in, MAGIC.length() + 2, reading).get(MAGIC.length());
    int length = version == 1 ? take(in, 2, reading).getChar() : take(in, 4, reading).getInt();
    if (version < 1 || version > 3 || length < 0 || length > LONGEST_HEADER) {
      throw reading.refusal("this is not a .npy file of version 1, 2 or 3");
    }
    String header = new String(take(in, length, reading).array(), ISO_8859_1);
    Matcher element = TYPE.matcher(header);
    Matcher shape = SHAPE.matcher(header);
    if (!element.find() || !shape.find()) {
      throw reading.refusal(
          "only arrays of real numbers in one or two dimensions can be read, and this is "
              + Names.printable(header.replace("'fortran_order': False, ", "").strip()));
    }
    long rows = Long.parseLong(shape.group(1));
    long width = shape.group(2) == null ? 1 : Long.parseLong(shape.group(2));
    NpyType type = NpyType.of(element.group(2));
    if (rows == 0 || width == 0) {
      throw reading.refusal("the array is empty");
    }
    if ((double) rows * (double) width * type.bytes >= Reading.MOST_ROWS) {
      throw reading.refusal("a " + rows + " x " + width + " array is over the 2 GiB limit");
    }
    long headerBytes = MAGIC.length() + (version == 1 ? 4L : 6L) + length;
    requireBytes(mostBytes - headerBytes, rows * width * type.bytes, reading);
    ByteOrder order = element.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    return new NpyReader(in, reading, type, order, (int) rows, (int) width)
        .readTable(FORTRAN.matcher(header).find());
  }

  private static ByteBuffer take(InputStream in, int count, Reading reading) throws IOException {
    byte[] bytes = in.readNBytes(count);
    requireBytes(bytes.length, count, reading);
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static void requireBytes(long found, long needed, Reading reading) {
    if (found < needed) {
      throw reading.refusal("the file ends at least " + (needed - found) + " bytes early");
    }
  }

  private Table readTable(boolean isByColumn) throws IOException {
    Selection selection = new Selection(Selection.numbered(width), false, reading);
    List<Selection.Wanted> wanted = selection.wanted();
    ReadOptions options = reading.options();
    boolean isVector =
        selection.width() > MOST_COLUMNS
            && options.columns.isEmpty()
            && options.excluded.isEmpty()
            && options.categories.isEmpty();
    int dimension = isVector ? selection.width() : 0;
    NpyNumbers vectors = new NpyNumbers(type, rows * dimension, false);
    List<Route> routes = new ArrayList<>();
    for (int i = 0; i < wanted.size(); i++) {
      int place = wanted.get(i).place();
      routes.add(
          i < dimension
              ? new Route(place, vectors, i, dimension)
              : new Route(place, new NpyNumbers(type, rows, true), 0, 1));
    }
    if (isByColumn) {
      readByColumn(routes);
    } else if (dimension == width) {
      readRun(rows * width, List.of(new Route(0, vectors, 0, 1)));
    } else {
      readByRow(routes);
    }
    Column[] columns = new Column[wanted.size()];
    for (int i = dimension; i < columns.length; i++) {
      NpyNumbers numbers = routes.get(i).numbers();
      String name = wanted.get(i).name();
      columns[i] = wanted.get(i).isVerbatim() ? numbers.toCategories(name) : numbers.toColumn(name);
    }
    if (isVector) {
      columns[0] = vectors.toVectors("array", dimension);
    }
    return selection.withRoles(selection.tableOf(columns), columns);
  }

  private void readByRow(List<Route> routes) throws IOException {
    int rowsAtOnce = piece.capacity() / type.bytes / width;
    for (int first = 0; first < rows; first += Math.min(rowsAtOnce, rows - first)) {
      int count = Math.min(rowsAtOnce, rows - first);
      fillPiece(count * width);
      for (Route route : routes) {
        route
            .numbers()
            .copy(
                piece,
                route.column(),
                width,
                count,
                route.offset() + first * route.stride(),
                route.stride());
      }
    }
  }

  private void readByColumn(List<Route> routes) throws IOException {
    List<List<Route>> byColumn = new ArrayList<>();
    for (int column = 0; column < width; column++) {
      byColumn.add(new ArrayList<>());
    }
    routes.forEach(route -> byColumn.get(route.column()).add(route));
    for (List<Route> ofColumn : byColumn) {
      readRun(rows, ofColumn);
    }
  }

  /** Sends so many consecutive numbers along each route. */
  private void readRun(int length, List<Route> routes) throws IOException {
    int atOnce = piece.capacity() / type.bytes;
    for (int first = 0; first < length; first += Math.min(atOnce, length - first)) {
      int count = Math.min(atOnce, length - first);
      fillPiece(count);
      for (Route route : routes) {
        route
            .numbers()
            .copy(piece, 0, 1, count, route.offset() + first * route.stride(), route.stride());
      }
    }
  }

  private void fillPiece(int numbers) throws IOException {
    int bytes = numbers * type.bytes;
    requireBytes(in.readNBytes(piece.array(), 0, bytes), bytes, reading);
  }
}
