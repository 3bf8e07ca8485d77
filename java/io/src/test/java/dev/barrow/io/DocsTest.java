package dev.barrow.io;

import dev.barrow.DocExamples;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocsTest {
  @Test
  void theJavaRuns(@TempDir Path folder) throws Exception {
    Files.copy(DocExamples.ROOT.resolve("examples/penguins-2007.csv"), folder.resolve("file"));
    DocExamples.run(
        "docs/files.md", folder, "import dev.barrow.io.*; import dev.barrow.table.*;", "");
  }
}
