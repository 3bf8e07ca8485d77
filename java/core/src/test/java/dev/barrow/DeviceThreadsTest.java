package dev.barrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class DeviceThreadsTest {
  @Test
  void nestedLoopsVisitEachIndexOnce() {
    int[] visits = new int[20 * 20 * 20];
    try (Device device = Device.openCpu(3)) {
      device.forEach(
          20,
          i -> device.forEach(20, j -> device.forEach(20, k -> visits[400 * i + 20 * j + k]++)));
      device.forEach(0, i -> visits[i]++);
    }
    assertThat(visits).containsOnly(1);
  }

  @Test
  void theCallerWorksBesideDaemonsThatEndOnClosing() throws InterruptedException {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    Phaser together = new Phaser(3);
    Device device = Device.openCpu(3);
    device.forEach(
        30,
        _ -> {
          threads.add(Thread.currentThread());
          together.arriveAndAwaitAdvance();
        });
    device.close();
    assertThat(threads.remove(Thread.currentThread())).isTrue();
    assertThat(threads).hasSize(2).allMatch(Thread::isDaemon);
    for (Thread thread : threads) {
      thread.join();
    }
    assertThatThrownBy(() -> device.forEach(1, _ -> {})).hasMessage("the device is closed");
  }

  @Test
  void theFailureIsThatOfAPlainLoop() {
    try (Device device = Device.openCpu(4)) {
      IntStream.range(0, 200)
          .forEach(first ->
              assertThatThrownBy(() ->
                      device.forEach(
                          Integer.MAX_VALUE,
                          i -> {
                            if (i >= first) {
                              throw new ArithmeticException("at " + i);
                            }
                          }))
                  .hasMessage("at " + first));
    }
  }

  @Test
  void anInterruptReachesEveryRunningBody() {
    Thread caller = Thread.currentThread();
    Phaser together = new Phaser(3);
    AtomicInteger stopped = new AtomicInteger();
    try (Device device = Device.openCpu(3)) {
      assertThatThrownBy(() ->
              device.forEach(
                  1000,
                  _ -> {
                    together.arriveAndAwaitAdvance();
                    if (Thread.currentThread().equals(caller)) {
                      caller.interrupt();
                      return;
                    }
                    try {
                      new CountDownLatch(1).await();
                    } catch (InterruptedException _) {
                      stopped.incrementAndGet();
                    }
                  }))
          .isInstanceOf(CancellationException.class);
      assertThat(Thread.interrupted()).isTrue();
      assertThat(stopped).hasValue(2);
      device.forEach(
          3,
          _ -> {
            together.arriveAndAwaitAdvance();
            assertThat(Thread.currentThread().isInterrupted()).isFalse();
          });
    }
  }
}
