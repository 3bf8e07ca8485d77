package dev.barrow.hypothesis;

import dev.barrow.Sample;
import dev.barrow.internal.Indices;
import dev.barrow.internal.Run;
import dev.barrow.internal.Seeds;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * A sample's groups of equal rows. Neither their order nor that within one follows the sample's.
 */
final class EqualRows {
  private final int[] members;
  private final int[] ends;
  private final int[] groups;

  EqualRows(Sample sample, RandomGenerator random) {
    double[] values = sample.toArray();
    int width = sample.dimension();
    Arrays.setAll(values, i -> values[i] + 0.0);
    Run.checkInterrupted();
    int[] shuffled = Seeds.permutation(sample.size(), random);
    long[] hashes = new long[sample.size()];
    Arrays.setAll(hashes, row -> hash(values, row * width, width));
    members = Indices.byKey(sample.size(), i -> hashes[shuffled[i]]);
    Arrays.setAll(members, i -> shuffled[members[i]]);
    groups = new int[members.length];
    IntStream.Builder found = IntStream.builder();
    for (int begin = 0, end = 0, group = 0; begin < members.length; begin = end, group++) {
      Run.checkInterrupted();
      int leader = members[begin];
      for (int i = begin;
          i < members.length && hashes[members[i]] >> 29 == hashes[leader] >> 29;
          i++) {
        int row = members[i];
        if (Arrays.equals(
            values, row * width, (row + 1) * width, values, leader * width, (leader + 1) * width)) {
          members[i] = members[end];
          members[end++] = row;
          groups[row] = group;
        }
      }
      found.add(end);
    }
    ends = found.build().toArray();
  }

  private static long hash(double[] values, int begin, int width) {
    long hash = 0;
    for (int i = begin; i < begin + width; i++) {
      long bits = hash ^ Double.doubleToLongBits(values[i]);
      hash = (bits ^ (bits >>> 32)) * 0x9e3779b97f4a7c15L;
    }
    return hash;
  }

  int count() {
    return ends.length;
  }

  int groupOf(int row) {
    return groups[row];
  }

  int[] members(int group) {
    return Arrays.copyOfRange(members, group == 0 ? 0 : ends[group - 1], ends[group]);
  }

  int anyMember(int group) {
    return members[ends[group] - 1];
  }

  /** Returns the groups of several rows. */
  int[] repeated() {
    return Indices.where(
        ends.length, group -> ends[group] - (group == 0 ? 0 : ends[group - 1]) > 1);
  }
}
