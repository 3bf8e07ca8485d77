package dev.barrow.table;

import dev.barrow.internal.ByteReader;
import dev.barrow.internal.ByteWriter;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a table knows of where it came from. */
record Origin(
    boolean hasNames,
    Set<String> index,
    @Nullable String source,
    List<String> sourceNames,
    Lines lines,
    List<String> notes)
    implements Serializable {
  static final Origin NONE = new Origin(true, Set.of(), null, List.of(), Lines.NONE, List.of());

  void writeTo(ByteWriter out) {
    out.flag(hasNames)
        .texts(index.stream().sorted().toList())
        .optional(source, out::text)
        .texts(sourceNames);
    lines.writeTo(out);
    out.texts(notes);
  }

  static Origin read(ByteReader in) {
    return new Origin(
        in.flag(),
        Set.copyOf(in.texts()),
        in.optional(in::text),
        in.texts(),
        Lines.read(in),
        in.texts());
  }

  Origin withoutNames() {
    return new Origin(false, index, source, sourceNames, lines, notes);
  }

  Origin withIndex(Set<String> index) {
    return new Origin(hasNames, index, source, sourceNames, lines, notes);
  }

  Origin withSource(String source) {
    return new Origin(hasNames, index, source, sourceNames, lines, notes);
  }

  Origin withSourceNames(List<String> sourceNames) {
    return new Origin(hasNames, index, source, sourceNames, lines, notes);
  }

  Origin withLines(Lines lines) {
    return new Origin(hasNames, index, source, sourceNames, lines, notes);
  }

  Origin withNote(String note) {
    return new Origin(
        hasNames,
        index,
        source,
        sourceNames,
        lines,
        Stream.concat(notes.stream(), Stream.of(note)).toList());
  }
}
