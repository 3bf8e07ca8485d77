package dev.barrow.example;

import dev.barrow.DocExamples;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocsTest {
  @Test
  void theJavaOfTheMonitoringPageRuns(@TempDir Path folder) throws Exception {
    DocExamples.run(
        "docs/monitoring.md",
        folder,
        """
        import dev.barrow.io.*; import dev.barrow.micrometer.*; import java.time.*;
        import java.time.temporal.*; import io.micrometer.core.instrument.*;
        """,
        """
        Table february = TableFiles.read(DocExamples.ROOT.resolve("examples/deliveries-february.csv"));
        Table today = february.filter(row -> row < 80), yesterday = today;
        MeterRegistry registry = new io.micrometer.core.instrument.simple.SimpleMeterRegistry();
        """);
  }
}
