package dev.barrow.bench;

import dev.barrow.Sample;
import dev.barrow.SamplePair;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Times each feature natively, from Java and from the command line, on inputs that nothing was
 * tuned to, at a usual size and ten times that. An argument is a pattern that chooses the
 * workloads.
 */
public final class SpeedSurvey {
  private static final int MOST_SECONDS = 20;
  private static final List<String> DATA =
      List.of(
          "d=8",
          "weights=1",
          "m=0.6",
          "data=clusters",
          "data=ties",
          "data=sorted",
          "d=3",
          "d=1000");
  private static final List<String> TRIMMINGS = List.of("p=1.5", "onesided=1", "eps=0.5");

  /** {@code command} follows the files, and takes the varieties that are options. */
  private record Feature(
      String method,
      int rows,
      String settings,
      String command,
      List<String> varieties,
      boolean isNative) {}

  private SpeedSurvey() {}

  private static List<String> dataAnd(List<String> more, String... still) {
    return Stream.of(DATA, more, List.of(still)).flatMap(List::stream).toList();
  }

  private static List<Feature> features() {
    List<String> paired = DATA.stream().filter(each -> !each.matches("weights.*|m=.*")).toList();
    return List.of(
        new Feature(
            "exact",
            1000,
            "",
            "distance",
            dataAnd(TRIMMINGS, "metric=1", "metric=2", "metric=3"),
            true),
        new Feature("sinkhorn", 300, "", "distance --method sinkhorn", dataAnd(TRIMMINGS), true),
        new Feature(
            "sliced",
            5000,
            "",
            "distance --method sliced --projections 100",
            dataAnd(TRIMMINGS),
            true),
        new Feature(
            "max-sliced", 1000, "", "distance --method max-sliced", dataAnd(TRIMMINGS), false),
        new Feature("curve", 400, "eps=0.35", "curve", dataAnd(List.of("p=1.5")), true),
        new Feature("smooth", 500, "sigma=2", "smooth --sigma 2", DATA, true),
        new Feature(
            "test",
            300,
            "replicates=199",
            "test --replicates 199",
            dataAnd(List.of("p=1.5")),
            false),
        new Feature(
            "independence", 300, "replicates=199", "independence --replicates 199", paired, false),
        new Feature("fit", 2000, "", "fit", DATA, false),
        new Feature("compare", 2000, "", "compare", DATA, false),
        new Feature("monitor", 2000, "", "monitor", DATA, false),
        new Feature("matrix", 1000, "", "matrix", DATA, false),
        new Feature("nearest", 1000, "", "nearest", DATA, false),
        new Feature("map", 1000, "", "map --out build/survey/out.csv", DATA, false),
        new Feature("barycentre", 1000, "", "barycentre --out build/survey/out.csv", DATA, false));
  }

  /** Returns the seconds, or infinity if the process took too long. */
  private static double timeProcess(List<String> words, Path output)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process =
        new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(output.toFile()).start();
    if (!process.waitFor(MOST_SECONDS, TimeUnit.SECONDS)) {
      process.destroyForcibly().waitFor();
      return Double.POSITIVE_INFINITY;
    }
    if (process.exitValue() != 0) {
      throw new IllegalStateException(words + ": " + Files.readString(output));
    }
    return (System.nanoTime() - start) / 1e9;
  }

  private static double timeJava(Workload workload) {
    DoubleSupplier call = Methods.callFor(workload);
    double best = Double.POSITIVE_INFINITY;
    for (double spent = 0; spent < 0.3; ) {
      long start = System.nanoTime();
      var _ = call.getAsDouble();
      double seconds = (System.nanoTime() - start) / 1e9;
      best = Math.min(best, seconds);
      spent += seconds;
    }
    return best;
  }

  /** The masses are a last column. */
  private static String saveArray(Sample sample, Path file) throws IOException {
    String header =
        "{'descr': '>f8', 'fortran_order': False, 'shape': ("
            + sample.size()
            + ", "
            + (sample.dimension() + (sample.isWeighted() ? 1 : 0))
            + "), }\n";
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      out.writeBytes("\u0093NUMPY\1\0" + (char) header.length() + "\0" + header);
      for (int row = 0; row < sample.size(); row++) {
        for (int column = 0; column < sample.dimension(); column++) {
          out.writeDouble(sample.get(row, column));
        }
        if (sample.isWeighted()) {
          out.writeDouble(sample.mass(row));
        }
      }
    }
    return file.toString();
  }

  private static List<String> commandOf(Feature feature, Workload workload, Path folder)
      throws IOException {
    SamplePair pair = workload.pairs().get(0);
    String command =
        "bin/barrow " + feature.command() + " " + saveArray(pair.first(), folder.resolve("x.npy"));
    command +=
        feature.method().equals("fit")
            ? ""
            : " " + saveArray(pair.second(), folder.resolve("y.npy"));
    if (!feature.method().matches("curve|smooth|compare|monitor")) {
      command += (workload.whole("onesided") != 0 ? " --eps-x " : " --eps ") + workload.text("eps");
    }
    command += workload.number("p") == 1 ? "" : " --p " + workload.text("p");
    command += workload.whole("metric") == 0 ? "" : " --metric " + workload.metric();
    command += workload.whole("weights") == 0 ? "" : " --weights " + (workload.whole("d") + 1);
    return List.of(command.split(" ", -1));
  }

  private static String cellOf(Feature feature, String variety, int rows, Path folder)
      throws IOException, InterruptedException {
    String spec =
        String.format(
            "build/native/bin/barrow_bench method=%s n=%d d=8 p=1 eps=0.1 seconds=0 folder=%s %s"
                + " %s",
            feature.method(),
            rows,
            folder,
            feature.settings(),
            variety.replace("m=0.6", "m=" + rows * 6 / 10));
    Path output = folder.resolve("output");
    if (Double.isInfinite(timeProcess(List.of(spec.split(" +", -1)), output))) {
      return "over " + MOST_SECONDS + " s";
    }
    String inNative =
        feature.isNative()
            ? millis(
                    Double.parseDouble(
                        Files.readString(output)
                            .replaceFirst("(?s).*\"seconds\": ([^,]*).*", "$1")))
                + " / "
            : "";
    Workload workload = new Workload(folder);
    double onCommandLine = timeProcess(commandOf(feature, workload, folder), output);
    return Double.isInfinite(onCommandLine)
        ? "over " + MOST_SECONDS + " s"
        : inNative + millis(timeJava(workload)) + " / " + millis(onCommandLine);
  }

  private static String millis(double seconds) {
    return String.format(Locale.ROOT, "%,.0f", 1e3 * seconds);
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Pattern chosen = Pattern.compile(args.length > 0 ? args[0] : "");
    Path folder = Files.createDirectories(Path.of("build/survey"));
    if (new ProcessBuilder("bin/barrow", "--version").inheritIO().start().waitFor() != 0) {
      throw new IllegalStateException("the command did not build");
    }
    Draws.printRow(
        List.of(
            "Feature", "Rows", "Input", "ms: native / Java / command", "At ten times the rows"));
    for (Feature feature : features()) {
      for (String variety : feature.varieties()) {
        if (chosen.matcher(feature.method() + " " + variety).find()) {
          Draws.printRow(
              List.of(
                  feature.method(),
                  "" + feature.rows(),
                  variety,
                  cellOf(feature, variety, feature.rows(), folder),
                  cellOf(feature, variety, 10 * feature.rows(), folder)));
        }
      }
    }
  }
}
