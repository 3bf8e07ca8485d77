package dev.barrow.cli;

import dev.barrow.hypothesis.IndependenceTest;
import dev.barrow.report.Report;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "independence",
    description =
        "Tests whether the columns of X are independent of the columns of Y. Row i of X is paired"
            + " with row i of Y.",
    footer = "%nExample:%n  barrow independence features.csv errors.csv --eps 0.05")
final class IndependenceCommand extends PairCommand {
  @Mixin private RobustTestOptions robust;

  @Override
  Report report(Inputs inputs) {
    return robust.run(IndependenceTest::trimming, inputs.sideBySide());
  }
}
