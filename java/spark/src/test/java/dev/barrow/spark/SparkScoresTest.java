package dev.barrow.spark;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.barrow.Clouds;
import dev.barrow.ConfidenceInterval;
import dev.barrow.Device;
import dev.barrow.DocExamples;
import dev.barrow.RobustWasserstein;
import dev.barrow.Sample;
import dev.barrow.SlicedEstimate;
import dev.barrow.SlicedWasserstein;
import dev.barrow.SmoothInference;
import dev.barrow.SmoothWasserstein;
import dev.barrow.TestResult;
import dev.barrow.drift.Comparison;
import dev.barrow.drift.DriftReport;
import dev.barrow.drift.Finding;
import dev.barrow.drift.Monitor;
import dev.barrow.drift.WindowScore;
import dev.barrow.table.Table;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.apache.spark.BarrierTaskContext;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Function1;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** Two executors in JVMs of their own, which share one empty cache for the native library. */
class SparkScoresTest {
  @TempDir static Path cache;
  private static SparkSession spark;

  @BeforeAll
  static void startExecutorsAndLoadTheLibraryAtOnce() throws IOException {
    Path home = Path.of(System.getenv("SPARK_HOME"));
    Files.createDirectories(home.resolve("jars"));
    Files.writeString(home.resolve("RELEASE"), "");
    spark =
        SparkSession.builder()
            .master("local-cluster[2,1,1024]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
            .config("spark.sql.shuffle.partitions", 2)
            .config(ExecutorDevice.BUDGET, "96m")
            .config("spark.scheduler.minRegisteredResourcesRatio", 1)
            .config("spark.sql.warehouse.dir", home.resolve("warehouse").toString())
            .config("spark.executor.extraClassPath", System.getProperty("java.class.path"))
            .config(
                "spark.executor.extraJavaOptions",
                "-XX:TieredStopAtLevel=1 -Dorg.bytedeco.javacpp.cachedir=" + cache)
            .getOrCreate();
    RDD<Integer> two =
        JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(List.of(0, 1), 2).rdd();
    List<double[]> found =
        two.barrier()
            .mapPartitions(new LoadTogether(), false, ClassTag.<double[]>apply(double[].class))
            .toJavaRDD()
            .collect();
    assertThat(found.stream().map(each -> each[0])).containsExactly(3.0, 3.0);
    assertThat(found.stream().map(each -> (long) each[1]))
        .doesNotHaveDuplicates()
        .doesNotContain(ProcessHandle.current().pid());
    assertThat(cache).isNotEmptyDirectory();
  }

  private static final class LoadTogether
      implements Function1<scala.collection.Iterator<Integer>, scala.collection.Iterator<double[]>>,
          Serializable {
    private static final long serialVersionUID = 1L;

    @Override
    public scala.collection.Iterator<double[]> apply(scala.collection.Iterator<Integer> unused) {
      BarrierTaskContext.get().barrier();
      double distance =
          RobustWasserstein.ofOrder(1)
              .solve(Sample.of(new double[] {1}), Sample.of(new double[] {4}))
              .distance();
      return CollectionConverters.asScala(
          List.of(new double[] {distance, (double) ProcessHandle.current().pid()}).iterator());
    }
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  @Test
  void scoresEachGroupAsOneMachineDoes() {
    Monitor monitor = Monitor.of(Clouds.sample(1, 300, 2));
    Map<String, double[][]> windows =
        Map.of(
            "same",
            Clouds.normal(new Random(2), 2500, 2),
            "moved",
            Clouds.map(Clouds.normal(new Random(3), 100, 2), value -> value + 1));
    windows.get("moved")[7][0] = 1e6;
    List<Row> rows = new ArrayList<>();
    windows.forEach((name, window) ->
        Arrays.stream(window).forEach(row -> rows.add(RowFactory.create(row[1], name, row[0]))));
    rows.add(RowFactory.create(null, "same", 1.0));
    rows.add(RowFactory.create(1.0, "infinite", Double.POSITIVE_INFINITY));
    rows.add(RowFactory.create(Double.NaN, null, 1.0));
    Dataset<Row> table =
        spark.createDataFrame(
            rows,
            new StructType()
                .add("b.`x", DataTypes.DoubleType)
                .add("site", DataTypes.StringType)
                .add("a", DataTypes.DoubleType));

    Map<String, Row> scores = new HashMap<>();
    SparkScores.scoreGroups(table, "site", List.of("a", "b.`x"), monitor)
        .collectAsList()
        .forEach(row -> scores.put(row.getString(0), row));
    assertThat(scores).hasSize(4);
    windows.forEach((name, window) -> {
      WindowScore alone = monitor.score(Sample.of(window));
      assertThat(scores.get(name).<Double>getAs("distance")).isEqualTo(alone.distance());
      assertThat(scores.get(name).<Double>getAs("pValue")).isEqualTo(alone.pValue());
      assertThat(scores.get(name).<Double>getAs("size")).isEqualTo(alone.size());
      assertThat(scores.get(name).<Double>getAs("elbow")).isEqualTo(alone.elbow().eps());
    });
    assertThat(scores.get("moved").<Double>getAs("groupShare")).isEqualTo(0.01);
    assertThat(scores.get("moved").<String>getAs("verdict")).isEqualTo("changed");
    assertThat(scores.get("same").<Boolean>getAs("passes")).isTrue();
    assertThat(scores.get("infinite").<Boolean>getAs("passes")).isFalse();
    assertThat(scores.get("same").<Long>getAs("missingRows")).isEqualTo(1);
    assertThat(scores.get("infinite").<String>getAs("error"))
        .isEqualTo("column 'a' holds Infinity");
    assertThat(scores.get(null).<String>getAs("error")).contains("lacks a value");
    assertThatThrownBy(() -> SparkScores.scoreGroups(table, "site", List.of("a", "site"), monitor))
        .hasMessageContaining("'site' holds string");
  }

  @Test
  void comparesAsOneMachineDoes() {
    MixedRows reference = new MixedRows(1, 300, 0);
    MixedRows current = new MixedRows(2, 300, 1.5);
    Table collected = SparkTables.collect(current.frame(spark));
    assertThat(collected.notes()).containsExactly("left out nested columns: tags");
    assertThat(MixedRows.cellsOf(collected)).isEqualTo(MixedRows.cellsOf(current.table()));

    DriftReport alone = Comparison.standard().compare(reference.table(), current.table());
    SparkReport whole = SparkComparison.withJunk(reference.frame(spark), current.frame(spark));
    assertThat(whole.report()).hasToString(alone.toString());
    assertThat(whole.report().pValue()).isEqualTo(alone.pValue());
    assertThat(reasonsOf(whole.currentJunk()))
        .containsExactly("1 row has load.kg = 'inf', which is not a finite number.");

    SparkComparison.Options options = standard -> standard.withTolerance(0.2).withSeed(5);
    Map<String, Row> found = new HashMap<>();
    SparkComparison.compareGroups(reference.table(), current.frame(spark), "site", options)
        .collectAsList()
        .forEach(row -> found.put(row.getString(0), row));
    assertThat(found).hasSize(2);
    current
        .table()
        .groupBy("site")
        .forEach((site, rows) -> {
          DriftReport own =
              options
                  .applyTo(Comparison.standard())
                  .compare(reference.table().drop("site"), rows.drop("site"));
          Row row = found.get(site);
          assertThat(row.<Double>getAs("pValue")).isEqualTo(own.pValue());
          assertThat(row.<Double>getAs("size")).isEqualTo(own.size());
          assertThat(row.<Boolean>getAs("drift")).isEqualTo(own.isDrift());
          assertThat(row.getList(row.fieldIndex("findings")))
              .isEqualTo(own.findings().stream().map(Finding::sentence).toList());
        });
    assertThat(found.get("north").<Boolean>getAs("passes")).isTrue();
    Row south = found.get("south");
    assertThat(south.<String>getAs("verdict")).isEqualTo("changed");
    assertThat(south.getList(south.fieldIndex("movedColumns"))).containsExactly("load.kg");
    assertThat(south.<Long>getAs("junkRows")).isEqualTo(1);
  }

  private static List<String> reasonsOf(Dataset<Row> junk) {
    return junk.selectExpr("explode(reasons)").as(Encoders.STRING()).collectAsList();
  }

  @AfterEach
  void resetTheLimit() {
    spark.conf().unset(SparkTables.MOST_VALUES);
  }

  /** Rows with a counter, a link, a category, gaps and a vector, which the executors make. */
  private static Dataset<Row> orders(long first, long rows, String price, String size) {
    return spark
        .range(first, first + rows, 1, 2)
        .selectExpr("id as n", "randn(" + first + ") as z", "randn(" + (first + 9) + ") as noise")
        .selectExpr(
            "n",
            price + " as `price.net`",
            size + " as `we``ight`",
            "if(pmod(xxhash64(n), 9) = 0, null, concat('plan ', pmod(xxhash64(n, 1), 4))) as"
                + " reasons",
            "array(float(z), float(noise)) as shape");
  }

  @Test
  void comparesLargeFramesOnTheExecutorsAsOneMachineDoes() {
    Dataset<Row> reference = orders(0, 7000, "50 + z", "z + noise / 5");
    Dataset<Row> current =
        orders(
            100_000,
            6000,
            "case when n % 100 = 0 then -9999 when n = 105999 then 1e7 else 50 + z end",
            "case when n % 100 = 1 then -sign(z) * (2 + abs(noise) / 9) else z + noise / 5 end");
    Table rows = SparkTables.collect(current);
    DriftReport alone = Comparison.standard().compare(SparkTables.collect(reference), rows);

    spark.conf().set(SparkTables.MOST_VALUES, 5000);
    SparkReport divided = SparkComparison.withJunk(reference, current);
    DriftReport report = divided.report();
    assertThat(report.remarks()).anyMatch(each -> each.contains("tested on all rows, 7,000"));
    assertThat(report.verdict()).isEqualTo(alone.verdict());
    assertThat(report.isDrift()).isTrue();
    List<Row> junk = divided.currentJunk().select("n", "_reasons").collectAsList();
    assertThat(junk).hasSize(report.current().count());
    Map<String, List<Long>> byReason =
        junk.stream()
            .collect(
                groupingBy(
                    row -> row.<String>getList(1).getFirst(),
                    mapping(row -> row.getLong(0), toList())));
    for (Finding finding : alone.findings()) {
      if (finding.columns().equals(List.of("price.net")) && finding.kind() == Finding.Kind.JUNK) {
        assertThat(byReason.remove(finding.sentence()))
            .containsExactlyElementsOf(
                Arrays.stream(finding.currentRows()).mapToObj(row -> 100_000L + row).toList());
      }
    }
    List<Long> odd = byReason.values().stream().flatMap(List::stream).toList();
    assertThat(odd.stream().filter(n -> n % 100 == 1).count()).isBetween(57L, 60L);
    assertThat(odd).hasSizeLessThan(64);
    assertThat(divided.referenceJunk().count()).isZero();
  }

  @Test
  void aSampleHasTheRowsOfItsNumbersInAnyPartition() {
    Table sample =
        FrameParts.of(spark.range(0, 100, 1, 3).toDF()).rows(new long[] {0, 32, 33, 34, 99});
    assertThat(sample.column(0).asNumbers().toArray()).containsExactly(0, 32, 33, 34, 99);
  }

  @Test
  void noGroupHasToFitOneTask() {
    String site = "case when n % 41 = 0 then 'small' when n % 2 = 0 then 'moved' end as site";
    Dataset<Row> current =
        orders(100_000, 7000, "50 + z + if(n % 2 = 0, 0.5, 0)", "noise")
            .selectExpr("`price.net`", "`we``ight`", site);
    Table reference =
        SparkTables.collect(orders(0, 2000, "50 + z", "noise").select("`price.net`", "`we``ight`"));
    Map<String, Table> groups = SparkTables.collect(current).groupBy("site");
    Monitor monitor = Monitor.of(reference);

    spark.conf().set(SparkTables.MOST_VALUES, 4000);
    Map<String, Row> compared = byGroup(SparkComparison.compareGroups(reference, current, "site"));
    Map<String, Row> scored = byGroup(SparkScores.scoreGroups(current, "site", monitor));
    assertThat(compared.keySet()).isEqualTo(groups.keySet()).isEqualTo(scored.keySet());
    groups.forEach((name, rows) -> {
      WindowScore alone = monitor.score(rows.drop("site"));
      for (Row row : List.of(compared.get(name), scored.get(name))) {
        assertThat(row.<Long>getAs("rows")).isEqualTo(rows.size());
        assertThat(row.<Boolean>getAs("drift"))
            .isEqualTo(alone.isDrift())
            .isEqualTo(!name.isEmpty());
      }
      assertThat(compared.get(name).<Double>getAs("size")).isCloseTo(alone.size(), within(0.005));
      assertThat(scored.get(name).<Long>getAs("sampledRows"))
          .isCloseTo(Math.min(rows.size(), 2000), within(150L));
    });
    assertThatThrownBy(() -> SparkScores.scoreGroups(current, "price.net", monitor))
        .hasMessageContaining("the column of groups, 'price.net'");
  }

  private static Map<String, Row> byGroup(Dataset<Row> results) {
    return results.collectAsList().stream()
        .collect(toMap(row -> Objects.toString(row.get(0), ""), row -> row));
  }

  @Test
  void anExecutorsTasksShareOneMonitorAndOneBudget() {
    Broadcast<Shared<Monitor>> shared =
        Shared.broadcast(spark, Monitor.of(Clouds.sample(1, 50, 2)).toBytes());
    List<long[]> seen =
        JavaSparkContext.fromSparkContext(spark.sparkContext())
            .parallelize(Collections.nCopies(8, 0), 8)
            .map(_ ->
                new long[] {
                  ProcessHandle.current().pid(),
                  System.identityHashCode(GroupScorer.prepared(shared)),
                  System.identityHashCode(ExecutorDevice.get()),
                  ExecutorDevice.get().memoryBudget()
                })
            .collect();
    assertThat(seen).allMatch(each -> each[3] == 96 << 20);
    assertThat(seen.stream().map(Arrays::toString).distinct().count())
        .isEqualTo(seen.stream().map(each -> each[0]).distinct().count());
    assertThatThrownBy(
            () -> ExecutorDevice.budgetOf(new SparkConf().set(ExecutorDevice.BUDGET, "lots")))
        .hasMessage("spark.barrow.memoryBudget must be a positive size such as 512m, but is lots");
  }

  @Test
  void refusesWhatCannotBeCompared() {
    Table reference = new MixedRows(1, 30, 0).table();
    Dataset<Row> ragged =
        spark.range(2).selectExpr("'a' as site", "array_repeat(1.0D, int(id) + 1) as shape");
    Row row = SparkComparison.compareGroups(reference, ragged, "site").head();
    assertThat(row.<String>getAs("error")).contains("'shape' has vectors of");
    assertThat(row.<Boolean>getAs("passes")).isFalse();
    assertThatThrownBy(() ->
            SparkComparison.compareGroups(
                reference, ragged, "site", each -> each.excluding("typo")))
        .hasMessageContaining("'typo'");
    assertThatThrownBy(
            () -> SparkTables.collect(spark.range(1L << 40).selectExpr("array_repeat(id, 1000)")))
        .hasMessageContaining("over 10,000,000 values");
    spark.conf().set(SparkTables.MOST_VALUES, "1e6");
    assertThatThrownBy(() -> SparkComparison.compare(ragged, ragged))
        .hasMessageContaining("spark.barrow.mostValues must be a whole number");
  }

  @Test
  void spreadsSlicesAndReplicatesWithTheSameResults() {
    Sample x = Clouds.sample(1, 400, 2).withWeights(new Random(1).doubles(400).toArray());
    Sample y = Clouds.sample(2, 300, 2);
    SlicedEstimate sliced =
        SparkScores.spread(spark, x, y, (a, b, device) -> slices().on(device).divide(a, b));
    assertThat(sliced.distance()).isEqualTo(slices().estimate(x, y).distance());
    assertThat(sliced.standardError()).isEqualTo(slices().estimate(x, y).standardError());
    ConfidenceInterval interval =
        SparkScores.spread(
            spark, x, y, (a, b, device) -> inference(device).divideInterval(a, b, 0.9));
    assertThat(interval.upper()).isEqualTo(inference(Device.cpu()).interval(x, y, 0.9).upper());
    assertThat(
            SparkScores.<TestResult>spread(
                spark, x, y, (a, b, device) -> inference(device).dividePermutationTest(a, b)))
        .isEqualTo(inference(Device.cpu()).permutationTest(x, y));
  }

  @Test
  void theDocsCompileAndTheFirstExamplePrintsWhatIsShown(@TempDir Path folder) throws Exception {
    DocExamples.runFirst(
        1,
        "docs/spark.md",
        folder,
        "import dev.barrow.spark.*; import dev.barrow.table.Table; import org.apache.spark.sql.*;",
        "Sample x, y; Monitor monitor;");
  }

  private static SlicedWasserstein slices() {
    return SlicedWasserstein.ofOrder(2).trimming(0.05).withProjections(101).withSeed(7);
  }

  private static SmoothInference inference(Device device) {
    return SmoothWasserstein.withSigma(1).withSeed(3).on(device).inference(49);
  }
}
