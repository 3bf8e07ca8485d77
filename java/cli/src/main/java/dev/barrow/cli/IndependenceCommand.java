package dev.barrow.cli;

import dev.barrow.hypothesis.IndependenceTest;
import dev.barrow.report.Report;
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
