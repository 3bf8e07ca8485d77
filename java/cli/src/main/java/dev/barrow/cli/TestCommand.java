package dev.barrow.cli;

import dev.barrow.TestResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "test",
    description =
        "Tests whether two files come from one distribution, by permuting the smooth distance.")
final class TestCommand extends PairCommand {
  @Mixin private SigmaOption sigma;

  @Option(
      names = "--replicates",
      paramLabel = "B",
      description = "The number of permutations (default: 999).")
  private int replicates = 999;

  @Override
  Report compare(Inputs inputs) {
    TestResult result =
        sigma
            .distance(inputs)
            .inference(replicates)
            .permutationTest(inputs.first(), inputs.second());
    return new Report()
        .add("statistic", result.statistic())
        .add("pValue", result.pValue())
        .add("sigma", result.sigma());
  }
}
