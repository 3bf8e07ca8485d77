package dev.barrow.cli;

import dev.barrow.Device;
import dev.barrow.Outcome;
import dev.barrow.ProgressListener;
import dev.barrow.drift.Monitor;
import dev.barrow.drift.WindowScore;
import dev.barrow.report.Timeline;
import dev.barrow.table.Table;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;

/** Scores windows, and adds them to a timeline in their order. */
record Judge(Timeline timeline, Device device, ProgressListener progress) {
  /** Windows are copied and scored in waves, so that memory does not grow with their number. */
  private static final int WINDOWS_PER_THREAD = 8;

  /** Returns a judge whose progress is that of one of some equal parts. */
  Judge forPart(int part, int parts) {
    return new Judge(timeline, device, fraction -> progress.advancedTo((part + fraction) / parts));
  }

  void whole(Monitor monitor, Table file) {
    String name = file.source().orElseThrow();
    timeline.add(name, monitor.score(file), new Timeline.Origin(name, row -> row, row -> row));
    progress.advancedTo(1);
  }

  void inWindows(Monitor monitor, Table file, Map<String, int[]> windows) {
    String source = file.source().orElseThrow();
    int done = 0;
    for (List<Map.Entry<String, int[]>> wave :
        windows.entrySet().stream()
            .gather(Gatherers.windowFixed(WINDOWS_PER_THREAD * device.threads()))
            .toList()) {
      Iterator<Outcome<WindowScore>> scores =
          monitor
              .scoreAll(wave.stream().map(window -> file.rows(window.getValue())).toList())
              .iterator();
      for (Map.Entry<String, int[]> window : wave) {
        int[] rows = window.getValue();
        timeline.add(
            window.getKey(),
            scores.next().get(),
            new Timeline.Origin(source, row -> row, row -> rows[row]));
      }
      done += wave.size();
      progress.advancedTo((double) done / windows.size());
    }
  }

  /** A window that stayed in the reference would hide its own junk, and part of its change. */
  void againstTheRest(Monitor monitor, Map<String, int[]> windows) {
    Table table = monitor.reference();
    if (windows.size() < 2) {
      throw new IllegalArgumentException(
          "the reference has only one window, so give a file to compare with it");
    }
    int done = 0;
    for (Map.Entry<String, int[]> window : windows.entrySet()) {
      int[] rows = window.getValue();
      BitSet outside = new BitSet();
      outside.set(0, table.size());
      Arrays.stream(rows).forEach(outside::clear);
      int[] others = outside.stream().toArray();
      timeline.add(
          window.getKey(),
          monitor.withReference(table.rows(others)).score(table.rows(rows)),
          new Timeline.Origin(table.source().orElse(""), row -> others[row], row -> rows[row]));
      progress.advancedTo((double) ++done / windows.size());
    }
  }
}
