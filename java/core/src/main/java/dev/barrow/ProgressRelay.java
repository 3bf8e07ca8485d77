package dev.barrow;

/** A prepared reference keeps its listener. This one lets each of its calls report elsewhere. */
final class ProgressRelay implements ProgressListener {
  private ProgressListener target = NONE;

  void sendTo(ProgressListener listener) {
    target = listener;
  }

  @Override
  public void advancedTo(double fraction) {
    target.advancedTo(fraction);
  }
}
