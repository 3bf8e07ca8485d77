package dev.barrow.internal.bridge;

import java.lang.ref.Reference;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The native memory through which one call reads and writes Java arrays. One thread uses it at a
 * time.
 */
final class Scratch implements AutoCloseable {
  /** Arrays begin on separate cache lines, since different threads write them. */
  private static final int ALIGNMENT = 64;

  private final List<NativeBlock> blocks = new ArrayList<>();

  /** A batch may name one sample many times. */
  private final IdentityHashMap<HostArray, Long> inputs = new IdentityHashMap<>(4);

  private final List<Runnable> copiesBack = new ArrayList<>();
  private final List<Object> owners = new ArrayList<>();
  private @Nullable NativeBlock current;
  private long used;

  /** Returns memory with arbitrary contents. */
  Region take(long count, int bytesEach) {
    int bytes = Heap.requireCrossable(count, bytesEach);
    if (current == null || used + bytes > current.capacity()) {
      current = IdleBlocks.take(bytes);
      blocks.add(current);
      used = 0;
    }
    Region region = current.region((int) used, bytes);
    used += (bytes + ALIGNMENT - 1L) / ALIGNMENT * ALIGNMENT;
    return region;
  }

  /** Returns an address at which the call can read the array. */
  long input(HostArray array) {
    return inputs.computeIfAbsent(
        array,
        unseen -> {
          long lasting = unseen.lastingAddress();
          return lasting != 0 ? lasting : copyOf(unseen).address();
        });
  }

  /** Returns an address at which the call can change the array, once {@link #copyBack} has run. */
  long output(HostArray array) {
    if (array.buffer().isDirect()) {
      return input(array);
    }
    Region region = copyOf(array);
    copiesBack.add(() -> region.copyTo(array.buffer()));
    return region.address();
  }

  long output(double[] values) {
    return output(new HostArray(DoubleBuffer.wrap(values)));
  }

  private Region copyOf(HostArray array) {
    return take(array.bytes(), 1).fillFrom(array.buffer());
  }

  /** Keeps the owner of some other memory reachable until the call has ended. */
  void keep(Object owner) {
    owners.add(owner);
  }

  void copyBack() {
    copiesBack.forEach(Runnable::run);
  }

  @Override
  public void close() {
    try {
      blocks.forEach(IdleBlocks::giveBack);
    } finally {
      Reference.reachabilityFence(inputs);
      Reference.reachabilityFence(owners);
    }
  }
}
