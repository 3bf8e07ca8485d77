package dev.barrow.spark;

import java.io.Serializable;
import java.util.function.Function;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that each executor turns into a value once, for all its tasks. Spark keeps one copy of a
 * broadcast on an executor, and frees it when the driver no longer needs it.
 *
 * @param <T> the value
 */
final class Shared<T> implements Serializable {
  private static final long serialVersionUID = 1L;

  private final byte[] bytes;
  private transient @Nullable T value;

  private Shared(byte[] bytes) {
    this.bytes = bytes;
  }

  static <T> Broadcast<Shared<T>> broadcast(SparkSession spark, byte[] bytes) {
    ExecutorDevice.budgetOf(spark.sparkContext().getConf());
    return JavaSparkContext.fromSparkContext(spark.sparkContext()).broadcast(new Shared<>(bytes));
  }

  synchronized T get(Function<byte[], T> reader) {
    if (value == null) {
      value = reader.apply(bytes);
    }
    return value;
  }
}
