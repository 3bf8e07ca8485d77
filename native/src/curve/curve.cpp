// The flat API of the trimming curve.
#include "barrow/curve.h"

#include "exact/dense.h"
#include "exact/level.h"
#include "exact/scale_search.h"
#include "line/solver.h"

namespace barrow {
namespace {

// Chooses how much longer the next marginal move may be. Steps are short enough to spread the
// points over the trimming, and to measure a gap of lengths to within a fifth.
class Stepper {
 public:
  Stepper(double mostEps, double order) : wanted_(mostEps / 10), longestStep_(27 / order) {}

  // Lengths are scaled, so 1 is typical of a pair of rows.
  double next(double length, double lastDrop) {
    const double usual = std::log(length < 0.1 ? 2 : lastDrop > wanted_ / 8 ? 1.45 : 1.2);
    idle_ = lastDrop < wanted_ / 8 && step_ >= usual ? idle_ + 1 : 0;
    step_ = idle_ > 4
                ? 2 * step_
                : std::min(usual, step_ * std::clamp(wanted_ / (lastDrop + 1e-300), 0.3, 3.0));
    // A price far above every cost in use would drown their digits.
    step_ = std::min(step_, longestStep_);
    return length * std::exp(step_);
  }

 private:
  double wanted_;
  double longestStep_;
  double step_ = 0.02;
  int idle_ = 0;
};

class Tracer {
 public:
  Tracer(const Context& context, const Measure& measure, const Sides<Sample>& samples,
         double* points)
      : context_(context),
        measure_(measure),
        samples_(samples),
        totals_(exactTotals(samples, measure.trimming)),
        costs_(pointCosts(samples, Ground::of(measure))),
        points_(points) {
    costs_->rescale(firstScale(*costs_, samples));
  }

  int run(Reservation& memory) {
    if (isOnLine(samples_, measure_)) {
      const Sides<SortedSample> sorted = sortBoth(context_, samples_, false);
      LineSolver(samples_, measure_)
          .sweep(context_, {sorted[0].view(), sorted[1].view()}, costs_->ground(),
                 [&](PricedSolver& solver) { follow(solver); });
    } else {
      const Masses masses = exactMasses(samples_, measure_.trimming);
      const auto orderings = orderingsOf(context_, samples_);
      const Groups first = Groups::ofRepeats(orderings[0], masses.capacities[0]);
      const Groups second = Groups::ofRepeats(orderings[1], masses.capacities[1]);
      Problem problem{.costs = *costs_, .totals = totals_, .memory = memory, .searchesOften = true};
      Level level(context_.step(0, 0), problem, first.support(), second.support());
      follow(level);
    }
    if (count_ == 0 || points_[(count_ - 1) * kCurveFields + kCurveEps] > 0) {
      // The last moves are too long for this unit of length, so they get a solve of their own.
      const Measure plain{measure_.metric, measure_.order, {}};
      record(0, solveDense(context_, plain, kTunedSolver, samples_, *costs_, memory).value.cost,
             HUGE_VAL);
    }
    return count_;
  }

 private:
  void follow(PricedSolver& solver) {
    const Ground& ground = costs_->ground();
    const double most = measure_.trimming.share[0];
    Stepper stepper(most, ground.order);
    double eps = most;
    double drop = most / 10;
    double cost = HUGE_VAL;
    for (PricedPoint point = solver.start(); point.largestCost < kCostCeiling;) {
      if (point.largestCost > 0 && point.largestCost < 1 / kCostCeiling) {
        fail(kInvalidInput, "the curve's costs at order ", measure_.order,
             " span more than double precision");
      }
      if (count_ > 0) {
        const double now =
            point.trimmed <= totals_.dust ? 0 : toDouble(point.trimmed) / toDouble(totals_.one);
        drop = eps - now;
        eps = now;
      }
      const double length = std::pow(point.price, 1 / ground.order);
      if (drop > 0) cost = ground.unscale(point.cost);
      record(eps, cost, length * ground.scale);
      context_.reportProgress(1 - eps / most);
      const double price =
          std::pow(stepper.next(length > 0 ? length : shortLength(), drop), ground.order);
      if (eps == 0 || count_ + 1 == kMostCurvePoints || point.price >= kCostCeiling / 2) return;
      point = solver.at(std::clamp(price, 1 / kCostCeiling, kCostCeiling / 2));
    }
  }

  // Where to start when the first point costs nothing: well below the lengths of a few pairs.
  double shortLength() const {
    double least = 1;
    for (int probe = 0; probe < kProbes * kProbes; ++probe) {
      const double length = costs_->length(probedPlace(probe, samples_[0].rows),
                                           probedPlace(probe / kProbes, samples_[1].rows));
      if (length > 0) least = std::min(least, length / costs_->ground().scale);
    }
    return least / 100;
  }

  void record(double eps, double cost, double length) {
    double* point = points_ + kCurveFields * count_++;
    point[kCurveEps] = eps;
    point[kCurveCost] = cost;
    point[kCurveLength] = length;
  }

  const Context& context_;
  Measure measure_;
  Sides<Sample> samples_;
  Totals totals_;
  std::unique_ptr<Costs> costs_;
  double* points_;
  int count_ = 0;
};

}  // namespace

int traceCurve(int64_t cpu, int64_t control, const double* measure, const int64_t* samples,
               double* points, int* count, char* message) {
  return guarded(message, [&] {
    const Context context(cpu, control);
    const Measure asked = Measure::at(measure);
    const Sides<Sample> given = Sample::pairAt(samples);
    Reservation memory(
        context, denseBytes(asked, kTunedSolver, given) + NormedPair::bytes(given, asked.metric));
    const NormedPair normed(given, asked.metric);
    *count = Tracer(context, asked, normed.samples(), points).run(memory);
  });
}

}  // namespace barrow
