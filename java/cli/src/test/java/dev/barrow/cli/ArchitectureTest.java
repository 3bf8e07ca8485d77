package dev.barrow.cli;

import dev.barrow.Architecture;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  @Test
  void usesOnlyThePublicApiAndTheDevicesThreads() {
    Architecture.check(Main.class);
  }
}
