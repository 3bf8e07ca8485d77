package dev.barrow.torch;

import dev.barrow.DocExamples;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocsTest {
  @Test
  void theJavaRuns(@TempDir Path folder) throws Exception {
    DocExamples.run(
        "docs/torch.md",
        folder,
        "import dev.barrow.torch.*; import org.bytedeco.pytorch.Tensor; import"
            + " org.bytedeco.javacpp.PointerScope;",
        "Tensor data = Tensors.of(x), generated = Tensors.of(y).requires_grad_(), realScores ="
            + " data.sum(1), fakeScores = generated.sum(1); int steps = 3;");
  }
}
