package dev.barrow.internal.curve;

/** A point of the trimming curve. Minus its length to the power p is a slope of the curve there. */
public record CurvePoint(double eps, double cost, double length) {}
