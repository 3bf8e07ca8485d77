package dev.barrow.internal.bridge;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;

/** The Java threads of one device. They start when work needs them, and end when idle or closed. */
final class DeviceThreads {
  private static final long IDLE_SECONDS = 30;

  private final int count;
  private final ThreadPoolExecutor helpers;

  /** The count includes the calling thread. */
  DeviceThreads(int count) {
    this.count = count;
    int others = Math.max(1, count - 1);
    helpers =
        new ThreadPoolExecutor(
            others,
            others,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            task -> daemon(task, "barrow-worker"),
            // After closing, a loop that is under way is finished by its caller alone.
            new ThreadPoolExecutor.DiscardPolicy());
    helpers.allowCoreThreadTimeOut(true);
  }

  static Thread daemon(Runnable task, String name) {
    Thread thread = new Thread(task, name);
    thread.setDaemon(true);
    return thread;
  }

  void forEach(int indices, IntConsumer body) {
    Interrupts.check();
    SharedLoop loop = new SharedLoop(indices, body);
    Runnable help = loop::help;
    int invited = Math.min(indices, count) - 1;
    try {
      for (int i = 0; i < invited; i++) {
        helpers.execute(help);
      }
      loop.work();
    } finally {
      loop.finish();
      while (invited > 0 && helpers.remove(help)) {
        invited--;
      }
    }
    Interrupts.check();
    loop.rethrowFailure();
  }

  void close() {
    helpers.shutdown();
  }
}
