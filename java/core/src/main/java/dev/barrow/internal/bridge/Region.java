package dev.barrow.internal.bridge;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;

/** A stretch of native memory, which is valid while its block is held. */
record Region(long address, ByteBuffer bytes) {
  /** Copies in a buffer of doubles, floats or integers. */
  Region fillFrom(Buffer values) {
    if (values instanceof DoubleBuffer doubles) {
      bytes.asDoubleBuffer().put(0, doubles, 0, values.limit());
    } else if (values instanceof FloatBuffer floats) {
      bytes.asFloatBuffer().put(0, floats, 0, values.limit());
    } else {
      bytes.asIntBuffer().put(0, (IntBuffer) values, 0, values.limit());
    }
    return this;
  }

  void copyTo(Buffer values) {
    if (values instanceof DoubleBuffer doubles) {
      doubles.put(0, bytes.asDoubleBuffer(), 0, values.limit());
    } else if (values instanceof FloatBuffer floats) {
      floats.put(0, bytes.asFloatBuffer(), 0, values.limit());
    } else {
      ((IntBuffer) values).put(0, bytes.asIntBuffer(), 0, values.limit());
    }
  }
}
