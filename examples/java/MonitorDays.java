import dev.barrow.drift.Monitor;
import dev.barrow.drift.WindowScore;
import dev.barrow.drift.Windowing;
import dev.barrow.io.TableFiles;
import dev.barrow.table.Table;

/** Compares each day with a healthy reference. Arguments: REFERENCE CURRENT TIME_COLUMN. */
void main(String[] args) {
  List<Table> tables = TableFiles.readAlike(Path.of(args[0]), Path.of(args[1]));
  Table current = tables.get(1);
  Windowing days = Windowing.every(ChronoUnit.DAYS).timedBy(args[2]);
  // Calibration learns how much healthy days differ, so that they raise no alarm.
  Monitor monitor = Monitor.of(tables.get(0)).calibrated(days);

  for (Windowing.Window day : days.cut(current)) {
    WindowScore score = monitor.score(current.rows(day.rows()));
    IO.println(day.name() + "  " + score.verdict());
    score.findings().forEach(finding -> IO.println("  " + finding.sentence()));
  }
}
