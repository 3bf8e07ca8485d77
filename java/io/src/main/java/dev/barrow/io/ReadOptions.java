package dev.barrow.io;

import dev.barrow.Device;
import dev.barrow.ProgressListener;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options of a {@link TableReader}, which changes only a fresh copy. Null leaves a choice open.
 */
final class ReadOptions {
  List<String> columns = List.of();
  List<String> excluded = List.of();
  List<String> categories = List.of();
  @Nullable String weights;
  @Nullable String groups;
  boolean allowsAbsent;
  @Nullable Boolean header;
  @Nullable Character decimalMark;
  @Nullable Device device;
  ProgressListener progress = ProgressListener.NONE;

  ReadOptions copy() {
    ReadOptions copy = new ReadOptions();
    copy.columns = columns;
    copy.excluded = excluded;
    copy.categories = categories;
    copy.weights = weights;
    copy.groups = groups;
    copy.allowsAbsent = allowsAbsent;
    copy.header = header;
    copy.decimalMark = decimalMark;
    copy.device = device;
    copy.progress = progress;
    return copy;
  }
}
