#include "smooth/line_norm.h"

#include <algorithm>
#include <array>
#include <memory>

#include "line/sorting.h"
#include "runtime/wide.h"
#include "smooth/kernels.h"

namespace barrow {
namespace {

// Beyond this many σ a Gaussian has less than 1e-17 of its mass.
constexpr int kReach = 9;

double nearestWhole(double z) {
  constexpr double kRounder = 0x1.8p52;
  return std::abs(z) < 0x1p51 ? (z + kRounder) - kRounder : std::round(z);
}

// For a box `distance` cells to the left: what each of its moments adds to each coefficient of a
// cell's polynomial, and to that polynomial's integral.
struct Transfer {
  std::array<Polynomial, kTerms> coefficients;
  Polynomial integrals;
};

// out[n] is the n-th derivative of Φ.
template <size_t count>
std::array<double, count> cdfDerivatives(double z) {
  std::array<double, count> out{normalCdf(z)};
  hermiteFunctions(z, count - 1, &out[1]);
  for (size_t n = 2; n < count; n += 2) out[n] = -out[n];
  return out;
}

const Transfer& transferOver(int distance) {
  static const auto tables = [] {
    std::vector<Transfer> all(2 * kReach + 1);
    for (int offset = -kReach; offset <= kReach; ++offset) {
      const auto derivatives = cdfDerivatives<2 * kTerms>(offset);
      Transfer& table = all[offset + kReach];
      double outer = 1;
      for (int k = 0; k < kTerms; outer /= -++k) {
        double factor = outer;
        for (int j = 0; j < kTerms; factor /= ++j)
          table.coefficients[k][j] = factor * derivatives[j + k];
        table.integrals[k] = integral(table.coefficients[k], -0.5, 0.5);
      }
    }
    return all;
  }();
  return tables[distance + kReach];
}

// Adds up |F - G| from left to right, and notes where its sign changes.
class Integrator {
 public:
  Integrator(std::span<const double> centres, std::vector<Box> boxes,
             const std::vector<Gaussian>& mixture, double mixtureWeight)
      : centres_(centres),
        boxes_(std::move(boxes)),
        mixture_(mixture),
        mixtureWeight_(mixtureWeight),
        before_(boxes_.size() + 1) {
    // A far gap multiplies the mass before it. So that is summed from the lighter end, and what
    // rounding alone leaves counts as 0.
    Wide left;
    double leftGross = 0;
    for (size_t box = 0; box < boxes_.size() && leftGross <= 1; ++box) {
      left = left + boxes_[box].net;
      leftGross += boxes_[box].gross;
      before_[box + 1] = std::abs(left.high) > 0x1p-51 * leftGross ? left.high : 0;
    }
    const double total =
        std::accumulate(boxes_.begin(), boxes_.end(), 0.0,
                        [](double sum, const Box& box) { return sum + box.gross; });
    Wide right{mixtureWeight};
    double rightGross = 0;
    for (size_t box = boxes_.size(); box > 0 && rightGross <= std::max(total / 2, total - 1);
         --box) {
      before_[box] = std::abs(right.high) > 0x1p-51 * rightGross ? -right.high : 0;
      right = right + boxes_[box - 1].net;
      rightGross += boxes_[box - 1].gross;
    }
    for (Box& box : boxes_) box.settle();
  }

  double run(const Context& context) {
    double from = centres_.front() - kReach - 0.5;
    double last = centres_.back() + kReach + 0.5;
    for (const Gaussian& each : mixture_) {
      from = std::min(from, each.mean[0] - kReach * spreadOf(each));
      last = std::max(last, each.mean[0] + kReach * spreadOf(each));
    }
    addGap(from, centres_.front() - kReach - 0.5, 0);
    for (size_t first = 0, end = 1; first < boxes_.size(); first = end++) {
      while (end < boxes_.size() && centres_[end] - centres_[end - 1] <= 2 * kReach + 1) ++end;
      addRun(context, first, end);
      const double start = centres_[end - 1] + kReach + 0.5;
      addGap(start, end < boxes_.size() ? centres_[end] - kReach - 0.5 : last, before_[end]);
    }
    return total_;
  }

