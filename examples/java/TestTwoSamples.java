import dev.barrow.Sample;
import dev.barrow.hypothesis.PermutationResult;
import dev.barrow.hypothesis.TwoSampleTest;
import dev.barrow.io.TableFiles;

/** Tests whether two files have the same distribution, apart from junk. Arguments: X Y EPS. */
void main(String[] args) {
  Sample x = TableFiles.read(Path.of(args[0])).toSample();
  Sample y = TableFiles.read(Path.of(args[1])).toSample();
  double eps = Double.parseDouble(args[2]);

  PermutationResult result = TwoSampleTest.trimming(eps).withReplicates(199).test(x, y);

  IO.println("Statistic %.2f, p = %.3f".formatted(result.statistic(), result.pValue()));
  IO.println(result.pValue() <= 0.05 ? "The distributions differ." : "No difference was found.");
}
