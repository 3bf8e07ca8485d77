// Seeded Monte Carlo means that do not depend on the threads.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include "runtime/context.h"
#include "runtime/hash.h"
#include "smooth/kernels.h"

namespace barrow {

class Draws {
 public:
  Draws(uint64_t seed, uint64_t stream) : key_(scramble(scramble(seed) + stream)) {}

  double uniform() { return unitOf(scramble(key_ += kHashStep)); }

  void fillNormal(std::span<double> values) {
    for (double& value : values) {
      if (left_ == 0) {
        for (double& each : normals_) each = uniform();
        makeNormal(normals_.data());
        left_ = kNormalsAtOnce;
      }
      value = normals_[--left_];
    }
  }

 private:
  uint64_t key_;
  std::array<double, kNormalsAtOnce> normals_{};
  int left_ = 0;
};

// Picks indices in proportion to their weights.
class Picker {
 public:
  void add(double weight) { ends_.push_back(total() + weight); }
  double total() const { return ends_.empty() ? 0 : ends_.back(); }

  size_t at(double share) const {
    return std::upper_bound(ends_.begin(), ends_.end() - 1, share * total()) - ends_.begin();
  }

 private:
  std::vector<double> ends_;
};

// A mean with a margin of four standard errors, which fails about once in 30,000 times.
struct Estimate {
  double mean;
  double margin;
};

constexpr int kDrawsAtOnce = 32;

// Where each draw visits every point, large problems get fewer.
inline int drawsFor(double visits, size_t points) {
  return static_cast<int>(std::clamp(visits / static_cast<double>(points), 512.0, 16384.0));
}

// makeTerms(draws, terms) gets kDrawsAtOnce shares in `terms`, and replaces each by its term. The
// shares are stratified over [0, 1), which the margin takes no credit for.
template <class MakeTerms>
Estimate estimateMean(const Context& context, uint64_t seed, int count, double nanosEach,
                      const MakeTerms& makeTerms) {
  std::vector<double> terms(roundUp(count, kDrawsAtOnce));
  const auto size = static_cast<double>(terms.size());
  context.parallelFor(
      std::ssize(terms) / kDrawsAtOnce, nanosEach * kDrawsAtOnce, [&](int64_t begin, int64_t end) {
        for (int64_t stream = begin; stream < end; ++stream) {
          context.checkCancelled();
          Draws draws(seed, stream);
          for (int64_t i = stream * kDrawsAtOnce; i < (stream + 1) * kDrawsAtOnce; ++i) {
            terms[i] = (static_cast<double>(i) + draws.uniform()) / size;
          }
          makeTerms(draws, std::span(terms).subspan(stream * kDrawsAtOnce, kDrawsAtOnce));
        }
      });
  const double mean = std::accumulate(terms.begin(), terms.end(), 0.0) / size;
  double squares = 0;
  for (const double term : terms) squares += (term - mean) * (term - mean);
  return {mean, 4 * std::sqrt(squares / (size - 1) / size)};
}

}  // namespace barrow
