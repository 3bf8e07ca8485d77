package dev.barrow.internal.bridge;

/** Opens a {@link Facade}. A method of that class would be inherited into the public API. */
public final class Inside {
  private Inside() {}

  public static <T> T of(Facade<T> facade) {
    return facade.inside;
  }
}
