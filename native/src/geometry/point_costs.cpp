// Costs between points.
#include <limits>

#include "geometry/costs.h"
#include "geometry/panels.h"

namespace barrow {
namespace {

// Boxes rule out too little below this many pairs.
constexpr double kBoxedPairs = 5e5;

// Floats screen centred points, and Euclidean ones as |x|² + |y|² - 2 x·y. Rounding then errs in
// proportion to the points' own sizes, so each point's bias takes off its share of the worst case.
// Doubles screen differences of the points as given, which err in proportion to the result.
template <class T>
class PointScreen final : public Screen<T> {
  static constexpr bool kCentred = std::is_same_v<T, float>;
  static constexpr double kEpsilon = std::numeric_limits<T>::epsilon();

 public:
  PointScreen(const Context& context, const Sides<Sample>& samples, Selection selection,
              const Ground& ground)
      : PointScreen(context, samples, selection, ground, packingFor(samples, selection, ground)) {}

  void tile(int side, int queryPanel, int firstPanel, int panels, T* out,
            ptrdiff_t stride) const override {
    kernels_.tile[fold_](panels_[side].panel(queryPanel), kPanel,
                         panels_[1 - side].panel(firstPanel), panels, dimension_, out, stride);
    if (kCentred && exponent_ == 1) return;
    const ptrdiff_t width = ptrdiff_t{panels} * kPanel;
    const int runs = width == stride ? 1 : kPanel;
    const auto ceiling = static_cast<T>(kCentred ? 1e36 : kCostCeiling);
    for (int run = 0; run < runs; ++run) {
      kernels_.power(out + run * stride, width * kPanel / runs, factor_, exponent_, ceiling);
    }
  }

  const Boxes* boxes(int side) const override { return boxed_ ? &boxes_[side] : nullptr; }

 private:
  PointScreen(const Context& context, const Sides<Sample>& samples, Selection selection,
              const Ground& ground, const Packing& packing)
      : dimension_(samples[0].dimension),
        fold_(kCentred && ground.fold == kSquaredDifferences ? kNegatedProducts : ground.fold),
        exponent_(static_cast<T>(ground.exponent())),
        panels_{Panels<T>(context, samples[0], selection[0], packing),
                Panels<T>(context, samples[1], selection[1], packing)},
        boxed_(dimension_ <= Boxes::kMostAxes &&
               1.0 * selection[0].size() * selection[1].size() >= kBoxedPairs) {
    const bool plainPower = exponent_ == T{0.5} || exponent_ == 1 || exponent_ == 2;
    const double largestLogarithm = std::log(std::numeric_limits<T>::max());
    double factor = 1 - kEpsilon * (plainPower ? 4 : 8 * largestLogarithm);
    if (!kCentred) {
      const double remainder = 1 / (packing.multiplier * ground.scale);
      factor *= (1 - kEpsilon * (dimension_ + 8)) * remainder;
      if (fold_ == kSquaredDifferences) factor *= remainder;
    }
    factor_ = static_cast<T>(factor);
    for (int side = 0; boxed_ && side < 2; ++side) boxes_[side] = {samples[side], selection[side]};
  }

  static Packing packingFor(const Sides<Sample>& samples, Selection selection,
                            const Ground& ground) {
    const double dimension = samples[0].dimension;
    Packing packing;
    packing.limit = std::sqrt(std::numeric_limits<T>::max() / (1024 * dimension));
    if (!kCentred) {
      // A power of two scales without rounding.
      packing.multiplier = std::ldexp(1.0, -std::ilogb(ground.scale));
      return packing;
    }
    packing.centre = robustCentre(samples, selection);
    packing.multiplier = 1 / ground.scale;
    // Covers rounding among subnormal numbers.
    packing.constantBias = -std::numeric_limits<T>::min();
    const double error = kEpsilon / 2 * (dimension + 12);
    if (ground.fold == kSquaredDifferences) {
      packing.multiplier *= std::sqrt(2.0);
      packing.squareBias = (1 - error) / 2;
    } else {
      packing.sizeBias = ground.fold == kAbsoluteDifferences ? -error : -4 * kEpsilon;
    }
    return packing;
  }

  const GeometryKernels<T>& kernels_ = geometryKernels<T>();
  int dimension_;
  Fold fold_;
  T exponent_;
  T factor_;
  Sides<Panels<T>> panels_;
  bool boxed_;
  Sides<Boxes> boxes_;
};

template <class T>
class PointCosts final : public Costs {
 public:
  PointCosts(const Sides<Sample>& samples, const Ground& ground)
      : Costs(ground), samples_(samples), pair_(geometryKernels<T>().pair[ground.fold]) {}

  double cost(int first, int second) const override {
    return ground().costOfFold(pair_(samples_[0].row<T>(first), samples_[1].row<T>(second),
                                     samples_[0].dimension, inverseScale()));
  }

  double length(int first, int second) const override {
    return ground().length(samples_, first, second);
  }

  const Sample* points(int side) const override { return &samples_[side]; }

  int workPerPair() const override { return samples_[0].dimension; }

  std::unique_ptr<Screen<float>> floatScreen(const Context& context,
                                             Selection selection) const override {
    return std::make_unique<PointScreen<float>>(context, samples_, selection, ground());
  }

  std::unique_ptr<Screen<double>> doubleScreen(const Context& context,
                                               Selection selection) const override {
    return std::make_unique<PointScreen<double>>(context, samples_, selection, ground());
  }

 private:
  Sides<Sample> samples_;
  typename GeometryKernels<T>::Pair pair_;
};

}  // namespace

std::unique_ptr<Costs> pointCosts(const Sides<Sample>& samples, const Ground& ground) {
  if (samples[0].isFloat) return std::make_unique<PointCosts<float>>(samples, ground);
  return std::make_unique<PointCosts<double>>(samples, ground);
}

}  // namespace barrow
