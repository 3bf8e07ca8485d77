package dev.barrow;

import dev.barrow.internal.Checks;
import dev.barrow.internal.Checksum;
import dev.barrow.internal.Seeds;
import dev.barrow.internal.bridge.Interrupts;
import java.nio.ByteBuffer;
import java.util.random.RandomGenerator;

/**
 * Barrow's conventions for options, interrupts, seeds and stored files, for modules that extend it
 * and should behave in the same way.
 */
public final class ModuleSupport {
  private ModuleSupport() {}

  /**
   * {@return the count, after checking that it is from 1 to {@code most}}
   *
   * @param name the option's name, for the message
   * @throws IllegalArgumentException if the count is out of range
   */
  public static int requireCount(int count, int most, String name) {
    return Checks.count(count, most, name);
  }

  /**
   * {@return the value, after checking that it is positive and finite}
   *
   * @param name the option's name, for the message
   * @throws IllegalArgumentException if the value is out of range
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
   * {@return the random generator for one stream of a seed} Streams are independent, so work that
   * uses one for each part gives the same result in any order. The numbers are the same on every
   * JVM.
   */
  public static RandomGenerator random(long seed, long stream) {
    return Seeds.random(seed, stream);
  }

  /** {@return the four bytes that end a stored file: the big-endian CRC-32 of its content} */
  public static byte[] checksumOf(byte[] content) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(Checksum.of(content, content.length)).array();
  }

  /**
   * {@return whether a file's last four bytes are the {@linkplain #checksumOf checksum} of the
   * rest}
   */
  public static boolean endsWithChecksum(byte[] file) {
    return Checksum.endsRightly(file);
  }
}
