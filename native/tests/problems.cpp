#include "problems.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "runtime/simd.h"

namespace barrow::test {
namespace {

template <class T>
T pick(std::mt19937& random, std::initializer_list<T> choices) {
  return std::data(choices)[random() % choices.size()];
}

void addWeights(std::mt19937& random, Cloud& cloud) {
  const auto kind = random() % 6;
  if (kind > 2) return;
  std::normal_distribution<double> normal;
  for (int row = 0; row < cloud.rows(); ++row) {
    const auto whole = static_cast<double>(random() % 4);
    cloud.weights.push_back(kind == 0   ? whole
                            : kind == 1 ? whole / 10
                                        : std::exp(2 * normal(random)));
  }
  cloud.weights[random() % cloud.rows()] = 1;
}

}  // namespace

double Cloud::mass(int row) const {
  if (weights.empty()) return 1.0 / rows();
  return weights[row] / std::accumulate(weights.begin(), weights.end(), 0.0);
}

std::vector<int64_t> TestProblem::sampleFields() const {
  std::vector<int64_t> fields;
  for (const Cloud& cloud : clouds) {
    fields.insert(fields.end(), {addressOf(cloud.points.data()),
                                 cloud.weights.empty() ? 0 : addressOf(cloud.weights.data()), 0,
                                 cloud.rows(), cloud.dimension, 0, 0});
  }
  return fields;
}

std::vector<double> TestProblem::measureFields() const {
  return {static_cast<double>(measure.metric), measure.order, measure.trimming.share[0],
          measure.trimming.share[1], measure.trimming.symmetric ? 1.0 : 0.0};
}

double TestProblem::cost(int first, int second) const {
  const size_t dimension = clouds[0].dimension;
  const double* x = &clouds[0].points[first * dimension];
  const double* y = &clouds[1].points[second * dimension];
  const double xNorm = std::sqrt(std::inner_product(x, x + dimension, x, 0.0));
  const double yNorm = std::sqrt(std::inner_product(y, y + dimension, y, 0.0));
  double total = 0;
  for (size_t axis = 0; axis < dimension; ++axis) {
    const double gap = std::abs(x[axis] - y[axis]);
    if (measure.metric == kEuclidean) total += gap * gap;
    if (measure.metric == kManhattan) total += gap;
    if (measure.metric == kChebyshev) total = std::max(total, gap);
    if (measure.metric == kCosine) total += std::pow(x[axis] / xNorm - y[axis] / yNorm, 2) / 2;
  }
  return std::pow(total, measure.metric == kEuclidean ? measure.order / 2 : measure.order);
}

double TestProblem::capacity(int side, int row) const {
  const Trimming& trimming = measure.trimming;
  return clouds[side].mass(row) * (trimming.symmetric ? 1 : 1 - trimming.share[1 - side]);
}

double TestProblem::movedMass() const {
  const Trimming& trimming = measure.trimming;
  return (1 - trimming.share[0]) * (trimming.symmetric ? 1 : 1 - trimming.share[1]);
}

Cloud randomCloud(std::mt19937& random, Shape shape, int rows, int dimension) {
  std::normal_distribution<double> normal;
  Cloud cloud{{}, {}, dimension};
  for (int row = 0; row < rows; ++row) {
    for (int axis = 0; axis < dimension; ++axis) {
      double value = normal(random);
      if (shape == Shape::kGrid) value = std::round(4 * value);
      if (shape == Shape::kRepeats) value = std::round(value / 2);
      if (shape == Shape::kOutliers && row % 10 == 9) value *= 1e9;
      if (shape == Shape::kFarClusters) value += 1e8 * (row % 2);
      if (shape == Shape::kHeavyTails) value /= normal(random);
      cloud.points.push_back(value);
    }
  }
  return cloud;
}

TestProblem randomProblem(int seed, int mostRows) {
  std::mt19937 random(seed);
  TestProblem problem;
  const auto shape = static_cast<Shape>(random() % static_cast<int>(Shape::kCount));
  const int dimension = pick(random, {1, 2, 2, 3, 9, 50});
  const bool sameSize = random() % 2 == 0;
  int rows = 0;
  for (Cloud& cloud : problem.clouds) {
    if (rows == 0 || !sameSize) rows = 1 + static_cast<int>(random() % mostRows);
    if (sameSize && rows > 10) rows -= rows % 10;
    cloud = randomCloud(random, shape, rows, dimension);
    addWeights(random, cloud);
  }
  Measure& measure = problem.measure;
  measure.metric = pick(random, {kEuclidean, kEuclidean, kEuclidean, kManhattan, kChebyshev});
  if (shape == Shape::kNormal && dimension > 2 && random() % 3 == 0) measure.metric = kCosine;
  measure.order = pick(random, {1.0, 1.0, 2.0, 2.0, 1.5, 4.0, 7.3});
  const auto share = [&] {
    return pick(random, {0.0, 0.1, 0.1, 0.25, 1.0 / 3, 0.9, 0.0123456789});
  };
  const double first = share();
  measure.trimming =
      random() % 2 == 0 ? Trimming{{first, first}, true} : Trimming{{first, share()}, false};
  return problem;
}

int trials(int usual) {
  const char* scale = std::getenv("BARROW_TEST_SCALE");  // NOLINT(concurrency-mt-unsafe)
  return scale == nullptr ? usual : usual * std::stoi(scale);
}

void EachSimd::SetUp() { limitSimd(GetParam()); }

void EachSimd::TearDown() { limitSimd("avx512"); }

}  // namespace barrow::test
