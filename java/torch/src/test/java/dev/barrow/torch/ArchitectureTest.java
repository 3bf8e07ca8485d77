package dev.barrow.torch;

import dev.barrow.Architecture;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  @Test
  void keepsToTheLayers() {
    Architecture.check(RobustGan.class);
  }
}
