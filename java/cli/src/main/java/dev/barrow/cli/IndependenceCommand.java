package dev.barrow.cli;

import dev.barrow.cli.report.Report;
import dev.barrow.hypothesis.IndependenceTest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "independence",
    description = "Tests whether the rows of X are independent of the same rows of Y.")
final class IndependenceCommand extends PairCommand {
  @Mixin private RobustTestOptions robust;

  @Override
  Report report(Inputs inputs) {
    return robust.run(IndependenceTest::trimming, inputs.sideBySide());
  }
}
