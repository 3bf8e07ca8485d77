package dev.barrow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barrow.BarrowException;
import dev.barrow.NotConvergedException;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code barrow} command. */
@Command(
    name = "barrow",
    description =
        "Compares distributions: did the data change, by how much, and which rows are junk?",
    mixinStandardHelpOptions = true,
    sortOptions = false,
    abbreviateSynopsis = true,
    scope = ScopeType.INHERIT,
    versionProvider = Main.Version.class)
public final class Main {
  static final int FAILED = 1;
  static final int BAD_INPUT = 2;
  static final int DRIFT = 3;

  private static final List<Class<?>> COMMANDS =
      List.of(
          CompareCommand.class,
          MonitorCommand.class,
          DistanceCommand.class,
          BatchCommand.class,
          MatrixCommand.class,
          NearestCommand.class,
          CurveCommand.class,
          SmoothCommand.class,
          TestCommand.class,
          IndependenceCommand.class,
          FitCommand.class,
          MapCommand.class,
          BarycentreCommand.class);

  private Main() {}

  /** Reading every command's options would slow the start, so a named one is added alone. */
  private static CommandLine commandsFor(String... args) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(
                each -> args.length > 0 && each.getAnnotation(Command.class).name().equals(args[0]))
            .toList();
    CommandLine line = new CommandLine(new Main());
    // picocli runs a command's model transformer only if its line is constructed here.
    (named.isEmpty() ? COMMANDS : named).forEach(each -> line.addSubcommand(new CommandLine(each)));
    return line;
  }

  /** Runs a command and exits with its status. */
  public static void main(String[] args) {
    PrintWriter out =
        new PrintWriter(
            new OutputStreamWriter(
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), UTF_8));
    System.exit(run(out, new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true), args));
  }

  static int run(PrintWriter out, PrintWriter err, String... args) {
    CommandLine command =
        commandsFor(args)
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setParameterExceptionHandler((failure, _) ->
                report(
                    err,
                    failure.getMessage()
                        + " (see "
                        + failure.getCommandLine().getCommandSpec().qualifiedName()
                        + " --help)",
                    BAD_INPUT))
            .setExecutionExceptionHandler((failure, _, _) -> {
              if (failure instanceof IllegalArgumentException
                  || failure instanceof BarrowException) {
                int status = failure instanceof NotConvergedException ? FAILED : BAD_INPUT;
                return report(err, String.valueOf(failure.getMessage()), status);
              }
              throw failure;
            });
    try {
      int status = command.execute(args);
      return out.checkError() ? report(err, "the output could not be written", FAILED) : status;
    } catch (OutOfMemoryError _) {
      return report(
          err,
          "the input does not fit in memory; give Java more with JAVA_OPTS=-Xmx...",
          BAD_INPUT);
    }
  }

  private static int report(PrintWriter err, String message, int status) {
    err.println("barrow: " + message);
    return status;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"barrow " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
