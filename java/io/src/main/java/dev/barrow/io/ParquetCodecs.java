package dev.barrow.io;

import io.airlift.compress.v3.Decompressor;
import io.airlift.compress.v3.lz4.Lz4JavaDecompressor;
import io.airlift.compress.v3.snappy.SnappyJavaDecompressor;
import io.airlift.compress.v3.zstd.ZstdJavaDecompressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Decompresses Parquet's pages without Hadoop or native libraries. */
final class ParquetCodecs implements CompressionCodecFactory {
  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    return switch (codec) {
      case UNCOMPRESSED -> (Codec) (page, _) -> page;
      case GZIP ->
          (Codec)
              (page, size) -> {
                try (Gzip plain = new Gzip(page.toInputStream())) {
                  return BytesInput.from(plain.readNBytes(size));
                }
              };
      case SNAPPY -> codecOf(new SnappyJavaDecompressor());
      case ZSTD -> codecOf(new ZstdJavaDecompressor());
      case LZ4_RAW -> codecOf(new Lz4JavaDecompressor());
      default ->
          throw new IllegalArgumentException(
              "its compression is " + codec + "; save it with snappy, zstd or gzip");
    };
  }

  private static Codec codecOf(Decompressor decompressor) {
    return (page, size) -> {
      byte[] packed = page.toInputStream().readAllBytes();
      byte[] plain = new byte[size];
      int length =
          size == 0 ? 0 : decompressor.decompress(packed, 0, packed.length, plain, 0, size);
      return BytesInput.from(plain, 0, length);
    };
  }

  private interface Codec extends BytesInputDecompressor {
    @Override
    default void decompress(ByteBuffer page, int packedSize, ByteBuffer plain, int size)
        throws IOException {
      plain.put(
          decompress(BytesInput.from(page.slice(page.position(), packedSize)), size)
              .toInputStream()
              .readAllBytes());
    }

    @Override
    default void release() {}
  }

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    throw new UnsupportedOperationException("Barrow writes no Parquet");
  }

  @Override
  public void release() {}
}
