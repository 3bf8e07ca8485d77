package dev.barrow.torch;

import dev.barrow.AtomicFile;
import dev.barrow.ModuleSupport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.pytorch.Adam;
import org.bytedeco.pytorch.IValue;
import org.bytedeco.pytorch.InputArchive;
import org.bytedeco.pytorch.NoGradGuard;
import org.bytedeco.pytorch.OutputArchive;
import org.bytedeco.pytorch.Tensor;

/** The state of a training run as a PyTorch archive, followed by its CRC-32. */
record Checkpoint(GanSettings settings, List<Network> networks, List<Adam> optimisers) {
  private static final int VERSION = 1;

  private List<Tensor> tensors() {
    return networks.stream()
        .flatMap(
            network -> Stream.concat(network.parameters().stream(), network.buffers().stream()))
        .toList();
  }

  /** What must be the same for a run to go on. */
  private String description() {
    List<Object> fields =
        List.of(
            settings.eps(),
            settings.sigma(),
            settings.latentSize(),
            settings.batchSize(),
            settings.criticSteps(),
            settings.learningRate(),
            settings.penalty());
    return fields.stream()
            .map(field -> String.format(Locale.ROOT, "%.9g", ((Number) field).doubleValue()))
            .toList()
        + ", seed "
        + settings.seed()
        + ", shapes "
        + tensors().stream().map(tensor -> Arrays.toString(tensor.shape())).toList();
  }

  void write(Path file, long steps) throws IOException {
    try (var _ = new PointerScope()) {
      OutputArchive archive = new OutputArchive();
      archive.write("version", new IValue((long) VERSION));
      archive.write("steps", new IValue(steps));
      archive.write("run", new IValue(description()));
      List<Tensor> tensors = tensors();
      for (int i = 0; i < tensors.size(); i++) {
        archive.write("tensor" + i, tensors.get(i).detach(), true);
      }
      for (int i = 0; i < optimisers.size(); i++) {
        OutputArchive own = new OutputArchive();
        optimisers.get(i).save(own);
        archive.write("optimiser" + i, own);
      }
      AtomicFile.write(
          file,
          draft -> {
            archive.save_to(draft.toString());
            Files.write(
                draft,
                ModuleSupport.checksumOf(Files.readAllBytes(draft)),
                StandardOpenOption.APPEND);
          });
    }
  }

  /** Returns the steps. */
  long read(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    if (!ModuleSupport.endsWithChecksum(bytes)) {
      throw new IOException(file + ": this is not a checkpoint, or it is damaged");
    }
    try (var _ = new PointerScope();
        var _ = new NoGradGuard()) {
      InputArchive archive = new InputArchive();
      archive.load_from(new BytePointer(bytes), bytes.length - Integer.BYTES);
      long version = valueOf(archive, "version").toInt();
      if (version != VERSION) {
        throw new IOException(
            file + ": it has format " + version + ", and this Barrow reads up to " + VERSION);
      }
      String stored = valueOf(archive, "run").toStringRef().getString();
      if (!stored.equals(description())) {
        throw new IOException(
            file
                + ": it is of a run with other settings or networks: "
                + stored
                + ", not "
                + description());
      }
      List<Tensor> tensors = tensors();
      for (int i = 0; i < tensors.size(); i++) {
        tensors.get(i).copy_(valueOf(archive, "tensor" + i).toTensor());
      }
      for (int i = 0; i < optimisers.size(); i++) {
        InputArchive own = new InputArchive();
        archive.read("optimiser" + i, own);
        optimisers.get(i).load(own);
      }
      return valueOf(archive, "steps").toInt();
    }
  }

  private static IValue valueOf(InputArchive archive, String key) {
    IValue value = new IValue();
    archive.read(key, value);
    return value;
  }
}
