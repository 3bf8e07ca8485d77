import dev.barrow.drift.Comparison;
import dev.barrow.drift.DriftReport;
import dev.barrow.io.TableFiles;
import dev.barrow.table.Table;

/** Says whether a table differs from a reference. Arguments: REFERENCE CURRENT. */
void main(String[] args) {
  List<Table> tables = TableFiles.readAlike(Path.of(args[0]), Path.of(args[1]));
  DriftReport report = Comparison.standard().compare(tables.get(0), tables.get(1));

  IO.println("Verdict: " + report.verdict());
  report.findings().forEach(finding -> IO.println("- " + finding.sentence()));
  IO.println(report.passes() ? "The pipeline can go on." : "The pipeline should stop.");
}
