package dev.barrow.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds the durations in an Arrow schema, which is a FlatBuffers message in base 64. The numbers
 * are those of Arrow's Message.fbs and Schema.fbs.
 */
final class ArrowSchema {
  private static final int MESSAGE_HEADER = 2;
  private static final int SCHEMA_FIELDS = 1;
  private static final int FIELD_NAME = 0;
  private static final int FIELD_TYPE_TAG = 2;
  private static final int FIELD_TYPE = 3;
  private static final int DURATION_TAG = 18;
  private static final int DURATION_UNIT = 0;
  private static final int DEFAULT_UNIT = 1;
  private static final long[] TICKS_PER_SECOND = {1, 1_000, 1_000_000, 1_000_000_000};

  private final ByteBuffer message;

  private ArrowSchema(ByteBuffer message) {
    this.message = message;
  }

  /** Returns the ticks per second of each column of durations. */
  static Map<String, Long> durationsOf(String encoded) {
    ArrowSchema schema =
        new ArrowSchema(
            ByteBuffer.wrap(Base64.getDecoder().decode(encoded)).order(ByteOrder.LITTLE_ENDIAN));
    try {
      return schema.durations();
    } catch (IndexOutOfBoundsException _) {
      throw new IllegalArgumentException("its Arrow schema is damaged");
    }
  }

  private Map<String, Long> durations() {
    // The message follows its length, which since Arrow 0.15 follows a marker.
    int root = follow(message.getInt(0) == -1 ? 8 : 4);
    int fields = follow(slot(follow(slot(root, MESSAGE_HEADER)), SCHEMA_FIELDS));
    Map<String, Long> durations = new HashMap<>();
    for (int i = 0; i < message.getInt(fields); i++) {
      int field = follow(fields + Integer.BYTES * (i + 1));
      int tag = slot(field, FIELD_TYPE_TAG);
      if (tag >= 0 && message.get(tag) == DURATION_TAG) {
        int unit = slot(follow(slot(field, FIELD_TYPE)), DURATION_UNIT);
        int name = follow(slot(field, FIELD_NAME));
        durations.put(
            UTF_8.decode(message.slice(name + Integer.BYTES, message.getInt(name))).toString(),
            TICKS_PER_SECOND[unit < 0 ? DEFAULT_UNIT : message.getShort(unit)]);
      }
    }
    return durations;
  }

  private int follow(int offsetPlace) {
    return offsetPlace + message.getInt(offsetPlace);
  }

  /** Returns the place of a table's field, or -1 if it has its default. */
  private int slot(int table, int field) {
    int slots = table - message.getInt(table);
    int entry = Short.BYTES * (2 + field);
    int offset = entry < message.getChar(slots) ? message.getChar(slots + entry) : 0;
    return offset == 0 ? -1 : table + offset;
  }
}
