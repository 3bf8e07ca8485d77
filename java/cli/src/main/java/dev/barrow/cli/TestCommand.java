package dev.barrow.cli;

import dev.barrow.TestResult;
import dev.barrow.hypothesis.TwoSampleTest;
import dev.barrow.report.Report;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "test",
    description =
        "Tests whether two files come from the same distribution. With --eps the test allows for"
            + " junk rows, and by default it uses the smooth distance.",
    footer = "%nExample:%n  barrow test x.csv y.csv --eps 0.05")
final class TestCommand extends PairCommand {
  @Mixin private RobustTestOptions robust;
  @Mixin private SigmaOption sigma;

  @Override
  Report report(Inputs inputs) {
    if (robust.isRobust()) {
      if (sigma.isGiven()) {
        throw new IllegalArgumentException(
            "--sigma chooses the smooth test, which is not robust and takes only --replicates");
      }
      return robust.run(TwoSampleTest::trimming, inputs);
    }
    TestResult result =
        sigma
            .distance(inputs)
            .inference(robust.replicates())
            .permutationTest(inputs.first(), inputs.second());
    return new Report()
        .add("statistic", result.statistic())
        .add("pValue", result.pValue())
        .add("sigma", result.sigma());
  }
}
