package dev.barrow.cli;

import picocli.CommandLine.Parameters;

/** The files that a command compares. */
final class TwoFiles {
  @Parameters(index = "0", paramLabel = "X", description = "A CSV, TSV or .npy file, or -.")
  String first;

  @Parameters(index = "1", paramLabel = "Y", description = "The file to compare it with.")
  String second;
}
