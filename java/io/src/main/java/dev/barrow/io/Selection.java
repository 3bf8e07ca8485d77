package dev.barrow.io;

import dev.barrow.table.Column;
import dev.barrow.table.Names;
import dev.barrow.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which of a file's columns are read, and the part that each plays in the table. */
final class Selection {
  /** A column to read, by its place in the file. */
  record Wanted(int place, String name, boolean isVerbatim) {}

  private final Reading reading;
  private final List<String> names;
  private final boolean isNamed;
  private final List<Wanted> wanted = new ArrayList<>();
  private final int width;
  private final List<Integer> weights;
  private final List<Integer> groups;

  Selection(List<String> names, boolean isNamed, Reading reading) {
    this.reading = reading;
    this.names = names;
    this.isNamed = isNamed;
    ReadOptions options = reading.options();
    weights = find(Stream.ofNullable(options.weights).toList());
    groups = find(Stream.ofNullable(options.groups).toList());
    List<Integer> excluded = find(options.excluded);
    List<Integer> categories = find(options.categories);
    List<Integer> asked = find(options.columns);
    List<Integer> chosen =
        asked.isEmpty()
            ? IntStream.range(0, names.size())
                .boxed()
                .filter(place -> !weights.contains(place) && !groups.contains(place))
                .toList()
            : asked;
    for (int place : chosen) {
      if (!excluded.contains(place)) {
        wanted.add(new Wanted(place, names.get(place), categories.contains(place)));
      }
    }
    width = wanted.size();
    if (width == 0) {
      throw reading.refusal("no column is left to read among " + Names.brief(names));
    }
    weights.forEach(place -> wanted.add(new Wanted(place, names.get(place), false)));
    groups.forEach(place -> wanted.add(new Wanted(place, names.get(place), true)));
  }

  static List<String> numbered(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(String::valueOf).toList();
  }

  private List<Integer> find(List<String> asked) {
    List<Integer> places = new ArrayList<>();
    for (String name : asked) {
      int place;
      try {
        place = Names.find(names, name).orElse(-1);
      } catch (IllegalArgumentException e) {
        throw reading.refusal(String.valueOf(e.getMessage()));
      }
      if (place >= 0) {
        places.add(place);
      } else if (!reading.options().allowsAbsent) {
        throw reading.refusal(absence(name));
      }
    }
    return places;
  }

  private String absence(String name) {
    return "there is no column '" + Names.printable(name) + "' among " + Names.brief(names);
  }

  /** Returns the table's columns, and then its weights and groups if it has them. */
  List<Wanted> wanted() {
    return wanted;
  }

  /** Returns how many of the {@link #wanted} are the table's own columns. */
  int width() {
    return width;
  }

  String label(int place) {
    return Names.label(names.get(place), place, isNamed);
  }

  /** Makes the table of what was read for each of the {@link #wanted}. Null is left out. */
  Table tableOf(@Nullable Column[] read) {
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      if (read[i] != null) {
        columns.add(read[i]);
      }
    }
    if (columns.isEmpty()) {
      throw reading.refusal("no column that can be read holds a value");
    }
    Table table = Table.of(columns).withSource(reading.file()).withSourceNames(names);
    return isNamed ? table : table.withoutNames();
  }

  /** Adds the weights and groups. A bad weight is named by its line if the table has lines. */
  Table withRoles(Table table, @Nullable Column[] read) {
    Table whole = table;
    if (!groups.isEmpty()) {
      whole = whole.withGroups(required(read, wanted.size() - 1).asCategories());
    }
    try {
      return weights.isEmpty() ? whole : whole.withWeights(required(read, width));
    } catch (IllegalArgumentException e) {
      throw reading.refusal(String.valueOf(e.getMessage()).replace(reading.file() + ": ", ""));
    }
  }

  private Column required(@Nullable Column[] read, int i) {
    Column column = read[i];
    if (column == null) {
      throw reading.refusal(label(wanted.get(i).place()) + " is nested, and cannot be read");
    }
    return column;
  }
}
