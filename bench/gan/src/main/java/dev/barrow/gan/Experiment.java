package dev.barrow.gan;

import dev.barrow.Device;
import dev.barrow.torch.GanSettings;
import dev.barrow.torch.Network;
import dev.barrow.torch.RobustGan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.DoubleOptional;
import org.bytedeco.pytorch.LongOptional;
import org.bytedeco.pytorch.T_TensorTensor_T;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorVector;
import org.bytedeco.pytorch.global.torch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Trains a standard and a robust GAN on images among which some are noise. */
@Command(
    name = "bin/gan",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description = "Trains a standard and a robust GAN on images of which a fifth are noise.")
public final class Experiment implements Callable<Integer> {
  private static final String FASHION = "/usr/share/datasets/fashion-mnist/";
  private static final int GENERATED = 5000;
  private static final int LABELLED = 10_000;

  @Option(
      names = "--images",
      description = "An IDX file of images. By default it is Fashion-MNIST, with its labels.")
  private @Nullable Path imagesFile;

  @Option(
      names = "--labels",
      description = "Their IDX labels, to count the classes of the generated images.")
  private @Nullable Path labelsFile;

  @Option(
      names = "--out",
      description = "The folder for the grids and the checkpoints, from which a run resumes.")
  private Path folder = Path.of("build/gan");

  @Option(names = "--seeds", split = ",", description = "One run of both models for each.")
  private List<Long> seeds = List.of(1L, 2L, 3L);

  @Option(names = "--steps", description = "The generator's steps.")
  private int steps = 4000;

  @Option(names = "--eps", description = "The robust model's trimming.")
  private double eps = 0.25;

  /** Runs the experiment. */
  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Experiment())
            .setExecutionExceptionHandler((failure, line, _) -> {
              line.getErr()
                  .println(
                      "gan: "
                          + (failure instanceof NoSuchFileException ? "there is no file " : "")
                          + failure.getMessage());
              return 2;
            })
            .execute(args));
  }

  @Override
  public Integer call() throws IOException {
    GanSettings robust = GanSettings.trimming(eps);
    Images real =
        Images.of(
            IdxFile.read(
                imagesFile == null ? Path.of(FASHION, "train-images-idx3-ubyte.gz") : imagesFile,
                3));
    Path labelled =
        imagesFile == null ? Path.of(FASHION, "train-labels-idx1-ubyte.gz") : labelsFile;
    byte[] labels = labelled == null ? new byte[real.count()] : IdxFile.read(labelled, 1).bytes();
    if (labels.length != real.count()) {
      throw new IllegalArgumentException(
          "there are " + labels.length + " labels for " + real.count() + " images");
    }
    Files.createDirectories(folder);
    Images noise = real.noise(Math.max(1, real.count() / 4), 0);
    System.out.printf(
        Locale.ROOT,
        "The rule calls %.2f%% of the real images noise, and %.2f%% of the noise.%n%n",
        100 * real.noiseShare(),
        100 * noise.noiseShare());
    System.out.println(
        "| Seed | Model | Noise | Rarest class | Commonest class |\n|--:|---|--:|--:|--:|");
    Tensor data = torch.cat(new TensorVector(real.toTensor(), noise.toTensor()));
    // Grey is what noise looks like to a small critic, so the generators start elsewhere.
    Tensor start = medianLogits(data);
    for (long seed : seeds) {
      List<GanSettings> models = List.of(GanSettings.trimming(0), robust);
      String[] lines = new String[models.size()];
      Device.cpu()
          .forEach(
              lines.length,
              model ->
                  lines[model] =
                      run(
                          models
                              .get(model)
                              .withBatches(160, 3)
                              .withLearningRate(5e-4)
                              .withSeed(seed),
                          data,
                          start,
                          real,
                          labels));
      Arrays.stream(lines).forEach(System.out::println);
    }
    return 0;
  }

  private String run(GanSettings settings, Tensor data, Tensor start, Images real, byte[] labels) {
    String model = settings.eps() == 0 ? "standard" : "robust";
    String name = model + "-" + settings.seed();
    int pixels = real.height() * real.width();
    // Other images must not resume from these checkpoints.
    Path checkpoint =
        folder.resolve(
            name + "-" + Integer.toHexString(Arrays.hashCode(real.pixels())) + ".checkpoint");

    try (var _ = new PointerScope();
        RobustGan gan =
            RobustGan.of(
                data,
                Network.perceptron(settings.seed(), settings.latentSize(), 128, 128, pixels)
                    .then(logits -> logits.add(start).sigmoid()),
                Network.perceptron(~settings.seed(), pixels, 128, 128, 1),
                settings)) {
      gan.trainTo(
          steps,
          checkpoint,
          _ -> {
            if (gan.steps() % 1000 == 0) {
              System.err.println(name + ": step " + gan.steps() + " of " + steps);
            }
          });
      Tensor generated = gan.generate(GENERATED, 0);
      Images images = real.like(generated);
      images.saveGrid(folder.resolve(name + ".png"));
      DoubleSummaryStatistics classes = classShares(generated, images, data, labels);
      return String.format(
          Locale.ROOT,
          "| %d | %s | %.1f%% | %.1f%% | %.1f%% |",
          settings.seed(),
          model,
          100 * images.noiseShare(),
          100 * classes.getMin(),
          100 * classes.getMax());
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  private static Tensor medianLogits(Tensor data) {
    try (T_TensorTensor_T valuesAndPlaces = data.median(0, false)) {
      return valuesAndPlaces.get0().logit(new DoubleOptional(0.02));
    }
  }

  /** An image that is not noise has the class of the nearest among the first real ones. */
  private static DoubleSummaryStatistics classShares(
      Tensor generated, Images images, Tensor data, byte[] labels) {
    long[] nearest = new long[GENERATED];
    torch
        .cdist(generated, data.narrow(0, 0, Math.min(LABELLED, labels.length)))
        .argmin(new LongOptional(1), false)
        .data_ptr_long()
        .get(nearest);
    int[] found =
        IntStream.range(0, GENERATED)
            .filter(image -> !images.isNoise(image))
            .map(image -> labels[(int) nearest[image]])
            .toArray();
    return IntStream.range(0, labels.length)
        .map(i -> labels[i])
        .distinct()
        .mapToDouble(label ->
            (double) Arrays.stream(found).filter(each -> each == label).count()
                / Math.max(1, found.length))
        .summaryStatistics();
  }
}
