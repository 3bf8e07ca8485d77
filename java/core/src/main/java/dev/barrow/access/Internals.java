package dev.barrow.access;

import dev.barrow.Device;
import dev.barrow.ProgressListener;
import dev.barrow.Sample;
import dev.barrow.SamplePair;
import dev.barrow.SmoothWasserstein;
import dev.barrow.internal.Run;
import dev.barrow.internal.bridge.HeldRows;
import dev.barrow.internal.bridge.OpenDevice;
import dev.barrow.internal.bridge.Progress;
import dev.barrow.internal.bridge.RowPair;
import dev.barrow.internal.smooth.SmoothSetup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Converts between the public types and their workings, for the packages above {@code dev.barrow}.
 * Java has no friend packages, so it reaches their package-private members through handles.
 */
public final class Internals {
  private static final MethodHandle ROWS = reader(Sample.class, "rows", HeldRows.class);
  private static final MethodHandle OPEN = reader(Device.class, "opened", OpenDevice.class);
  private static final MethodHandle SETUP =
      reader(SmoothWasserstein.class, "setup", SmoothSetup.class);
  private static final MethodHandle NEW_SAMPLE = wrapper(Sample.class, HeldRows.class);
  private static final MethodHandle NEW_DEVICE = wrapper(Device.class, OpenDevice.class);

  private Internals() {}

  /** Makes the internal layers throw the public exceptions, even before there is any sample. */
  public static void installExceptions() {
    try {
      MethodHandles.lookup().ensureInitialized(Sample.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  public static HeldRows rowsOf(Sample sample) {
    return (HeldRows) call(ROWS, sample);
  }

  public static RowPair rowsOf(SamplePair pair) {
    return new RowPair(rowsOf(pair.first()), rowsOf(pair.second()));
  }

  public static Sample sampleOf(HeldRows rows) {
    return (Sample) call(NEW_SAMPLE, rows);
  }

  public static SamplePair samplesOf(RowPair pair) {
    return new SamplePair(sampleOf(pair.first()), sampleOf(pair.second()));
  }

  public static OpenDevice opened(Device device) {
    return (OpenDevice) call(OPEN, device);
  }

  /** Returns a run with no listener and the seed 0. */
  public static Run runOn(Device device) {
    return new Run(opened(device), Progress.NONE, 0);
  }

  /** Closing the result does nothing. */
  public static Device deviceOf(Run run) {
    return (Device) call(NEW_DEVICE, run.device());
  }

  public static ProgressListener listenerOf(Run run) {
    return run.progress()::advancedTo;
  }

  public static SmoothSetup setupOf(SmoothWasserstein smooth) {
    return (SmoothSetup) call(SETUP, smooth);
  }

  private static MethodHandle reader(Class<?> owner, String name, Class<?> result) {
    try {
      return erased(inside(owner).findVirtual(owner, name, MethodType.methodType(result)));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static MethodHandle wrapper(Class<?> owner, Class<?> workings) {
    try {
      return erased(
          inside(owner).findConstructor(owner, MethodType.methodType(void.class, workings)));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static MethodHandles.Lookup inside(Class<?> owner) throws IllegalAccessException {
    return MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
  }

  private static MethodHandle erased(MethodHandle handle) {
    return handle.asType(MethodType.genericMethodType(1));
  }

  private static Object call(MethodHandle handle, Object argument) {
    try {
      return (Object) handle.invokeExact(argument);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }
}
