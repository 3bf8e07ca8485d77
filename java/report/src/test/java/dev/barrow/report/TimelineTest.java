package dev.barrow.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barrow.drift.Monitor;
import dev.barrow.table.NumberColumn;
import dev.barrow.table.Table;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class TimelineTest {
  private static final String HOSTILE = "<img src=x onerror='1'>";

  private final Random random = new Random(1);
  private final Monitor monitor = Monitor.of(table(400, _ -> 0));
  private final Timeline timeline = new Timeline(monitor);

  private Table table(int rows, IntToDoubleFunction added) {
    return Table.of(
        NumberColumn.of(
            HOSTILE,
            IntStream.range(0, rows)
                .mapToDouble(row -> random.nextGaussian() + added.applyAsDouble(row))
                .toArray()),
        NumberColumn.of("age", random.doubles(rows).toArray()));
  }

  @Test
  void onlyWindowsThatAllPassDo() {
    assertThat(timeline.passes()).isFalse();
    assertThat(timeline.html()).contains("Undecided: there are no windows.");
    timeline.add("a", monitor.score(table(100, _ -> 0)));
    assertThat(timeline.passes()).isTrue();
    assertThat(timeline.text()).startsWith("No drift in 1 window.");
    timeline.add("b", monitor.score(table(3, _ -> 0)));
    assertThat(timeline.passes()).isFalse();
    assertThat(timeline.headline())
        .isEqualTo(
            "Undecided: 1 of 2 windows had too little data to tell, and the rest have no drift.");
    timeline.add("c", monitor.score(table(100, _ -> 2)));
    assertThat(timeline.text())
        .startsWith("Drift in 1 of 3 windows: c.")
        .containsPattern("\nc +drift +<img.*values rose +100 +\\d\\.\\d\\d +0.10\n");
  }

  @Test
  void junkRowsHaveTheirNumbersInTheSource() {
    timeline.add(
        "w",
        monitor.score(table(100, row -> row == 4 ? 1 / 0.0 : 0)),
        new Timeline.Origin("a.csv", row -> row, row -> 1000 + row));
    JsonNode line = new ObjectMapper().readTree(timeline.jsonLines());
    assertThat(line.get("findings").get(0).get("outliersY")).hasToString("[1005]");
    assertThat(line.get("file").asString()).isEqualTo("a.csv");
  }

  @Test
  void thePageMarksEachChangeAndKeepsUsersTextAsText() {
    for (int window = 0; window < 5; window++) {
      int shift = window >= 3 ? 2 : 0;
      timeline.add(HOSTILE + window, monitor.score(table(100, _ -> shift)));
    }
    String page = timeline.html();
    assertThat(page)
        .doesNotContain("<img", "<script", "NaN")
        .contains("&lt;img src=x onerror=&#39;1&#39;&gt;");
    assertThat(page)
        .containsPattern("class='alarm cells' d='(M[^Mz]+z){2}'")
        .containsPattern("class='alarm dots' d='(M[^M']+){2}'")
        .containsPattern("class='reference dots' d='(M[^M']+){3}'");
  }
}
