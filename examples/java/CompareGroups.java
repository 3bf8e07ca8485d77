import dev.barrow.DistanceMatrix;
import dev.barrow.PairwiseDistances;
import dev.barrow.RobustWasserstein;
import dev.barrow.io.TableFiles;
import dev.barrow.table.Table;

/** Prints the distance between every two groups of a table. Arguments: FILE GROUP COLUMN... */
void main(String[] args) {
  String[] columns = Arrays.copyOfRange(args, 2, args.length);
  Map<String, Table> groups = TableFiles.read(Path.of(args[0])).groupBy(args[1]);
  DistanceMatrix matrix =
      PairwiseDistances.of(RobustWasserstein.ofOrder(1).trimming(0.05))
          .solve(groups.values().stream().map(rows -> rows.select(columns).toSample()).toList());

  List<String> names = List.copyOf(groups.keySet());
  for (int i = 0; i < names.size(); i++) {
    for (int j = i + 1; j < names.size(); j++) {
      IO.println("%s to %s: %.2f".formatted(names.get(i), names.get(j), matrix.distance(i, j)));
    }
  }
}