  // The derivative of the norm for a point of weight 1 is minus the smoothed sign.
  Slope slope() {
    return [changes = std::move(changes_)](const double* point, double* gradient) {
      auto change =
          std::lower_bound(changes.begin(), changes.end(), std::pair{*point - kReach, 0.0});
      double sign = change == changes.begin() ? 0 : (change - 1)->second;
      *gradient = -sign;
      for (; change != changes.end() && change->first <= *point + kReach; sign = change++->second) {
        *gradient -= (change->second - sign) * normalCdf(*point - change->first);
      }
    };
  }

 private:
  static double spreadOf(const Gaussian& each) { return std::sqrt(1 + each.variances[0]); }

  void addPiece(double from, double area) {
    total_ += std::abs(area);
    const double sign = area > 0 ? 1 : area < 0 ? -1 : 0;
    if (changes_.empty() || changes_.back().second != sign) changes_.emplace_back(from, sign);
  }

  // Far from all points only the mixture changes, so there is at most one root.
  void addGap(double from, double to, double level) {
    if (!(from < to)) return;
    const auto valueAt = [&](double z) {
      double value = level;
      for (const Gaussian& each : mixture_)
        value += mixtureWeight_ * each.weight * normalCdf((z - each.mean[0]) / spreadOf(each));
      return value;
    };
    const auto addPart = [&](double begin, double end) {
      // Each Gaussian is a step at its mean, and a correction that vanishes far from it.
      double height = level;
      double area = 0;
      for (const Gaussian& each : mixture_) {
        const auto excess = [&](double z) {
          const double away = std::abs(z - each.mean[0]) / spreadOf(each);
          return spreadOf(each) * (normalDensity(away) - away * normalCdf(-away));
        };
        const double weight = mixtureWeight_ * each.weight;
        height += each.mean[0] <= begin ? weight : 0;
        area += weight * (excess(end) - excess(begin) +
                          (each.mean[0] > begin ? std::max(0.0, end - each.mean[0]) : 0));
      }
      addPiece(
          begin,
          area + (mixture_.empty() || std::abs(height) > 0x1p-50 ? height * (end - begin) : 0));
    };
    const double root = valueAt(from) * valueAt(to) < 0 ? bisect(valueAt, from, to) : to;
    addPart(from, root);
    if (root < to) addPart(root, to);
  }

  // Cells count from the run's first box, since far centres have no room for small steps.
  void addRun(const Context& context, size_t first, size_t end) {
    const auto placeOf = [&](size_t box) {
      return static_cast<int64_t>(centres_[box] - centres_[first]);
    };
    size_t near = first;
    size_t beyond = first;
    for (int64_t cell = -kReach; cell <= placeOf(end - 1) + kReach; ++cell) {
      context.checkCancelled();
      while (near < end && placeOf(near) < cell - kReach) ++near;
      while (beyond < end && placeOf(beyond) <= cell + kReach) ++beyond;
      const double centre = centres_[first] + static_cast<double>(cell);
      double gross = 0;
      double area = before_[near];
      for (size_t box = near; box < beyond; ++box) {
        gross += boxes_[box].gross;
        area += dot(boxes_[box].moments.data(), transferOver(cell - placeOf(box)).integrals.data(),
                    kTerms);
      }
      if (mixture_.empty() && std::abs(before_[near]) > gross) {
        addPiece(centre - 0.5, area);
        continue;
      }
      Polynomial polynomial = mixtureAbout(centre);
      polynomial[0] += before_[near];
      for (size_t box = near; box < beyond; ++box) {
        const Transfer& transfer = transferOver(cell - placeOf(box));
        for (int k = 0; k < kTerms; ++k) {
          for (int j = 0; j < kTerms; ++j)
            polynomial[j] += boxes_[box].moments[k] * transfer.coefficients[k][j];
        }
      }
      double from = -0.5;
      for (const double to : piecesOf(polynomial)) {
        addPiece(centre + from, integral(polynomial, from, to));
        from = to;
      }
    }
  }

