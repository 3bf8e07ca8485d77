package dev.barrow;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** The base of the conformance suite, which runs on the device that -Dbarrow.device names. */
abstract class OnTestDevice {
  static Device device;

  @BeforeAll
  static void open() {
    device = Device.open(System.getProperty("barrow.device", "cpu"));
  }

  @AfterAll
  static void close() {
    device.close();
  }

  /** The emulator is thousands of times slower than what it stands for. */
  static int trials(int usual) {
    return device.toString().contains("emulated") ? usual / 10 : usual;
  }
}
