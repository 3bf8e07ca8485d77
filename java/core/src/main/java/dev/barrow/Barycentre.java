package dev.barrow;

import java.util.List;

/** The barycentre that {@link RobustBarycentre#solve} found. Samples count from 0. */
public final class Barycentre {
  private final Sample rows;
  private final double[] mean;
  private final double[] distances;
  private final double cost;
  private final List<JunkRows> junk;
  private final int iterations;

  Barycentre(
      Sample rows,
      double[] mean,
      double[] distances,
      double cost,
      List<JunkRows> junk,
      int iterations) {
    this.rows = rows;
    this.mean = mean;
    this.distances = distances;
    this.cost = cost;
    this.junk = List.copyOf(junk);
    this.iterations = iterations;
  }

  /**
   * Gives the barycentre itself.
   *
   * @return rows of equal mass, in the data's units
   */
  public Sample rows() {
    return rows;
  }

  /**
   * Gives the barycentre's mean, which is the weighted mean of the clean samples' means.
   *
   * @return a copy of each column's mean, in the data's units
   */
  public double[] mean() {
    return mean.clone();
  }

  /**
   * Measures how far each sample lies from the barycentre.
   *
   * @return a copy of the exact distances of order 2 to each sample's clean rows. They are in
   *     standard deviations, or in the data's units if the columns were not scaled.
   */
  public double[] distances() {
    return distances.clone();
  }

  /**
   * Gives the value that was minimised.
   *
   * @return the weighted mean of the squared {@link #distances}
   */
  public double cost() {
    return cost;
  }

  /**
   * Says what was left out.
   *
   * @return the junk of each sample, in the samples' order
   */
  public List<JunkRows> junk() {
    return junk;
  }

  /**
   * Counts the work.
   *
   * @return how often the rows were moved, which is at least 1
   */
  public int iterations() {
    return iterations;
  }

  @Override
  public String toString() {
    return "Barycentre[" + rows.size() + " rows, cost=" + cost + "]";
  }
}
