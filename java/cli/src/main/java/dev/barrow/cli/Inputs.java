package dev.barrow.cli;

import dev.barrow.Device;
import dev.barrow.ProgressListener;
import dev.barrow.Sample;
import dev.barrow.cli.input.Table;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a command works with. The files are read when a sample is first asked for, so that bad
 * options are refused before that.
 */
final class Inputs {
  private final Supplier<List<Table>> reader;
  private final Device device;
  private final ProgressListener progress;
  private final long seed;
  private List<Table> tables = List.of();
  private final Sample[] samples = new Sample[2];

  Inputs(Supplier<List<Table>> reader, Device device, ProgressListener progress, long seed) {
    this.reader = reader;
    this.device = device;
    this.progress = progress;
    this.seed = seed;
  }

  Table table(int place) {
    if (tables.isEmpty()) {
      tables = reader.get();
    }
    return tables.get(place);
  }

  Sample first() {
    return sample(0);
  }

  /** Its columns are in the order of the first's. */
  Sample second() {
    return sample(1);
  }

  Sample secondAsItIs() {
    return table(1).sampleLike(table(1));
  }

  private Sample sample(int place) {
    if (samples[place] == null) {
      samples[place] = table(place).sampleLike(table(0));
    }
    return samples[place];
  }

  List<String> columns() {
    return table(0).names();
  }

  Device device() {
    return device;
  }

  ProgressListener progress() {
    return progress;
  }

  long seed() {
    return seed;
  }
}
