package dev.barrow.gan;

import dev.barrow.AtomicFile;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;

/** Grey images of one size, with values from 0 to 1, one after another. */
@SuppressWarnings("ArrayRecordComponent")
record Images(float[] pixels, int height, int width) {
  /** Noise has a mean of 0.5 everywhere, and real images are dark at the edge. */
  private static final double BRIGHTEST_BORDER = 0.295;

  private static final int GRID = 12;

  static Images of(IdxFile file) {
    float[] pixels = new float[file.bytes().length];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = Byte.toUnsignedInt(file.bytes()[i]) / 255f;
    }
    return new Images(pixels, file.shape()[1], file.shape()[2]);
  }

  int count() {
    return pixels.length / (height * width);
  }

  Images noise(int count, long seed) {
    Random random = new Random(seed);
    float[] noise = new float[count * height * width];
    for (int i = 0; i < noise.length; i++) {
      noise[i] = random.nextFloat();
    }
    return new Images(noise, height, width);
  }

  Images like(Tensor tensor) {
    float[] values = new float[(int) tensor.numel()];
    tensor.contiguous().data_ptr_float().get(values);
    return new Images(values, height, width);
  }

  Tensor toTensor() {
    Tensor tensor = torch.empty(count(), (long) height * width);
    tensor.data_ptr_float().put(pixels);
    return tensor;
  }

  /** The rule: the outer fourteenth of the image on each side is too bright. */
  boolean isNoise(int image) {
    int depth = Math.max(1, Math.min(height, width) / 14);
    return IntStream.range(0, height * width)
            .filter(at ->
                Math.min(
                        Math.min(at / width, height - 1 - at / width),
                        Math.min(at % width, width - 1 - at % width))
                    < depth)
            .mapToDouble(at -> pixels[image * height * width + at])
            .average()
            .orElseThrow()
        > BRIGHTEST_BORDER;
  }

  double noiseShare() {
    return (double) IntStream.range(0, count()).filter(this::isNoise).count() / count();
  }

  /** Draws the first images, as they come. */
  void saveGrid(Path file) throws IOException {
    BufferedImage grid =
        new BufferedImage(GRID * width, GRID * height, BufferedImage.TYPE_BYTE_GRAY);
    for (int i = 0; i < Math.min(count(), GRID * GRID) * height * width; i++) {
      int image = i / (height * width);
      grid.getRaster()
          .setSample(
              image % GRID * width + i % width,
              image / GRID * height + i / width % height,
              0,
              Math.round(255 * pixels[i]));
    }
    AtomicFile.write(file, draft -> ImageIO.write(grid, "png", draft.toFile()));
  }
}
