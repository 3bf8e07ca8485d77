package dev.barrow.gan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImagesTest {
  @TempDir Path folder;

  private static byte[] idx(int count) {
    ByteBuffer bytes =
        ByteBuffer.allocate(16 + count * 28 * 28).putInt(0x803).putInt(count).putInt(28).putInt(28);
    return bytes.put(16 + 14 * 28 + 14, (byte) 255).array();
  }

  @Test
  void theRuleCallsNoiseAndFlatGreyNoise() throws IOException {
    Images dark = Images.of(IdxFile.read(Files.write(folder.resolve("images"), idx(2)), 3));
    assertThat(dark.pixels()[14 * 28 + 14]).isEqualTo(1);
    assertThat(dark.noiseShare()).isZero();
    assertThat(dark.noise(50, 1).noiseShare()).isEqualTo(1);
    Arrays.fill(dark.pixels(), 0, 28 * 28, 0.5f);
    assertThat(dark.noiseShare()).isEqualTo(0.5);
  }

  @Test
  void aDamagedHeaderOrAShortFileIsRefused() throws IOException {
    Path file = folder.resolve("images");
    for (int place = 0; place < 16; place++) {
      byte[] changed = idx(1);
      changed[place] |= (byte) 0xe0;
      for (byte[] bytes : List.of(changed, Arrays.copyOf(idx(1), 50 * place))) {
        Files.write(file, bytes);
        assertThatThrownBy(() -> IdxFile.read(file, 3))
            .isInstanceOf(IllegalArgumentException.class)
            .hasMessageContaining("images");
      }
    }
  }
}
