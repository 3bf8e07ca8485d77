package dev.barrow.example;

import dev.barrow.DocExamples;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocsTest {
  @Test
  void theJavaOfTheMonitoringPagePrintsWhatIsShown(@TempDir Path folder) throws Exception {
    DocExamples.run(
        "docs/monitoring.md",
        folder,
        """
        import dev.barrow.io.*; import dev.barrow.micrometer.*;
        import io.micrometer.core.instrument.*; import io.micrometer.core.instrument.simple.*;
        """,
        "");
  }
}
