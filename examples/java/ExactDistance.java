import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.Transport;
import dev.barrow.io.TableFiles;

/** Measures the exact distance, and lists the rows trimmed from Y. Arguments: X Y EPS. */
void main(String[] args) {
  Sample x = TableFiles.read(Path.of(args[0])).toSample();
  Sample y = TableFiles.read(Path.of(args[1])).toSample();
  double eps = Double.parseDouble(args[2]);

  RobustWasserstein exact = RobustWasserstein.ofOrder(1);
  Transport robust = exact.trimming(0, eps).solve(x, y);
  double[] trimmed = robust.trimmedFromSecond();

  IO.println("Without trimming: %.2f".formatted(exact.solve(x, y).distance()));
  IO.println("With trimming: %.2f".formatted(robust.rescaledDistance()));
  IO.println(
      "Trimmed rows, from 0: "
          + IntStream.range(0, y.size()).filter(row -> trimmed[row] > 0).boxed().toList());
}
