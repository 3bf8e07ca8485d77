#include "smooth/grid_density.h"

#include <algorithm>
#include <utility>

namespace barrow {
namespace {

// A Gaussian has 1e-5 of its mass beyond this many σ, less the half σ that a box spans.
constexpr double kReach = 4.9;
constexpr int kMostTerms = 8;

// Runs of nodes along the first axis.
class SparseGrid {
 public:
  static constexpr int64_t kRun = 16;

  void add(Place place, std::span<const double> values) {
    for (size_t done = 0; done < values.size();) {
      const int64_t inRun = place[0] & (kRun - 1);
      auto& run = runs_[{place[0] - inRun, place[1], place[2]}];
      const size_t count = std::min<size_t>(kRun - inRun, values.size() - done);
      for (size_t i = 0; i < count; ++i) run[inRun + i] += values[done + i];
      done += count;
      place[0] += static_cast<int64_t>(count);
    }
  }

  struct Node {
    std::array<double, 3> at;
    double weight;
  };

  std::vector<Node> nodes() const {
    std::vector<Node> all;
    for (const auto& [first, run] : runs_) {
      for (int64_t i = 0; i < kRun; ++i) {
        if (run[i] != 0)
          all.push_back({{1.0 * (first[0] + i), 1.0 * first[1], 1.0 * first[2]}, run[i]});
      }
    }
    return all;
  }

 private:
  PlaceMap<std::array<double, kRun>> runs_;
};

// What each moment along one axis puts on the nodes near a box. The first adds up to exactly 1 and
// the others to 0. An axis that the points lack has one node.
struct AxisKernel {
  int64_t first = 0;
  std::vector<std::array<double, kMostTerms>> nodes = {{1}};

  AxisKernel() = default;

  AxisKernel(int64_t centre, double spacing)
      : first(std::llround((1.0 * centre - kReach) / spacing)) {
    nodes.resize(std::llround((1.0 * centre + kReach) / spacing) - first + 1);
    std::array<double, kMostTerms> sums{};
    for (size_t i = 0; i < nodes.size(); ++i) {
      const auto place = static_cast<double>(first + static_cast<int64_t>(i));
      hermiteFunctions(std::fma(place, spacing, -1.0 * centre), kMostTerms, nodes[i].data());
    }
    for (auto& node : nodes) {
      double factor = spacing;
      for (int k = 0; k < kMostTerms; factor /= ++k) sums[k] += node[k] *= factor;
    }
    for (auto& node : nodes) {
      node[0] /= sums[0];
      for (int k = 1; k < kMostTerms; ++k) node[k] -= sums[k] * node[0];
    }
  }
};

// Within cubes of `side` nodes, the lightest that together hold `share` of the mass become their
// positive and their negative centroid.
std::vector<SparseGrid::Node> merged(const std::vector<SparseGrid::Node>& nodes, double side,
                                     double share) {
  struct Cube {
    double gross = 0;
    std::array<SparseGrid::Node, 2> centroids{};
  };
  PlaceMap<Cube> cubes;
  std::vector<Cube*> cubeOf;
  double total = 0;
  for (const auto& node : nodes) {
    Place place{};
    for (int axis = 0; axis < 3; ++axis)
      place[axis] = static_cast<int64_t>(std::floor(node.at[axis] / side));
    cubeOf.emplace_back(&cubes[place])->gross += std::abs(node.weight);
    total += std::abs(node.weight);
  }
  std::vector<double> sizes;
  for (const auto& cube : cubes) sizes.push_back(cube.second.gross);
  std::sort(sizes.begin(), sizes.end());
  double limit = 0;
  double used = 0;
  for (size_t i = 0; i < sizes.size() && (used += sizes[i]) <= share * total; ++i) limit = sizes[i];
  std::vector<SparseGrid::Node> left;
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (cubeOf[i]->gross > limit) {
      left.push_back(nodes[i]);
      continue;
    }
    SparseGrid::Node& centroid = cubeOf[i]->centroids[nodes[i].weight > 0 ? 0 : 1];
    centroid.weight += nodes[i].weight;
    for (int axis = 0; axis < 3; ++axis) {
      centroid.at[axis] +=
          (nodes[i].at[axis] - centroid.at[axis]) * (nodes[i].weight / centroid.weight);
    }
  }
  for (const auto& cube : cubes) {
    for (const auto& centroid : cube.second.centroids) {
      if (centroid.weight != 0) left.push_back(centroid);
    }
  }
  return left;
}

double reachAlong(const Gaussian& gaussian, int axis) {
  std::array<double, 3> unit{};
  unit[axis] = 1;
  return kReach * std::sqrt(1 + gaussian.varianceAlong(unit.data()));
}

void addGaussian(const Gaussian& gaussian, double weight, double spacing, SparseGrid& grid) {
  Place low{};
  Place high{};
  for (int axis = 0; axis < std::ssize(gaussian.mean); ++axis) {
    low[axis] = std::llround((gaussian.mean[axis] - reachAlong(gaussian, axis)) / spacing);
    high[axis] = std::llround((gaussian.mean[axis] + reachAlong(gaussian, axis)) / spacing);
  }
  std::vector<double> values;
  forEachPlace(low, high, [&](const Place& place) {
    const std::array at = {spacing * place[0], spacing * place[1], spacing * place[2]};
    values.push_back(std::exp(gaussian.logDensity(at.data())));
  });
  const double factor = weight / std::accumulate(values.begin(), values.end(), 0.0);
  for (double& value : values) value *= factor;
  std::span<const double> rest = values;
  const size_t width = high[0] - low[0] + 1;
  forEachPlace(low, {low[0], high[1], high[2]}, [&](const Place& place) {
    grid.add(place, rest.first(width));
    rest = rest.subspan(width);
  });
}

}  // namespace

