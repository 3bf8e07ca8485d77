// Seeded Monte Carlo means that do not depend on the threads.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <span>
#include <vector>

#include "runtime/context.h"
#include "runtime/hash.h"

namespace barrow {

class Draws {
 public:
  Draws(uint64_t seed, uint64_t stream) : random_(scramble(scramble(seed) + stream)) {}

  double uniform() { return std::uniform_real_distribution()(random_); }

  void fillNormal(std::span<double> values) {
    for (double& value : values) value = normal_(random_);
  }

 private:
  std::mt19937_64 random_;
  std::normal_distribution<double> normal_;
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

// makeTerm() gives each task a function of (draws, share). The shares are stratified over [0, 1),
// which the margin takes no credit for.
template <class MakeTerm>
Estimate estimateMean(const Context& context, uint64_t seed, int count, double nanosEach,
                      const MakeTerm& makeTerm) {
  constexpr int kPerStream = 32;
  std::vector<double> terms(roundUp(count, kPerStream));
  const auto size = static_cast<double>(terms.size());
  context.parallelFor(
      std::ssize(terms) / kPerStream, nanosEach * kPerStream, [&](int64_t begin, int64_t end) {
        auto term = makeTerm();
        for (int64_t stream = begin; stream < end; ++stream) {
          Draws draws(seed, stream);
          for (int64_t i = stream * kPerStream; i < (stream + 1) * kPerStream; ++i) {
            context.checkCancelled();
            terms[i] = term(draws, (static_cast<double>(i) + draws.uniform()) / size);
          }
        }
      });
  const double mean = std::accumulate(terms.begin(), terms.end(), 0.0) / size;
  double squares = 0;
  for (const double term : terms) squares += (term - mean) * (term - mean);
  return {mean, 4 * std::sqrt(squares / (size - 1) / size)};
}

}  // namespace barrow
