package dev.barrow.cli;

import dev.barrow.hypothesis.PermutationResult;
import dev.barrow.hypothesis.RobustTest;
import dev.barrow.hypothesis.Statistic;
import dev.barrow.hypothesis.ThresholdResult;
import dev.barrow.report.Report;
import java.util.Locale;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the tests that allow for junk. */
final class RobustTestOptions {
  @Option(
      names = "--eps",
      paramLabel = "SHARE",
      description = "Allow this share of the rows to be junk, at most 0.25.")
  private @Nullable Double eps;

  @Option(
      names = "--replicates",
      paramLabel = "B",
      description = "The number of permutations (default: 999).")
  private @Nullable Integer replicates;

  @Option(
      names = "--method",
      paramLabel = "NAME",
      description =
          "The test statistic: exact or sliced (default: exact for two samples of one column or of"
              + " up to 640 rows, and otherwise sliced).")
  private @Nullable Statistic statistic;

  @Option(
      names = "--p",
      paramLabel = "P",
      description = "The order of the Wasserstein distance, 1 or more (default: 1).")
  private @Nullable Double order;

  @Option(
      names = "--conservative",
      description = "Also allow for rows that an adversary replaced, at a cost in power.")
  private boolean isConservative;

  @Option(
      names = "--rho",
      paramLabel = "RHO",
      description =
          "Run the threshold test instead of permutations. It rejects if the robust distance is"
              + " above 3 times RHO.")
  private @Nullable Double rho;

  boolean isRobust() {
    return eps != null || statistic != null || order != null || isConservative || rho != null;
  }

  int replicates() {
    return replicates == null ? 999 : replicates;
  }

  /** The samples are asked for only once the options have been checked. */
  <T extends RobustTest<T>> Report run(DoubleFunction<T> trimming, Inputs inputs) {
    T test =
        trimming
            .apply(eps == null ? 0 : eps)
            .withOrder(order == null ? 1 : order)
            .withStatistic(statistic == null ? Statistic.AUTOMATIC : statistic)
            .withReplicates(replicates())
            .withSeed(inputs.seed())
            .on(inputs.device())
            .withProgress(inputs.progress());
    if (rho != null) {
      if (isConservative || replicates != null) {
        throw new IllegalArgumentException("--rho takes neither --conservative nor --replicates");
      }
      ThresholdResult result = test.thresholdTest(inputs.first(), inputs.second(), rho);
      return new Report()
          .add("statistic", result.statistic())
          .add("threshold", result.threshold())
          .add("rejects", result.rejects());
    }
    PermutationResult result =
        (isConservative ? test.conservative() : test).test(inputs.first(), inputs.second());
    return new Report()
        .add("statistic", result.statistic())
        .add("pValue", result.pValue())
        .add("method", result.method().name().toLowerCase(Locale.ROOT))
        .add("setAsideX", result.setAsideFromFirst().length)
        .add("setAsideY", result.setAsideFromSecond().length);
  }
}
