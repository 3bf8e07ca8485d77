package dev.barrow.drift;

import dev.barrow.drift.DividedTable.Part;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** The work on one side's parts, which runs where they lie. */
record PartReader(SampledPair pair, List<JunkRule> rules, int side) implements Serializable {
  private MarkedPart marked(Part part) {
    return new MarkedPart(pair.on(part.device()), rules, side, part.rows());
  }

  Tally tally(Part part) {
    return new Tally(pair.on(part.device()), marked(part), rules.size());
  }

  /** Returns the keys of a random share of the rows that are not set aside. */
  long[] keys(Part part, double share) {
    MarkedPart marked = marked(part);
    long first = pair.on(part.device()).options().run().fork(-3).seed() + part.firstRow();
    int[] rows =
        Arrays.stream(marked.rest())
            .filter(row -> share == 1 || new SplittableRandom(first + row).nextDouble() < share)
            .toArray();
    return RowKeys.of(marked.columns(), rows);
  }

  /** Returns each row's sentences, given those of some rules by their index. */
  List<List<String>> reasons(Part part, Map<Integer, String> sentences) {
    MarkedPart marked = marked(part);
    List<List<String>> reasons = new ArrayList<>(Collections.nCopies(marked.size(), List.of()));
    sentences.forEach((rule, sentence) -> {
      for (int row : marked.junk(rule)) {
        reasons.set(row, Stream.concat(reasons.get(row).stream(), Stream.of(sentence)).toList());
      }
    });
    return reasons;
  }
}
