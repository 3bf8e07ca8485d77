// Polynomials on [-1/2, 1/2], and where they change sign.
#pragma once

#include <array>
#include <cmath>
#include <vector>

namespace barrow {

constexpr int kTerms = 16;
using Polynomial = std::array<double, kTerms>;

inline double valueAt(const Polynomial& polynomial, double t) {
  double value = 0;
  for (int j = kTerms - 1; j >= 0; --j) value = value * t + polynomial[j];
  return value;
}

inline double integral(const Polynomial& polynomial, double from, double to) {
  Polynomial primitive{};
  for (int j = 0; j < kTerms; ++j) primitive[j] = polynomial[j] / (j + 1);
  return to * valueAt(primitive, to) - from * valueAt(primitive, from);
}

// The function has different signs at the ends. An area errs by the square of a root's error.
template <class Function>
double bisect(const Function& function, double low, double high) {
  const bool rises = function(low) < 0;
  for (int step = 0; step < 1100 && high - low > 1e-7 + 1e-15 * std::abs(low); ++step) {
    const double middle = (low + high) / 2;
    ((function(middle) < 0) == rises ? low : high) = middle;
  }
  return (low + high) / 2;
}

// The right ends of the pieces on which a polynomial keeps its sign. A bound on its curvature
// proves that a stretch has no root or is monotone, so close pairs of roots are not missed.
inline std::vector<double> piecesOf(const Polynomial& polynomial) {
  Polynomial derivative{};
  double curvature = 0;
  for (int j = 1; j < kTerms; ++j) {
    derivative[j - 1] = j * polynomial[j];
    curvature += j * (j - 1) * std::ldexp(std::abs(polynomial[j]), 2 - j);
  }
  const auto function = [&](double t) { return valueAt(polynomial, t); };
  std::vector<double> ends;
  const auto search = [&](const auto& self, double from, double to) -> void {
    const double half = (to - from) / 2;
    const double slope = std::abs(valueAt(derivative, from + half));
    if (std::abs(function(from + half)) >= half * (slope + curvature * half / 2)) return;
    if (slope >= curvature * half || half < 1e-4) {
      if ((function(from) < 0) != (function(to) < 0)) ends.push_back(bisect(function, from, to));
      return;
    }
    self(self, from, from + half);
    self(self, from + half, to);
  };
  search(search, -0.5, 0.5);
  ends.push_back(0.5);
  return ends;
}

}  // namespace barrow
