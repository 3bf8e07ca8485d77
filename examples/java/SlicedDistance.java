import dev.barrow.MaxSlice;
import dev.barrow.MaxSlicedWasserstein;
import dev.barrow.Sample;
import dev.barrow.SlicedEstimate;
import dev.barrow.SlicedWasserstein;
import dev.barrow.io.TableFiles;
import dev.barrow.table.NumericPart;

/** Measures the sliced distance, and finds the direction of the change. Arguments: X Y EPS. */
void main(String[] args) {
  NumericPart reference = TableFiles.read(Path.of(args[0])).numbers();
  Sample x = reference.toSample();
  Sample y = TableFiles.read(Path.of(args[1])).numbers().toSampleLike(reference);
  double eps = Double.parseDouble(args[2]);

  SlicedEstimate mean = SlicedWasserstein.ofOrder(2).trimming(0, eps).solve(x, y);
  MaxSlice largest = MaxSlicedWasserstein.ofOrder(2).trimming(0, eps).solve(x, y);

  IO.println("Over %d random directions: %.2f".formatted(mean.projections(), mean.distance()));
  IO.println("In the direction that differs most: %.1f".formatted(largest.distance()));
  double[] direction = largest.frame()[0];
  for (int column = 0; column < direction.length; column++) {
    // A direction and its opposite give the same distance, so the sign says nothing.
    IO.println("  %-12s %.1f".formatted(reference.names().get(column), Math.abs(direction[column])));
  }
}
