package dev.barrow;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/**
 * A distance that is ready for all pairs of some samples. Its defaults are settled, and the work
 * that depends on one sample alone is done once.
 *
 * @param hasZeroDiagonal whether a sample's distance from itself is known to be 0
 */
record MatrixMethod(
    Solver solver,
    boolean isSymmetric,
    boolean hasZeroDiagonal,
    OptionalDouble regularisation,
    OptionalDouble sigma) {
  /** A pair of samples, by their indices. */
  record Cell(int first, int second) {}

  /** Solves some cells. */
  interface Solver {
    List<? extends Outcome<? extends Score>> solve(List<Cell> cells, ProgressListener progress);
  }

  private MatrixMethod(Solver solver, boolean isSymmetric, boolean hasZeroDiagonal) {
    this(solver, isSymmetric, hasZeroDiagonal, OptionalDouble.empty(), OptionalDouble.empty());
  }

  static MatrixMethod of(Distance<?> distance, NamedSamples given, ProgressListener progress) {
    NamedSamples samples = given.map(Sample::owned);
    return switch (distance.withProgress(ProgressListener.NONE)) {
      case RobustWasserstein exact ->
          new MatrixMethod(
              inBatches(exact, samples.preparedFor(exact, progress)), trimsAlike(exact), true);
      case SlicedWasserstein sliced ->
          new MatrixMethod(
              inBatches(sliced.withProgress(progress).knowing(samples.samples()), samples),
              trimsAlike(sliced),
              true);
      case MaxSlicedWasserstein maxSliced ->
          new MatrixMethod(inBatches(maxSliced, samples), trimsAlike(maxSliced), true);
      case Sinkhorn sinkhorn -> entropic(sinkhorn, false, samples, progress);
      case SinkhornDivergence divergence -> entropic(divergence.sinkhorn, true, samples, progress);
      case SmoothWasserstein smooth -> smooth(smooth.settledBy(samples.samples()), samples);
      case Distance<?> other -> new MatrixMethod(inBatches(other, samples), false, false);
    };
  }

  /** Returns roughly what share of a matrix's time {@link #of} takes. */
  static double shareOfPreparing(Distance<?> distance, int samples) {
    boolean solvesEach =
        distance instanceof SinkhornDivergence divergence
            && divergence.sinkhorn.trimming().movedMass() == 1;
    double inSolves = solvesEach ? 1 : 0.02;
    return inSolves / (inSolves + (samples - 1) / 2.0);
  }

  private static boolean trimsAlike(TrimmedDistance<?, ?> distance) {
    return distance.trimming().first() == distance.trimming().second();
  }

  private static MatrixMethod entropic(
      Sinkhorn given, boolean isDebiased, NamedSamples samples, ProgressListener progress) {
    Sinkhorn sinkhorn = given.settledBy(samples.samples());
    NamedSamples held = samples.map(sinkhorn.settings.device()::hold);
    Distance<?> distance =
        isDebiased ? sinkhorn.debiased().knowing(held.samples(), progress) : sinkhorn;
    boolean isSymmetric = trimsAlike(sinkhorn) && !sinkhorn.options.isFixed();
    return new MatrixMethod(
        inBatches(distance, held),
        isSymmetric,
        isDebiased && isSymmetric,
        OptionalDouble.of(sinkhorn.options.regularisation()),
        OptionalDouble.empty());
  }

  private static MatrixMethod smooth(SmoothWasserstein smooth, NamedSamples samples) {
    return new MatrixMethod(
        inBatches(smooth, samples),
        true,
        true,
        OptionalDouble.empty(),
        OptionalDouble.of(smooth.setup().options().sigma()));
  }

  /** Visits the cells that have to be solved, row by row. */
  void forEachCell(int size, Consumer<Cell> visitor) {
    for (int first = 0; first < size; first++) {
      for (int second = isSymmetric ? first : 0; second < size; second++) {
        if (first != second || !hasZeroDiagonal) {
          visitor.accept(new Cell(first, second));
        }
      }
    }
  }

  private static Solver inBatches(Distance<?> distance, NamedSamples samples) {
    return (cells, progress) ->
        distance
            .withProgress(progress)
            .solveAll(
                cells.stream()
                    .map(cell ->
                        new SamplePair(samples.get(cell.first()), samples.get(cell.second())))
                    .toList());
  }
}
