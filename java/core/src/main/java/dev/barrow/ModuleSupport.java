package dev.barrow;

import dev.barrow.internal.Checks;
import dev.barrow.internal.Checksum;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.Interrupts;
import java.nio.ByteBuffer;
import java.util.random.RandomGenerator;

/**
 * Barrow's conventions for options, interrupts, seeds and stored files, for modules that add to it
 * and should behave alike.
 */
public final class ModuleSupport {
  private ModuleSupport() {}

  /**
   * Returns a count from 1 to {@code most}.
   *
   * @throws IllegalArgumentException for any other, with the option's name and its value
   */
  public static int requireCount(int count, int most, String name) {
    return Checks.count(count, most, name);
  }

  /**
   * Returns a positive, finite number.
   *
   * @throws IllegalArgumentException for any other, with the option's name and its value
   */
  public static double requirePositive(double value, String name) {
    return Checks.positive(value, name);
  }

  /**
   * Returns at once unless the calling thread has been interrupted.
   *
   * @throws java.util.concurrent.CancellationException if it has; its interrupt status stays set
   */
  public static void checkInterrupted() {
    Interrupts.check();
  }

  /**
   * Returns the generator of one stream of a seed. Streams are independent, so work that takes one
   * for each part gives the same result in any order. The numbers are the same on every JVM.
   */
  public static RandomGenerator random(long seed, long stream) {
    return Seeds.random(seed, stream);
  }

  /** Returns the four bytes that end a stored file: the big-endian CRC-32 of its content. */
  public static byte[] checksumOf(byte[] content) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(Checksum.of(content, content.length)).array();
  }

  /**
   * Returns whether a file's last four bytes are the {@link #checksumOf checksum} of those before.
   */
  public static boolean endsWithChecksum(byte[] file) {
    return Checksum.endsRightly(file);
  }
}
