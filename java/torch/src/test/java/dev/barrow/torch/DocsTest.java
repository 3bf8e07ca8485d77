package dev.barrow.torch;

import dev.barrow.DocExamples;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocsTest {
  @Test
  void theJavaPrintsWhatIsShown(@TempDir Path folder) throws Exception {
    DocExamples.run(
        "docs/torch.md",
        folder,
        "import dev.barrow.torch.*; import org.bytedeco.pytorch.Tensor; import"
            + " org.bytedeco.javacpp.PointerScope;",
        """
        Sample x = Sample.of(Clouds.normal(new Random(1), 150, 2));
        Sample y = Sample.of(Clouds.normal(new Random(2), 150, 2));
        Tensor data = Tensors.of(x), realScores = data.sum(1), fakeScores = Tensors.of(y).sum(1);
        int steps = 3;
        """);
  }
}
