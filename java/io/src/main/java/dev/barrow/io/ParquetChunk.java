package dev.barrow.io;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputDecompressor;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.jspecify.annotations.Nullable;

/** Reads one column of a row group a page at a time, where Apache's reader holds all its pages. */
final class ParquetChunk implements PageReader, Closeable {
  /** Enough for a page's header. Its body passes the buffer by. */
  private static final int BUFFER_BYTES = 512;

  private final BytesInputDecompressor codec;
  private final long values;
  private final FileChannel file;
  private final InputStream in;
  private long valuesRead;

  /** The header of the page that comes next, if that has been read. */
  private @Nullable PageHeader waiting;

  ParquetChunk(Path path, ColumnChunkMetaData about) throws IOException {
    codec = new ParquetCodecs().getDecompressor(about.getCodec());
    values = about.getValueCount();
    long start = about.getStartingPos();
    if (start < 0) {
      throw new IOException("its footer is damaged");
    }
    file = FileChannel.open(path).position(start);
    in = new BufferedInputStream(Channels.newInputStream(file), BUFFER_BYTES);
  }

  @Override
  public long getTotalValueCount() {
    return values;
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    try {
      PageHeader header = nextHeader();
      if (header.getType() != PageType.DICTIONARY_PAGE) {
        waiting = header;
        return null;
      }
      return new DictionaryPage(
          plainBody(header), header.getDictionary_page_header().getNum_values(), Encoding.PLAIN);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public @Nullable DataPage readPage() {
    try {
      while (valuesRead < values) {
        PageHeader header = nextHeader();
        if (header.getType() == PageType.DATA_PAGE || header.getType() == PageType.DATA_PAGE_V2) {
          DataPage page =
              header.getType() == PageType.DATA_PAGE ? firstVersion(header) : secondVersion(header);
          valuesRead += page.getValueCount();
          return page;
        }
        body(header);
      }
      if (valuesRead > values) {
        throw new IOException("a column has more values than the footer says");
      }
      return null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private PageHeader nextHeader() throws IOException {
    PageHeader header = waiting != null ? waiting : Util.readPageHeader(in);
    waiting = null;
    return header;
  }

  private DataPage firstVersion(PageHeader header) throws IOException {
    DataPageHeader about = header.getData_page_header();
    return new DataPageV1(
        plainBody(header),
        about.getNum_values(),
        header.getUncompressed_page_size(),
        null,
        encodingOf(about.getRepetition_level_encoding()),
        encodingOf(about.getDefinition_level_encoding()),
        encodingOf(about.getEncoding()));
  }

  /** Its levels come first, and are never compressed. */
  private DataPage secondVersion(PageHeader header) throws IOException {
    DataPageHeaderV2 about = header.getData_page_header_v2();
    byte[] body = body(header);
    int repetitions = about.getRepetition_levels_byte_length();
    int levels = repetitions + about.getDefinition_levels_byte_length();
    BytesInput data = BytesInput.from(body, levels, body.length - levels);
    return DataPageV2.uncompressed(
        about.getNum_rows(),
        about.getNum_nulls(),
        about.getNum_values(),
        BytesInput.from(body, 0, repetitions),
        BytesInput.from(body, repetitions, levels - repetitions),
        encodingOf(about.getEncoding()),
        about.isIs_compressed()
            ? codec.decompress(data, header.getUncompressed_page_size() - levels)
            : data,
        null);
  }

  private static Encoding encodingOf(org.apache.parquet.format.Encoding encoding) {
    return Encoding.valueOf(encoding.name());
  }

  private BytesInput plainBody(PageHeader header) throws IOException {
    return codec.decompress(BytesInput.from(body(header)), header.getUncompressed_page_size());
  }

  private byte[] body(PageHeader header) throws IOException {
    int size = header.getCompressed_page_size();
    if (size < 0 || size > file.size() - file.position() + BUFFER_BYTES) {
      throw new IOException("a page is cut short");
    }
    byte[] body = new byte[size];
    if (in.readNBytes(body, 0, size) < size) {
      throw new IOException("a page is cut short");
    }
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(body);
      if ((int) checksum.getValue() != header.getCrc()) {
        throw new IOException("a page fails its checksum");
      }
    }
    return body;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
