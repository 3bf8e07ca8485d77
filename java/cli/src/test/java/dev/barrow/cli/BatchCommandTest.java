package dev.barrow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchCommandTest extends CommandTest {
  @Test
  void aBadFileGetsItsOwnLineAndTheOthersAreScored() throws IOException {
    Path reference = file("x.csv", "a,b\n0,0\n");
    Run run =
        barrow(
            "batch",
            reference,
            file("1.csv", "b,a\n3,4\n"),
            file("2.csv", "a,b\n1,1\n1,x\n"),
            reference);
    List<String> lines = run.out().lines().toList();
    assertThat(lines).hasSize(3);
    assertThat(lines.get(0)).contains("1.csv\",\"rows\":1,\"distance\":5.0,");
    assertThat(lines.get(1)).contains("\"error\":", "line 3, column 'b'");
    assertThat(lines.get(2)).contains("\"distance\":0.0,");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("1 of 3");
  }

  @Test
  void groupsAreScoredInOrderWithOneRegularisationAndTheirNamesStayText() throws IOException {
    Path groups = file("y.csv", "site,v\n\"q\"\"1\",1\n7,100\n\"q\"\"1\",3\n7,300\n");
    Run run =
        barrow(
            "batch", file("x.csv", "v\n0\n10\n"), groups, "--by", "SITE", "--method", "sinkhorn");
    List<String> lines = run.out().lines().toList();
    assertThat(lines.get(0)).startsWith("{\"group\":\"q\\\"1\",\"rows\":2,");
    assertThat(lines.get(1)).startsWith("{\"group\":\"7\",");
    assertThat(lines).hasSize(2).allMatch(line -> line.contains("\"regularisation\":0.7071067"));
  }

  @Test
  void withoutASecondFileTheGroupsAreThoseOfTheReference() throws IOException {
    Path table = file("x.csv", "day,v\n1,0\n2,4\n");
    assertThat(barrow("batch", table, "--by", "day").out().lines())
        .hasSize(2)
        .allMatch(line -> line.contains("\"distance\":2.0,"));
    barrow("batch", table, "--by", "week").assertRefused("not among day, v");
    barrow("batch", table).assertRefused("give files");
  }
}
