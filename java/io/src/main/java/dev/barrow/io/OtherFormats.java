package dev.barrow.io;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Recognises the formats that are not read, and says how to convert each. */
final class OtherFormats {
  private static final String SAVE_SHEET = "; save the sheet as CSV";
  private static final String UNPACK = "; unpack it, or pipe it in";
  private static final List<Map.Entry<String, String>> BY_START =
      List.of(
          Map.entry("\u00d0\u00cf\u0011\u00e0", "an Excel workbook (.xls)" + SAVE_SHEET),
          Map.entry("ARROW1\0", "an Arrow or Feather file; save it as Parquet"),
          Map.entry("\u0089HDF", "an HDF5 file; save the table as Parquet, or the array as .npy"),
          Map.entry("SQLite format 3", "an SQLite database; export the table as CSV"),
          Map.entry("Obj\1", "an Avro file; save it as Parquet"),
          Map.entry("(\u00b5/\u00fd", "compressed with Zstandard" + UNPACK),
          Map.entry("\u00fd7zXZ", "compressed with xz" + UNPACK),
          Map.entry("BZh91AY", "compressed with bzip2" + UNPACK),
          Map.entry("{\"", "JSON; save it as CSV or Parquet"),
          Map.entry("[{\"", "JSON; save it as CSV or Parquet"));

  private OtherFormats() {}

  /** Throws if the first bytes of a file, as one character each, are those of such a format. */
  static void refuse(String start, Reading reading) {
    if (start.startsWith("PK\3\4")) {
      throw reading.refusal("this is " + zipped(start));
    }
    for (Map.Entry<String, String> format : BY_START) {
      if (start.startsWith(format.getKey())) {
        throw reading.refusal("this is " + format.getValue());
      }
    }
    if (isArff(start)) {
      throw reading.refusal(
          "this is an ARFF file, which is not read; save it as CSV, in Weka or with"
              + " pandas.DataFrame(scipy.io.arff.loadarff(FILE)[0]).to_csv(...)");
    }
  }

  private static String zipped(String start) {
    if (start.contains(".npy")) {
      return "a NumPy .npz archive; unzip it, and give one of its .npy files";
    }
    if (start.contains("[Content_Types].xml")
        || start.contains("xl/work")
        || start.contains("docProps/")) {
      return "an Excel workbook" + SAVE_SHEET;
    }
    return start.contains("opendocument.spreadsheet")
        ? "an OpenDocument spreadsheet" + SAVE_SHEET
        : "a zip archive" + UNPACK;
  }

  private static boolean isArff(String start) {
    return start
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty() && !line.startsWith("%"))
        .limit(1)
        .anyMatch(line -> line.toLowerCase(Locale.ROOT).startsWith("@relation"));
  }
}
