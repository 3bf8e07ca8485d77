package dev.barrow.cli.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a NumPy array of one or two dimensions, in either order. */
final class NpyReader {
  static final byte[] MAGIC = "\u0093NUMPY".getBytes(ISO_8859_1);

  private static final int LONGEST_HEADER = 1 << 16;
  private static final int BYTES_AT_ONCE = 1 << 16;
  private static final Pattern TYPE =
      Pattern.compile("'descr':\\s*'([<>|=])(f[248]|[iu][1248]|b1)'");
  private static final Pattern SHAPE =
      Pattern.compile("'shape':\\s*\\((\\d{1,15})L?,\\s*(?:(\\d{1,15})L?,?\\s*)?\\)");
  private static final Pattern FORTRAN = Pattern.compile("'fortran_order':\\s*True");

  private NpyReader() {}

  static Table read(String file, InputStream in, ReadOptions options) throws IOException {
    int version = take(file, in, MAGIC.length + 2).get(MAGIC.length);
    int length = version == 1 ? take(file, in, 2).getChar() : take(file, in, 4).getInt();
    if (version < 1 || version > 3 || length < 0 || length > LONGEST_HEADER) {
      throw new InputException(file, "this is not a .npy file of version 1, 2 or 3");
    }
    String header = new String(take(file, in, length).array(), ISO_8859_1);
    Matcher type = TYPE.matcher(header);
    Matcher shape = SHAPE.matcher(header);
    if (!type.find() || !shape.find()) {
      throw new InputException(
          file,
          "only arrays of real numbers in one or two dimensions can be read, and this is "
              + Columns.printable(header.replace("'fortran_order': False, ", "").strip()));
    }
    long rows = Long.parseLong(shape.group(1));
    long width = shape.group(2) == null ? 1 : Long.parseLong(shape.group(2));
    String element = type.group(2);
    int bytesEach = element.charAt(1) - '0';
    if (rows == 0 || width == 0) {
      throw new InputException(file, "the array is empty");
    }
    if ((double) rows * (double) width * bytesEach >= Integer.MAX_VALUE - 8) {
      throw new InputException(
          file, "a " + rows + " x " + width + " array is over the 2 GiB limit");
    }
    boolean byColumn = FORTRAN.matcher(header).find();
    // Rows that lie one after another need no copy of the whole file.
    int rowsAtOnce =
        (int) (byColumn ? rows : Math.min(rows, 1 + BYTES_AT_ONCE / width / bytesEach));
    int rowBytes = (int) width * bytesEach;
    ByteBuffer data = take(file, in, rowsAtOnce * rowBytes);
    data.order(type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    Columns columns =
        Columns.choose(
            file,
            Columns.numbered((int) width),
            false,
            Collections.nCopies((int) width, Cells.Kind.NUMBER),
            options);
    Rows table = new Rows(columns, element.equals("f4") || element.equals("f2"));
    IntToDoubleFunction elements = elements(data, element);
    int[] sources = Rows.sourcesOf(columns);
    double[] values = new double[sources.length];
    for (int row = 0; row < rows; row++) {
      if (row > 0 && row % rowsAtOnce == 0) {
        data.put(0, take(file, in, (int) Math.min(rowsAtOnce, rows - row) * rowBytes).array());
      }
      int begin = byColumn ? row : row % rowsAtOnce * (int) width;
      int step = byColumn ? (int) rows : 1;
      for (int i = 0; i < sources.length; i++) {
        values[i] = elements.applyAsDouble(begin + sources[i] * step);
      }
      table.addChecked(values, file, options);
      if (columns.groups() >= 0) {
        table.addGroup(elements.applyAsDouble(begin + columns.groups() * step));
      }
    }
    return Table.of(file, columns, table, List.of(), options);
  }

  private static ByteBuffer take(String file, InputStream in, int count) throws IOException {
    byte[] bytes = in.readNBytes(count);
    if (bytes.length < count) {
      throw new InputException(
          file, "the file ends at least " + (count - bytes.length) + " bytes early");
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static IntToDoubleFunction elements(ByteBuffer data, String type) {
    return switch (type) {
      case "f8" -> i -> data.getDouble(8 * i);
      case "f4" -> i -> data.getFloat(4 * i);
      case "f2" -> i -> half(data.getChar(2 * i));
      case "i8" -> i -> (double) data.getLong(8 * i);
      case "i4" -> i -> data.getInt(4 * i);
      case "i2" -> i -> data.getShort(2 * i);
      case "i1" -> data::get;
      case "u8" ->
          i -> (double) (data.getLong(8 * i) >>> 11) * 2048 + (double) (data.getLong(8 * i) & 2047);
      case "u4" -> i -> (double) Integer.toUnsignedLong(data.getInt(4 * i));
      case "u2" -> i -> data.getChar(2 * i);
      default -> i -> Byte.toUnsignedInt(data.get(i));
    };
  }

  /** Java 17 has no conversion from half precision. */
  static double half(int bits) {
    int exponent = (bits >> 10) & 31;
    int fraction = bits & 1023;
    if (exponent == 31) {
      return fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
    }
    double size = Math.scalb(exponent == 0 ? 2.0 * fraction : 1024.0 + fraction, exponent - 25);
    return bits >> 15 == 0 ? size : -size;
  }
}
