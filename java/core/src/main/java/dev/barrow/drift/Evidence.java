package dev.barrow.drift;

/** The logarithm of one test's own p-value. */
record Evidence(Family family, double logP) {}
