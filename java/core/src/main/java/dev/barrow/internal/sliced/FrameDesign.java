package dev.barrow.internal.sliced;

import dev.barrow.internal.Flat;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.Failure;
import java.util.ArrayList;
import java.util.List;

/**
 * Which frames an average-sliced distance uses, in independent blocks.
 *
 * @param count the number of frames, or 0 if blocks are added until {@code relativeError} is met
 */
public record FrameDesign(int width, int count, double relativeError, long seed) {
  public static final int MOST_FRAMES = 1 << 20;

  /** Enough to estimate the error from their spread. */
  private static final int FEWEST_BLOCKS = 8;

  /** Returns spread-out unit vectors, one after another. On the line there is just one. */
  public static double[] lines(int dimension, int count, long seed) {
    FrameDesign design = new FrameDesign(1, count, 0, seed);
    return design.frames(dimension, 0, design.firstBlocks(dimension));
  }

  /** A frame as wide as the data only rotates it, so one is exact. */
  public boolean isExact(int dimension) {
    return width == dimension;
  }

  public int firstBlocks(int dimension) {
    if (isExact(dimension)) {
      return 1;
    }
    if (count == 0) {
      return 2 * FEWEST_BLOCKS;
    }
    return Math.max(
        Math.min(count, FEWEST_BLOCKS), 1 + (count - 1) / Frames.largestBlock(dimension, width));
  }

  public int blockSize(int dimension, int block) {
    if (isExact(dimension)) {
      return 1;
    }
    if (count == 0) {
      return Math.min(32, Frames.largestBlock(dimension, width));
    }
    int blocks = firstBlocks(dimension);
    return count / blocks + (block < count % blocks ? 1 : 0);
  }

  public double[] frames(int dimension, int firstBlock, int endBlock) {
    Frames.requireWidth(width, dimension);
    if ((endBlock - firstBlock) * (double) blockSize(dimension, 0) * width * dimension > 1 << 27) {
      throw Failure.outOfMemory("so many projections would take over 1 GiB of memory");
    }
    if (isExact(dimension)) {
      return Flat.identity(dimension);
    }
    List<double[]> blocks = new ArrayList<>();
    for (int block = firstBlock; block < endBlock; block++) {
      blocks.add(
          Frames.block(Seeds.random(seed, block), dimension, width, blockSize(dimension, block)));
    }
    return Flat.join(blocks);
  }
}