GridDensity::GridDensity(const SignedMeasure& measure)
    : measure_(measure),
      terms_(measure.dimension == 2 ? 8 : 6),
      momentsPerBox_(measure.dimension == 2 ? terms_ * terms_ : terms_ * terms_ * terms_) {
  // Further out, a node's place has too few digits left for its offset from a box.
  constexpr double kFurthest = 1e10;
  constexpr size_t kMostBoxes = 20000;
  PlaceMap<int> boxAt;
  for (int row = 0; row < measure.size; ++row) {
    Place centre{};
    for (int axis = 0; axis < measure.dimension; ++axis) {
      const double z = measure.point(row)[axis];
      if (std::abs(z) > kFurthest || centres_.size() > kMostBoxes) {
        volume_ = HUGE_VAL;
        return;
      }
      centre[axis] = static_cast<int64_t>(z + (z < 0 ? -0.5 : 0.5));
    }
    const auto [entry, isNew] = boxAt.try_emplace(centre, static_cast<int>(centres_.size()));
    if (isNew) centres_.push_back(centre);
    boxOf_.push_back(entry->second);
  }
  // Cubes of 2σ within reach of a box.
  PlaceMap<bool> covered;
  const int64_t depth = measure.dimension == 3 ? 1 : 0;
  for (const Place& centre : centres_) {
    const Place cube = {centre[0] >> 1, centre[1] >> 1, centre[2] >> 1};
    if (std::exchange(covered[cube], true)) continue;
    forEachPlace({cube[0] - 1, cube[1] - 1, cube[2] - depth},
                 {cube[0] + 1, cube[1] + 1, cube[2] + depth},
                 [&](const Place& place) { covered.try_emplace(place); });
  }
  volume_ = std::ldexp(covered.size(), measure.dimension);
  for (const Gaussian& each : measure.mixture) {
    double own = 1;
    for (int axis = 0; axis < measure.dimension; ++axis) {
      own *= std::abs(each.mean[axis]) > kFurthest ? HUGE_VAL : 1.2 * reachAlong(each, axis);
    }
    volume_ += own;
  }
}

std::vector<double> GridDensity::moments(const double* weights) const {
  std::vector<double> all(centres_.size() * momentsPerBox_);
  std::array<std::array<double, kMostTerms>, 3> powers = {{{1}, {1}, {1}}};
  for (int row = 0; row < measure_.size; ++row) {
    for (int axis = 0; axis < measure_.dimension; ++axis) {
      const double offset =
          measure_.point(row)[axis] - static_cast<double>(centres_[boxOf_[row]][axis]);
      for (int k = 1; k < terms_; ++k) powers[axis][k] = powers[axis][k - 1] * offset;
    }
    double* moment = &all[boxOf_[row] * momentsPerBox_];
    for (size_t line = 0; line < momentsPerBox_ / terms_; ++line, moment += terms_) {
      const double factor = weights[row] * powers[1][line % terms_] * powers[2][line / terms_];
      for (int k = 0; k < terms_; ++k) moment[k] += factor * powers[0][k];
    }
  }
  return all;
}

SignedMeasure GridDensity::nodes(const Context& context, const std::vector<double>& moments,
                                 double mixtureWeight, double spacing) const {
  SparseGrid grid;
  std::unordered_map<int64_t, AxisKernel> kernels;
  const AxisKernel flat;
  const size_t square = static_cast<size_t>(terms_) * terms_;
  std::vector<double> values;
  for (size_t box = 0; box < centres_.size(); ++box) {
    context.checkCancelled();
    std::array<const AxisKernel*, 3> along = {&flat, &flat, &flat};
    for (int axis = 0; axis < measure_.dimension; ++axis) {
      along[axis] =
          &kernels.try_emplace(centres_[box][axis], centres_[box][axis], spacing).first->second;
    }
    // The kernel is a product, so the axes are summed out one at a time.
    for (size_t z = 0; z < along[2]->nodes.size(); ++z) {
      std::array<double, size_t{kMostTerms} * kMostTerms> plane{};
      for (size_t i = 0; i < momentsPerBox_; ++i) {
        plane[i % square] += along[2]->nodes[z][i / square] * moments[box * momentsPerBox_ + i];
      }
      for (size_t y = 0; y < along[1]->nodes.size(); ++y) {
        std::array<double, kMostTerms> line{};
        for (int j = 0; j < terms_; ++j) {
          for (int k = 0; k < terms_; ++k) line[k] += along[1]->nodes[y][j] * plane[j * terms_ + k];
        }
        values.clear();
        for (const auto& node : along[0]->nodes)
          values.push_back(dot(node.data(), line.data(), kMostTerms));
        grid.add({along[0]->first, along[1]->first + static_cast<int64_t>(y),
                  along[2]->first + static_cast<int64_t>(z)},
                 values);
      }
    }
  }
  for (const Gaussian& each : measure_.mixture) {
    if (mixtureWeight != 0) addGaussian(each, mixtureWeight * each.weight, spacing, grid);
  }
  const auto left = merged(merged(grid.nodes(), 2, 0.03), 6, 0.002);
  SignedMeasure result(measure_.dimension, static_cast<int>(left.size()));
  for (const SparseGrid::Node& node : left) {
    for (int axis = 0; axis < result.dimension; ++axis)
      result.point(result.size)[axis] = spacing * node.at[axis];
    result.weights[result.size++] = node.weight;
  }
  return result;
}

}  // namespace barrow
