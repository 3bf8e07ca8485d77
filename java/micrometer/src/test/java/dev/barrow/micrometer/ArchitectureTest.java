package dev.barrow.micrometer;

import dev.barrow.Architecture;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  @Test
  void usesOnlyThePublicApiAndTheDevicesThreads() {
    Architecture.check(MonitorMeters.class);
  }
}
