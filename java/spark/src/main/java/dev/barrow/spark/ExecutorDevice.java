package dev.barrow.spark;

import dev.barrow.Device;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;

/**
 * The device that all tasks of an executor share, and with it one memory budget. It has one thread,
 * so each call runs on its own task's core.
 */
final class ExecutorDevice {
  static final String BUDGET = "spark.barrow.memoryBudget";

  /** By budget, since sessions in local mode can follow each other in one JVM. */
  private static final Map<Long, Device> OPENED = new ConcurrentHashMap<>();

  private ExecutorDevice() {}

  static Device get() {
    return OPENED.computeIfAbsent(
        budgetOf(SparkEnv.get().conf()), bytes -> Device.openCpu(1, bytes));
  }

  /** The driver calls it too, so that a wrong setting does not fail once in each task. */
  static long budgetOf(SparkConf conf) {
    if (!conf.contains(BUDGET)) {
      return Device.cpu().memoryBudget();
    }
    String problem = BUDGET + " must be a positive size such as 512m, but is " + conf.get(BUDGET);
    try {
      long bytes = conf.getSizeAsBytes(BUDGET);
      if (bytes > 0) {
        return bytes;
      }
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(problem, e);
    }
    throw new IllegalArgumentException(problem);
  }
}
