package dev.barrow.cli;

import java.util.List;
import picocli.CommandLine.Parameters;

/** A command that reports on two files. */
abstract class PairCommand extends ReportCommand {
  @Parameters(index = "1", paramLabel = "Y", description = "The file to compare with X.")
  String secondFile;

  @Override
  final List<String> files() {
    return List.of(firstFile, secondFile);
  }
}
