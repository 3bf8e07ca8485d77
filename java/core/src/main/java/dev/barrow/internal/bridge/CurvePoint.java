package dev.barrow.internal.bridge;

import dev.barrow.presets.cpu.CpuNative;
import java.util.ArrayList;
import java.util.List;

/** A point of the trimming curve. Minus its length to the power p is a slope of the curve there. */
public record CurvePoint(double eps, double cost, double length) {
  /** Returns exact points from the measure's ε down to 0, by rising length. */
  public static List<CurvePoint> trace(Caller caller, Measure measure, RowPair pair) {
    double[] fields = new double[CpuNative.kCurveFields * CpuNative.kMostCurvePoints];
    int[] count = new int[1];
    NativeCall.run(
        caller,
        10 * pair.work(),
        (cpu, control, scratch, message) ->
            CpuNative.traceCurve(
                cpu, control, measure.fields(), pair.fields(scratch), fields, count, message));
    List<CurvePoint> points = new ArrayList<>();
    for (int at = 0; at < count[0] * CpuNative.kCurveFields; at += CpuNative.kCurveFields) {
      points.add(
          new CurvePoint(
              fields[at + CpuNative.kCurveEps],
              fields[at + CpuNative.kCurveCost],
              fields[at + CpuNative.kCurveLength]));
    }
    return points;
  }
}
