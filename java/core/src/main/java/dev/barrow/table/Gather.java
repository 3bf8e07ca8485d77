package dev.barrow.table;

/** Copies chosen rows of an array. */
final class Gather {
  private Gather() {}

  static double[] of(double[] values, int[] rows) {
    double[] chosen = new double[rows.length];
    for (int i = 0; i < rows.length; i++) {
      chosen[i] = values[rows[i]];
    }
    return chosen;
  }

  static int[] of(int[] values, int[] rows) {
    int[] chosen = new int[rows.length];
    for (int i = 0; i < rows.length; i++) {
      chosen[i] = values[rows[i]];
    }
    return chosen;
  }

  static long[] of(long[] values, int[] rows) {
    long[] chosen = new long[rows.length];
    for (int i = 0; i < rows.length; i++) {
      chosen[i] = values[rows[i]];
    }
    return chosen;
  }

  static float[] of(float[] values, int width, int[] rows) {
    return copy(values, width, rows, new float[Math.multiplyExact(rows.length, width)]);
  }

  static double[] of(double[] values, int width, int[] rows) {
    return copy(values, width, rows, new double[Math.multiplyExact(rows.length, width)]);
  }

  @SuppressWarnings("SuspiciousSystemArraycopy")
  private static <A> A copy(A values, int width, int[] rows, A chosen) {
    for (int i = 0; i < rows.length; i++) {
      System.arraycopy(values, Math.multiplyExact(rows[i], width), chosen, i * width, width);
    }
    return chosen;
  }
}
