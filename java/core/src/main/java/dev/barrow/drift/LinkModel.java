package dev.barrow.drift;

import dev.barrow.internal.Flat;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.Matrices;
import java.util.List;
import org.hipparchus.util.MathArrays;

/**
 * The ridge regression of each feature on those of all other columns, in the pooled rows. One
 * inverse of the correlation matrix gives all of them.
 */
final class LinkModel {
  /**
   * It keeps the inverse stable where one column determines another, or a column's levels add up.
   */
  private static final double RIDGE = 0.02;

  /** The other columns predict a feature if they leave no more than this share of its variance. */
  private static final double PREDICTED = 0.8;

  private final List<LinkFeature> features;

  /** Row j has the coefficients that make feature j's residual from all the features. */
  private final double[][] coefficients;

  private final double[][] residuals;
  private final double[] variances;

  /** A column's features stand together. */
  LinkModel(List<LinkFeature> features, Run run) {
    this.features = features;
    int size = features.size();
    int rows = features.get(0).values().length;
    Matrices matrices = new Matrices(run.device());
    double[] byFeature = Flat.join(features.stream().map(LinkFeature::values).toList());
    double[] correlations =
        MathArrays.scale(1.0 / rows, matrices.products(byFeature, byFeature, rows));
    for (int feature = 0; feature < size; feature++) {
      correlations[feature * (size + 1)] += RIDGE;
    }
    double[][] precision = Flat.split(inverse(correlations, size, matrices), size);
    coefficients = new double[size][];
    for (int begin = 0, end = 0; begin < size; begin = end) {
      while (end < size && features.get(end).column().equals(features.get(begin).column())) {
        end++;
      }
      solveColumn(precision, begin, end);
    }
    residuals =
        Flat.split(
            matrices.products(
                MathArrays.concatenate(coefficients), Flat.transposed(byFeature, rows), size),
            rows);
    variances = new double[size];
    for (int feature = 0; feature < size; feature++) {
      for (double residual : residuals[feature]) {
        variances[feature] += residual * residual / rows;
      }
    }
  }

  private static double[] inverse(double[] matrix, int size, Matrices matrices) {
    double[] ofFactor = new double[matrix.length];
    Matrices.factor(size, matrix, ofFactor);
    double[] turned = Flat.transposed(ofFactor, size);
    return matrices.products(turned, turned, size);
  }

  /** Eliminates within one column's rows, so that its features do not predict each other. */
  private void solveColumn(double[][] precision, int begin, int end) {
    for (int pivot = begin; pivot < end; pivot++) {
      MathArrays.scaleInPlace(1 / precision[pivot][pivot], precision[pivot]);
      for (int other = begin; other < end; other++) {
        double factor = other == pivot ? 0 : precision[other][pivot];
        for (int feature = 0; feature < precision.length; feature++) {
          precision[other][feature] -= factor * precision[pivot][feature];
        }
      }
    }
    System.arraycopy(precision, begin, coefficients, begin, end - begin);
  }

  int size() {
    return features.size();
  }

  LinkFeature feature(int feature) {
    return features.get(feature);
  }

  boolean areOfOneColumn(int feature, int other) {
    return features.get(feature).column().equals(features.get(other).column());
  }

  boolean isPredicted(int feature) {
    return variances[feature] <= PREDICTED;
  }

  /** Returns the feature of another column that has the largest coefficient. */
  int strongestPredictor(int feature) {
    int best = feature;
    for (int other = 0; other < size(); other++) {
      if (!areOfOneColumn(feature, other)
          && (best == feature
              || Math.abs(coefficients[feature][other]) > Math.abs(coefficients[feature][best]))) {
        best = other;
      }
    }
    return best;
  }

  /** Returns the residuals of the sample's pooled rows. The array is shared. */
  double[] residuals(int feature) {
    return residuals[feature];
  }

  /** Returns the residuals of any pooled rows. */
  double[] residuals(int feature, Split rows) {
    double[] sums = new double[rows.size()];
    for (int other = 0; other < size(); other++) {
      Run.checkInterrupted();
      double[] values = features.get(other).valuesOf(rows);
      for (int row = 0; row < sums.length; row++) {
        sums[row] += coefficients[feature][other] * values[row];
      }
    }
    return sums;
  }
}
