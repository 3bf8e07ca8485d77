import dev.barrow.MappedRows;
import dev.barrow.Mapping;
import dev.barrow.Sample;
import dev.barrow.io.TableFiles;

/** Maps one column of a file onto its distribution in a reference. Arguments: FILE REFERENCE COLUMN. */
void main(String[] args) {
  Sample readings = TableFiles.read(Path.of(args[0])).select(args[2]).toSample();
  Sample reference = TableFiles.read(Path.of(args[1])).select(args[2]).toSample();
  MappedRows mapped = Mapping.of(reference).trimming(0.1).fit(readings).apply(readings);

  IO.println("Mean correction: %.2f".formatted(mapped.meanShift()[0]));
  IO.println("First row: %.2f becomes %.2f".formatted(readings.get(0, 0), mapped.rows().get(0, 0)));
  IO.println("Junk rows, from 0: " + Arrays.toString(mapped.junkRows()));
}