  Polynomial mixtureAbout(double centre) const {
    Polynomial polynomial{};
    for (const Gaussian& each : mixture_) {
      const double spread = spreadOf(each);
      const auto derivatives =
          cdfDerivatives<kTerms>(std::clamp((centre - each.mean[0]) / spread, -40.0, 40.0));
      double factor = mixtureWeight_ * each.weight;
      for (int j = 0; j < kTerms; factor /= spread * ++j) polynomial[j] += factor * derivatives[j];
    }
    return polynomial;
  }

  std::span<const double> centres_;
  std::vector<Box> boxes_;
  const std::vector<Gaussian>& mixture_;
  double mixtureWeight_;
  // The net weight of the boxes before each.
  std::vector<double> before_;
  double total_ = 0;
  std::vector<std::pair<double, double>> changes_;
};

}  // namespace

LineNorm::LineNorm(const Context& context, const SignedMeasure& measure)
    : measure_(measure), boxOf_(measure.size) {
  const std::span<const double> points(measure.points.data(), measure.size);
  double low = points[0];
  double high = low;
  for (const double point : points) {
    low = lesser(low, point);
    high = greater(high, point);
  }
  low = nearestWhole(low);
  if (high - low < 4.0 * measure.size + 1024) {
    std::vector<int> boxAt(static_cast<size_t>(high - low) + 2);
    for (size_t i = 0; i < points.size(); ++i)
      boxAt[boxOf_[i] = static_cast<int>(nearestWhole(points[i]) - low)] = 1;
    for (size_t cell = 0; cell < boxAt.size(); ++cell) {
      if (boxAt[cell] == 0) continue;
      boxAt[cell] = static_cast<int>(centres_.size());
      centres_.push_back(low + static_cast<double>(cell));
    }
    for (size_t i = 0; i < points.size(); ++i) boxOf_[i] = boxAt[boxOf_[i]];
    return;
  }
  // Far points or a tiny σ would leave a table of cells nearly empty.
  context.checkCancelled();
  std::vector<double> sorted(points.begin(), points.end());
  std::vector<int> rows(points.size());
  sortWithRows(sorted, rows);
  for (size_t i = 0; i < points.size(); ++i) {
    if (i == 0 || nearestWhole(sorted[i]) != centres_.back())
      centres_.push_back(nearestWhole(sorted[i]));
    boxOf_[rows[i]] = static_cast<int>(centres_.size()) - 1;
  }
}

double LineNorm::norm(const Context& context, const double* weights, double mixtureWeight,
                      Slope* slope) const {
  // Each part has its own boxes, so that the total does not depend on the threads.
  const auto parts =
      std::clamp<int64_t>(measure_.size / (64 * std::ssize(centres_) + 32768), 1, 64);
  std::vector<std::vector<Box>> boxes(parts);
  context.parallelFor(parts, 6.0 * measure_.size / parts, [&](int64_t begin, int64_t end) {
    for (int64_t part = begin; part < end; ++part) {
      context.checkCancelled();
      std::vector<Box>& own = boxes[part];
      own.resize(centres_.size());
      const int64_t first = part * measure_.size / parts;
      addToBoxes((part + 1) * measure_.size / parts - first, &measure_.points[first],
                 weights + first, &boxOf_[first], centres_.data(), own.data());
    }
  });
  for (int64_t part = 1; part < parts; ++part) {
    for (size_t box = 0; box < centres_.size(); ++box) boxes[0][box].add(boxes[part][box]);
  }
  Integrator integrator(centres_, std::move(boxes[0]), measure_.mixture, mixtureWeight);
  const double total = integrator.run(context);
  if (slope != nullptr) *slope = integrator.slope();
  return total;
}

}  // namespace barrow
