package dev.barrow.cli;

import dev.barrow.Device;
import dev.barrow.drift.Comparison;
import dev.barrow.drift.Monitor;
import dev.barrow.drift.Windowing;
import dev.barrow.io.InputException;
import dev.barrow.io.TableReader;
import dev.barrow.table.Kind;
import dev.barrow.table.Table;
import dev.barrow.table.VectorColumn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;

/** The file that a command's monitor comes from: a table, or a monitor that was saved. */
record MonitorSource(
    String file, InputOptions input, KindOptions kinds, WindowOptions windows, CommandLine line) {
  private static final List<String> SAVED_OPTIONS =
      List.of(
          "--level",
          "--tolerance",
          "--max-unmatched",
          "--replicates",
          "--seed",
          "--categorical",
          "--numeric",
          "--columns");

  Monitor open(Comparison comparison, Device device) {
    TableReader reader =
        windows.applyTo(kinds.applyTo(input.reader(device)), input.chosen(), input.excluded());
    return readyFor(
        load()
            .orElseGet(() -> fit(reader.read(InputOptions.sourceOf(file)), comparison))
            .on(device));
  }

  void note(String text) {
    line.getErr().println("note: " + file + ": " + text);
  }

  private Optional<Monitor> load() {
    Path path = Path.of(file);
    try {
      if (file.equals("-") || !Monitor.isSavedIn(path)) {
        return Optional.empty();
      }
    } catch (IOException e) {
      throw new InputException(file, e);
    }
    try {
      Monitor monitor = Monitor.load(path);
      // Without names, the columns are chosen to match the reference's by position.
      for (String option : SAVED_OPTIONS) {
        if (line.getParseResult().hasMatchedOption(option)
            && (monitor.reference().hasNames() || !option.equals("--columns"))) {
          throw new InputException(
              file,
              "a saved monitor keeps its own "
                  + option
                  + "; to change it, save a new monitor from the reference table");
        }
      }
      return Optional.of(monitor);
    } catch (IOException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  private Monitor fit(Table reference, Comparison comparison) {
    kinds.requireIn(reference, input);
    input.printNotes(reference, reference.notes(), line.getErr());
    return Monitor.of(reference, kinds.applyTo(comparison, input, reference));
  }

  /** Calibrates a monitor if it can, and leaves out the columns that make the windows. */
  private Monitor readyFor(Monitor given) {
    Table reference = given.reference();
    Monitor monitor = given;
    if (windows.time().isPresent() && monitor.periods() == 0) {
      Optional<Windowing> periods = windows.periodsOf(reference);
      long count =
          periods.stream()
              .flatMap(each -> each.cut(reference).stream())
              .filter(each -> !each.name().isEmpty())
              .count();
      if (count >= Monitor.FEWEST_PERIODS) {
        monitor = monitor.calibrated(periods.orElseThrow());
      } else {
        note(
            "calibration needs %d periods and it has %d, so the tests assume that rows are independent"
                .formatted(Monitor.FEWEST_PERIODS, count));
      }
    }
    List<String> leftOut = new ArrayList<>(windows.by().stream().toList());
    // Without names, the reader has left columns out by their numbers in each file.
    leftOut.addAll(reference.hasNames() ? input.excluded() : List.of());
    // A time that does not look like one would be compared, and differ in every window.
    List<String> time = windows.time().stream().toList();
    if (Arrays.stream(KindOptions.inTable(reference, time))
        .anyMatch(name -> reference.schema().kindOf(name) != Kind.TIME)) {
      leftOut.addAll(time);
    }
    String[] names = KindOptions.inTable(reference, leftOut);
    return names.length == 0 ? monitor : monitor.excluding(names);
  }

  /** Returns a reader of later files, which reads them as the monitor's reference was read. */
  TableReader readerFor(Monitor monitor, Device device) {
    Table reference = monitor.reference();
    Set<String> read = Set.copyOf(reference.names());
    // A wide array's columns were all read, as one column of vectors.
    boolean isOneVector =
        !reference.hasNames() && reference.columns().getFirst() instanceof VectorColumn;
    List<String> skipped =
        Stream.concat(
                input.excluded().stream(),
                reference.sourceNames().stream()
                    .distinct()
                    .filter(
                        name -> !isOneVector && !read.contains(name) && !input.choosesColumns()))
            .toList();
    TableReader reader = windows.applyTo(input.reader(device), input.chosen(), skipped);
    if (!input.choosesWeights() && reference.weights().isPresent()) {
      reader = reader.withWeights(reference.weights().get().name());
    }
    return kinds.categorical().isEmpty()
        ? reader.withCategories(monitor.categorical().toArray(String[]::new))
        : kinds.applyTo(reader);
  }
}
