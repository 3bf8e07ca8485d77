#include "exact/masses.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace barrow {
namespace {

constexpr int64_t kLargestWholeTotal = int64_t{1} << 48;

// The sum of the weights if they are whole numbers, the row count if they are equal, and else 0.
struct WholeTotal {
  int64_t total = 0;
  bool uniform = false;
};

WholeTotal wholeTotal(const Sample& sample) {
  const double* end = sample.weights + (sample.weights == nullptr ? 0 : sample.rows);
  if (std::adjacent_find(sample.weights, end, std::not_equal_to()) == end) {
    return {sample.rows, true};
  }
  double total = 0;
  for (const double* weight = sample.weights; weight != end; ++weight) {
    total += *weight;
    if (*weight != std::floor(*weight) || total > kLargestWholeTotal) return {};
  }
  return {static_cast<int64_t>(total), false};
}

// 1 - ε, as a fraction where ε is within rounding of a whole number of rows or of a short decimal.
struct Kept {
  long double value = 1;
  int64_t numerator = 0;
  int64_t denominator = 0;

  Mass of(Mass mass) const {
    if (denominator != 0 && mass % denominator == 0) return mass / denominator * numerator;
    return std::min(mass, static_cast<Mass>(static_cast<long double>(mass) * value));
  }
};

Kept keptShare(double eps, const Sides<WholeTotal>& wholes) {
  const double tolerance = std::min(0x1p-52, 1e-9 * std::min(eps, 1 - eps));
  for (const int64_t denominator : {wholes[0].total, wholes[1].total, int64_t{1000000}}) {
    if (denominator == 0) continue;
    const long double parts = eps * static_cast<long double>(denominator);
    const int64_t trimmed = std::llround(parts);
    if (std::abs(parts - trimmed) > tolerance * static_cast<double>(denominator)) continue;
    const int64_t common = std::gcd(trimmed, denominator);
    return {1 - static_cast<long double>(trimmed) / denominator, (denominator - trimmed) / common,
            denominator / common};
  }
  return {1.0L - eps};
}

Totals totalsFor(const Sides<WholeTotal>& wholes, const Trimming& trimming) {
  const Sides<Kept> kept = {keptShare(trimming.share[0], wholes),
                            keptShare(trimming.symmetric ? 0 : trimming.share[1], wholes)};
  constexpr Mass kLimit = Mass{1} << 120;
  Totals totals;
  totals.one = 1;
  bool exact = true;
  for (const int64_t divisor :
       {wholes[0].total, wholes[1].total, kept[0].denominator, kept[1].denominator}) {
    const bool fits = divisor != 0 && toDouble(totals.one) * static_cast<double>(divisor) < 0x1p120;
    if (fits) totals.one *= divisor;
    exact = exact && fits;
  }
  totals.one <<= std::max(0, 118 - std::ilogb(toDouble(totals.one)));
  while (totals.one <= kLimit / 2) totals.one *= 2;
  totals.capacity = {kept[1].of(totals.one),
                     trimming.symmetric ? totals.one : kept[0].of(totals.one)};
  totals.moved = std::min(kept[0].of(totals.capacity[0]), totals.capacity[1]);
  if (!exact)
    totals.dust =
        std::min(std::max(totals.capacity[0], totals.capacity[1]) >> 48, totals.moved >> 30);
  return totals;
}

std::vector<Mass> shareOut(Mass total, const Sample& sample, WholeTotal whole) {
  std::vector<Mass> shares(sample.rows);
  if (whole.total != 0) {
    const Mass unit = total / whole.total;
    for (int row = 0; row < sample.rows; ++row) {
      shares[row] = whole.uniform ? unit : unit * static_cast<int64_t>(sample.weights[row]);
    }
  } else {
    const long double sum = std::accumulate(sample.weights, sample.weights + sample.rows, 0.0L);
    const long double unit = static_cast<long double>(total) / sum;
    for (int row = 0; row < sample.rows; ++row) {
      shares[row] = static_cast<Mass>(unit * sample.weights[row]);
    }
  }
  // The rounding goes where it is the smallest part of a share.
  const Mass left = total - std::accumulate(shares.begin(), shares.end(), Mass{0});
  if (left != 0) *std::max_element(shares.begin(), shares.end()) += left;
  return shares;
}

}  // namespace

Totals exactTotals(const Sides<Sample>& samples, const Trimming& trimming) {
  return totalsFor({wholeTotal(samples[0]), wholeTotal(samples[1])}, trimming);
}

Masses exactMasses(const Sides<Sample>& samples, const Trimming& trimming) {
  const Sides<WholeTotal> wholes = {wholeTotal(samples[0]), wholeTotal(samples[1])};
  Masses masses{totalsFor(wholes, trimming), {}};
  for (int side = 0; side < 2; ++side) {
    masses.capacities[side] = shareOut(masses.totals.capacity[side], samples[side], wholes[side]);
  }
  return masses;
}

}  // namespace barrow
