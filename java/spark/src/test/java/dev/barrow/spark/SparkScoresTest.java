package dev.barrow.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.spark.BarrierTaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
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
      assertThat(scores.get(name).<Double>getAs("elbow")).isEqualTo(alone.elbow().eps());
    });
    assertThat(scores.get("moved").<Double>getAs("groupShare")).isEqualTo(0.01);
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
    DriftReport whole = SparkComparison.compare(reference.frame(spark), current.frame(spark));
    assertThat(whole).hasToString(alone.toString());
    assertThat(whole.pValue()).isEqualTo(alone.pValue());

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
  void theDocsCompile(@TempDir Path folder) throws Exception {
    assertThat(
            DocExamples.compile(
                "docs/spark.md",
                folder,
                "import dev.barrow.spark.*; import dev.barrow.table.Table; import"
                    + " org.apache.spark.sql.*;",
                "SparkSession spark; Dataset<Row> table, lastMonth, thisMonth; Monitor monitor;"))
        .hasMethods("run");
  }

  private static SlicedWasserstein slices() {
    return SlicedWasserstein.ofOrder(2).trimming(0.05).withProjections(101).withSeed(7);
  }

  private static SmoothInference inference(Device device) {
    return SmoothWasserstein.withSigma(1).withSeed(3).on(device).inference(49);
  }
}
