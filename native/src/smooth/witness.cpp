#include "smooth/witness.h"

#include "runtime/probes.h"

namespace barrow {
namespace {

// Adam's stochastic ascent on the cones' tips and heights.
class Fit {
  static constexpr int kParts = 4;
  static constexpr int kDrawsPerPart = 32;

 public:
  // The tips start near the middle of the data, where together they act as one cone.
  Fit(const PairDraws& pairs, int tips, double sign, uint64_t seed)
      : pairs_(pairs), cones_(pairs.dimension(), tips, sign, 0.1), seed_(seed) {
    const size_t dimension = pairs.dimension();
    std::vector<double>& parameters = cones_.parameters();
    std::vector<double> ends(2 * dimension * tips);
    Draws draws(seed, 0);
    for (int tip = 0; tip < tips; ++tip) {
      pairs.draw(draws, draws.uniform(), {&ends[2 * dimension * tip], 2 * dimension});
    }
    std::vector<double> centre(dimension);
    for (size_t axis = 0; axis < dimension; ++axis) {
      const auto at = [&](int tip) {
        return ends[(2 * tip + (sign > 0 ? 1 : 0)) * dimension + axis];
      };
      centre[axis] = medianOfFew(at);
      for (int tip = 0; tip < tips; ++tip)
        parameters[axis * tips + tip] = (centre[axis] + at(tip)) / 2;
    }
    spread_ =
        medianOfFew([&](int tip) {
          return distanceBetween(&ends[2 * tip * dimension], centre.data(), pairs.dimension());
        }) /
        std::sqrt(dimension);
    mean_.resize(parameters.size());
    square_.resize(parameters.size());
  }

  // Returns the mean objective over the last half of the steps.
  double climb(const Context& context, int steps, double firstRate, double lastRate) {
    double total = 0;
    for (int step = 0; step < steps; ++step) {
      context.checkCancelled();
      const double objective =
          takeStep(context, spread_ * (firstRate + (lastRate - firstRate) * step / steps));
      total += 2 * step >= steps ? objective : 0;
    }
    return 2 * total / steps;
  }

  const Cones& cones() const { return cones_; }

 private:
  double takeStep(const Context& context, double rate) {
    std::vector<double>& parameters = cones_.parameters();
    std::array<std::vector<double>, kParts> gradients;
    std::array<double, kParts> objectives{};
    ++steps_;
    const double nanosEach = kDrawsPerPart * cones_.count() * (15.0 + 2 * pairs_.dimension());
    context.parallelFor(kParts, nanosEach, [&](int64_t begin, int64_t end) {
      Cones::Scratch scratch(cones_);
      std::vector<double> ends(size_t{2} * pairs_.dimension());
      for (int64_t part = begin; part < end; ++part) {
        Draws draws(seed_, steps_ * kParts + part);
        gradients[part].resize(parameters.size());
        for (int i = 0; i < kDrawsPerPart; ++i) {
          double weight = pairs_.draw(draws, draws.uniform(), ends);
          for (const double* point : {ends.data(), &ends[pairs_.dimension()]}) {
            objectives[part] += weight * cones_.value(point, scratch);
            cones_.addParameterGradient(point, scratch, weight, gradients[part].data());
            weight = -weight;
          }
        }
      }
    });
    const double meanShare = std::max(0.1, 1.0 / steps_);
    const double squareShare = std::max(0.01, 1.0 / steps_);
    for (size_t i = 0; i < parameters.size(); ++i) {
      double slope = 0;
      for (const auto& part : gradients) slope += part[i];
      mean_[i] += meanShare * (slope - mean_[i]);
      square_[i] += squareShare * (slope * slope - square_[i]);
      parameters[i] += rate * mean_[i] / std::sqrt(square_[i] + 1e-300);
    }
    return std::accumulate(objectives.begin(), objectives.end(), 0.0) / (kParts * kDrawsPerPart);
  }

  const PairDraws& pairs_;
  Cones cones_;
  uint64_t seed_;
  double spread_ = 1;
  int64_t steps_ = 0;
  std::vector<double> mean_;
  std::vector<double> square_;
};

}  // namespace

PairDraws::PairDraws(const SignedMeasure& measure, const std::vector<Move>& moves)
    : measure_(measure), moves_(moves) {
  for (const Gaussian& each : measure.mixture) components_.add(each.weight);
  for (int row = 0; !measure.mixture.empty() && row < measure.size; ++row)
    picker_.add(measure.weights[row]);
  // Drawing moves by their cost keeps every term within the total cost, however far a point lies.
  for (const Move& move : moves) {
    picker_.add(move.mass * distanceBetween(measure.point(move.from), measure.point(move.to),
                                            measure.dimension));
  }
}

double PairDraws::draw(Draws& draws, double share, std::span<double> ends) const {
  const int dimension = measure_.dimension;
  const size_t picked = picker_.at(share);
  const double* from =
      measure_.point(moves_.empty() ? static_cast<int>(picked) : moves_[picked].from);
  const std::span<double> first = ends.first(dimension);
  const std::span<double> second = ends.subspan(dimension);
  if (moves_.empty()) {
    draws.fillNormal(first);
    std::fill(second.begin(), second.end(), 0);
    measure_.mixture[components_.at(draws.uniform())].addDraw(first.data(), second.data());
  } else {
    std::copy_n(measure_.point(moves_[picked].to), dimension, second.begin());
  }
  const double length = distanceBetween(from, second.data(), dimension);
  draws.fillNormal(first);
  for (int axis = 0; axis < dimension; ++axis) {
    second[axis] += first[axis];
    first[axis] += from[axis];
  }
  return moves_.empty() ? 1 : length > 0 ? picker_.total() / length : 0;
}

// Cones that open upwards suit a first sample that is the wider one, so both signs get a trial.
Cones fitWitness(const Context& context, const PairDraws& pairs, uint64_t seed) {
  const int tips = std::clamp(4096 / pairs.dimension(), 16, 128);
  Fit upwards(pairs, tips, 1, seed);
  Fit downwards(pairs, tips, -1, seed);
  Fit& better = upwards.climb(context, 60, 0.1, 0.1) >= downwards.climb(context, 60, 0.1, 0.1)
                    ? upwards
                    : downwards;
  better.climb(context, 800, 0.1, 0);
  return better.cones();
}

double witnessBound(const Context& context, const PairDraws& pairs, const Cones& witness,
                    uint64_t seed) {
  const double nanosEach = witness.count() * (15.0 + pairs.dimension());
  const auto count = static_cast<int>(std::clamp(6e8 / nanosEach, 2048.0, 262144.0));
  const Estimate estimate = estimateMean(context, seed, count, nanosEach, [&] {
    return [&, scratch = Cones::Scratch(witness),
            ends = std::vector<double>(size_t{2} * pairs.dimension())](Draws& draws,
                                                                       double share) mutable {
      const double weight = pairs.draw(draws, share, ends);
      const double first = witness.value(ends.data(), scratch);
      const double second = witness.value(&ends[pairs.dimension()], scratch);
      // Rounding in large values must not pass for a difference.
      return weight * (first - second - 1e-15 * (std::abs(first) + std::abs(second)));
    };
  });
  return estimate.mean - estimate.margin - 2 * std::abs(estimate.mean) / count;
}

}  // namespace barrow
