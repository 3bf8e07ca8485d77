package dev.barrow.estimate;

import dev.barrow.Distance;
import dev.barrow.Prepared;
import dev.barrow.ProgressListener;
import dev.barrow.Sample;
import dev.barrow.Score;
import dev.barrow.TrimmedDistance;
import dev.barrow.access.Internals;
import dev.barrow.internal.Run;
import org.hipparchus.util.MathArrays;

/** Looks for the draws of a model that are nearest to a sample. */
final class Search implements Descent.Objective<Score> {
  private static final int MOST_EVALUATIONS = 5000;
  private static final double WEIGHT_STEP = 0.05;

  private final Prepared<?> data;
  private final double order;
  private final Coordinates<?> coordinates;
  private final ProgressListener progress;
  private int evaluations;

  /** Where a search ended. */
  @SuppressWarnings("ArrayRecordComponent")
  record End(double[] place, Score score, boolean converged, int evaluations) {}

  private Search(Distance<?> distance, Sample data, Coordinates<?> coordinates, Run run) {
    this.data =
        distance.on(Internals.deviceOf(run)).withProgress(ProgressListener.NONE).prepare(data);
    this.order = distance instanceof TrimmedDistance<?, ?> trimmed ? trimmed.order() : 1;
    this.coordinates = coordinates;
    this.progress = Internals.listenerOf(run);
  }

  static End run(
      Distance<?> distance, Sample data, Coordinates<?> coordinates, double tolerance, Run run) {
    Search search = new Search(distance, data, coordinates, run);
    double[] start = new double[coordinates.size()];
    Descent<Score> descent =
        new Descent<>(search, start, search.resultAt(start), tolerance, MOST_EVALUATIONS);
    boolean converged =
        coordinates.isDifferentiable() ? descent.followGradients() : descent.crawl();
    run.progress().advancedTo(1);
    return new End(descent.best(), descent.bestResult(), converged, search.evaluations);
  }

  @Override
  public Score resultAt(double[] place) {
    evaluations++;
    progress.advancedTo(evaluations / (evaluations + 50.0));
    return data.solve(coordinates.draws(place));
  }

  /** Half the squared distance is nearly a parabola of unit curvature, whatever the order. */
  @Override
  public double valueOf(Score score) {
    return Math.pow(Math.pow(Math.max(0, score.objective()), 1 / order) / coordinates.unit(), 2)
        / 2;
  }

  @Override
  public double[] gradientAt(double[] place, Score score) {
    double factor = score.objective() > 0 ? 2 * valueOf(score) / (order * score.objective()) : 0;
    double[] slopes =
        MathArrays.scale(factor, coordinates.pullBack(place, score.gradient().second()));
    for (int i = slopes.length - coordinates.weightCoordinates(); i < slopes.length; i++) {
      for (double step : new double[] {WEIGHT_STEP, -WEIGHT_STEP}) {
        double[] moved = place.clone();
        moved[i] += step;
        slopes[i] += valueOf(resultAt(moved)) / (2 * step);
      }
    }
    return slopes;
  }
}
