package dev.barrow.table;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.sql.Array;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns rows of Java objects into columns. */
final class ObjectRows {
  /** Looking a record's components up takes far longer than reading them. */
  private static final ClassValue<List<Method>> ACCESSORS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          List<Method> accessors =
              Arrays.stream(type.getRecordComponents()).map(RecordComponent::getAccessor).toList();
          accessors.forEach(Method::trySetAccessible);
          return accessors;
        }
      };

  private ObjectRows() {}

  static List<Column> columnsOf(ResultSet rows) throws SQLException {
    ResultSetMetaData about = rows.getMetaData();
    List<ObjectCells> columns = new ArrayList<>();
    for (int number = 1; number <= about.getColumnCount(); number++) {
      columns.add(new ObjectCells(about.getColumnLabel(number)));
    }
    while (rows.next()) {
      for (int place = 0; place < columns.size(); place++) {
        Object value = rows.getObject(place + 1);
        // These two are valid only while the cursor is on their row.
        if (value instanceof Array array) {
          value = array.getArray();
        } else if (value instanceof Clob text) {
          value = text.getSubString(1, Math.toIntExact(text.length()));
        }
        columns.get(place).add(value);
      }
    }
    return columns.stream().map(ObjectCells::toColumn).toList();
  }

  static List<Column> columnsOfRecords(Collection<? extends Record> records) {
    List<? extends Class<?>> types = records.stream().map(Record::getClass).distinct().toList();
    if (types.size() != 1) {
      throw new IllegalArgumentException(
          types.isEmpty()
              ? "there are no records"
              : "the records are of several classes: " + types);
    }
    List<Column> columns = new ArrayList<>();
    for (Method accessor : ACCESSORS.get(types.get(0))) {
      ObjectCells cells = new ObjectCells(accessor.getName());
      records.forEach(record -> cells.add(valueOf(accessor, record)));
      columns.add(cells.toColumn());
    }
    return columns;
  }

  static Map<String, @Nullable Object> mapOf(Record record) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    ACCESSORS
        .get(record.getClass())
        .forEach(accessor -> values.put(accessor.getName(), valueOf(accessor, record)));
    return values;
  }

  private static @Nullable Object valueOf(Method accessor, Record record) {
    try {
      return accessor.invoke(record);
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException(
          record.getClass() + " cannot be read; make it public, or open its package", e);
    } catch (InvocationTargetException e) {
      throw new IllegalArgumentException(accessor + " threw " + e.getCause(), e);
    }
  }

  static List<Column> columnsOfMaps(
      Collection<? extends Map<String, ? extends @Nullable Object>> rows) {
    Map<String, ObjectCells> columns = new LinkedHashMap<>();
    rows.forEach(
        row -> row.keySet().forEach(key -> columns.computeIfAbsent(key, ObjectCells::new)));
    rows.forEach(row -> columns.forEach((key, cells) -> cells.add(row.get(key))));
    return columns.values().stream().map(ObjectCells::toColumn).toList();
  }
}
