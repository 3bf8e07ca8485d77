package dev.barrow.internal.bridge;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;

/** Scratch memory between calls. Reusing it saves page faults, which cost more than the copies. */
final class IdleBlocks {
  /** Enough for the samples of most calls, and little beside the application's own heap. */
  private static final long MOST_BYTES = Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 4);

  /** The small arrays of a call share blocks of this size. */
  private static final int LEAST_BLOCK = 1 << 20;

  /** The most recently used block comes first, since it may still be in the cache. */
  private static final Deque<NativeBlock> BLOCKS = new ArrayDeque<>();

  private static long idleBytes;

  private IdleBlocks() {}

  static NativeBlock take(int bytes) {
    int wanted = Math.max(bytes, LEAST_BLOCK);
    synchronized (BLOCKS) {
      for (Iterator<NativeBlock> blocks = BLOCKS.iterator(); blocks.hasNext(); ) {
        NativeBlock block = blocks.next();
        if (block.capacity() >= wanted && block.capacity() / 2 <= wanted) {
          blocks.remove();
          idleBytes -= block.capacity();
          return block;
        }
      }
    }
    // Sizes come in steps of an eighth, so that a slightly larger sample finds the block again.
    long step = Integer.highestOneBit(wanted) / 8;
    return new NativeBlock((int) Math.min(Integer.MAX_VALUE, Math.ceilDiv(wanted, step) * step));
  }

  static void giveBack(NativeBlock block) {
    if (block.capacity() > MOST_BYTES) {
      block.free();
      return;
    }
    synchronized (BLOCKS) {
      BLOCKS.addFirst(block);
      idleBytes += block.capacity();
      while (idleBytes > MOST_BYTES) {
        NativeBlock oldest = BLOCKS.removeLast();
        idleBytes -= oldest.capacity();
        oldest.free();
      }
    }
  }
}
