package dev.barrow.drift;

import dev.barrow.Device;
import dev.barrow.internal.Checks;
import dev.barrow.table.Table;
import dev.barrow.table.VectorColumn;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table in this JVM, as the other side of one that lies elsewhere. */
record LocalParts(Table table, int partRows) implements DividedTable {
  LocalParts {
    Checks.count(partRows, Integer.MAX_VALUE, "the rows of a part");
    if (table.weights().isPresent()) {
      throw new IllegalArgumentException("a table that is compared in parts cannot have weights");
    }
  }

  @Override
  public long size() {
    return table.size();
  }

  @Override
  public long valuesPerRow() {
    return table.columns().stream()
        .mapToLong(column -> column instanceof VectorColumn vectors ? vectors.dimension() : 1)
        .sum();
  }

  @Override
  public Table rows(long[] numbers) {
    return table.rows(Arrays.stream(numbers).mapToInt(Math::toIntExact).toArray());
  }

  @Override
  public <R extends Serializable> Optional<R> reduce(Task<R> task, Merger<R> merger) {
    return parts().map(task).reduce(merger);
  }

  @Override
  public long repeatsAmong(Task<long[]> keys) {
    long[] rising = parts().map(keys).flatMapToLong(Arrays::stream).sorted().toArray();
    return IntStream.range(1, rising.length).filter(i -> rising[i] == rising[i - 1]).count();
  }

  private Stream<Part> parts() {
    return IntStream.range(0, Math.ceilDiv(table.size(), partRows))
        .map(part -> part * partRows)
        .mapToObj(first -> {
          int end = first + Math.min(partRows, table.size() - first);
          return new Part(table.rows(IntStream.range(first, end).toArray()), first, Device.cpu());
        });
  }
}
