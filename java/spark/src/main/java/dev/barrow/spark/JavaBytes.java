package dev.barrow.spark;

import java.io.Serializable;
import java.nio.ByteBuffer;
import org.apache.spark.SparkEnv;
import org.apache.spark.serializer.SerializerInstance;
import scala.reflect.ClassTag;

/**
 * Java's serialisation, with the application's class loader. An application may have chosen Kryo
 * for its data, which reads neither records nor the JDK's immutable collections.
 */
final class JavaBytes {
  private JavaBytes() {}

  private static SerializerInstance serializer() {
    return SparkEnv.get().closureSerializer().newInstance();
  }

  static byte[] of(Serializable value) {
    ByteBuffer buffer = serializer().serialize(value, ClassTag.<Serializable>apply(Object.class));
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    return bytes;
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // Only this module's own bytes are read.
  static <T> T read(byte[] bytes) {
    return serializer().deserialize(ByteBuffer.wrap(bytes), ClassTag.<T>apply(Object.class));
  }
}
