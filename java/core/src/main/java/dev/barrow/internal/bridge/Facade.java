package dev.barrow.internal.bridge;

/**
 * A public type whose workings only Barrow's own packages reach, through {@link Inside}.
 *
 * @param <T> the workings
 */
public abstract class Facade<T> {
  protected final T inside;

  protected Facade(T inside) {
    this.inside = inside;
  }
}
