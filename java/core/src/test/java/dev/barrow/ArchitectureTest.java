package dev.barrow;

import org.junit.jupiter.api.Test;

class ArchitectureTest {
  @Test
  void keepsToTheLayers() {
    Architecture.check(Sample.class);
  }
}
