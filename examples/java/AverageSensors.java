import dev.barrow.Barycentre;
import dev.barrow.RobustBarycentre;
import dev.barrow.Sample;
import dev.barrow.io.TableFiles;

/** Prints a barycentre of ten values for one column of some files. Arguments: COLUMN FILE... */
void main(String[] args) {
  List<Sample> samples =
      Stream.of(args)
          .skip(1)
          .map(file -> TableFiles.read(Path.of(file)).select(args[0]).toSample())
          .toList();
  Barycentre average = RobustBarycentre.of(samples).trimming(0.1).withRows(10).solve();

  IO.println(
      Arrays.stream(average.rows().toArray()).sorted().mapToObj("%.1f"::formatted).toList());
  IO.println("Junk rows: " + average.junk().stream().map(junk -> junk.rows().length).toList());
}
