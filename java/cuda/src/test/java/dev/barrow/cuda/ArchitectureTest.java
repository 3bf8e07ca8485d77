package dev.barrow.cuda;

import dev.barrow.Architecture;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  @Test
  void keepsToTheLayers() {
    Architecture.check(Cuda.class);
  }
}
