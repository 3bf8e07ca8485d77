import dev.barrow.GaussianMixture;
import dev.barrow.estimate.Fit;
import dev.barrow.estimate.MinimumDistance;
import dev.barrow.estimate.Model;
import dev.barrow.io.TableFiles;
import dev.barrow.table.NumericPart;

/** Estimates each column's mean and standard deviation despite junk. Arguments: X EPS. */
void main(String[] args) {
  NumericPart numbers = TableFiles.read(Path.of(args[0])).numbers();
  double eps = Double.parseDouble(args[1]);

  Fit<GaussianMixture> fit = MinimumDistance.trimming(eps).fit(numbers.toSample(), Model.gaussian());
  double[] mean = fit.parameters().mean(0);
  double[][] covariance = fit.parameters().covariance(0);

  for (int i = 0; i < mean.length; i++) {
    IO.println(
        "%-12s mean %6.1f, standard deviation %.1f"
            .formatted(numbers.names().get(i), mean[i], Math.sqrt(covariance[i][i])));
  }
  IO.println(fit.trimmedRows().length + " rows were left out.");
}
