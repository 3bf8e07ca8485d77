// The bound of flux.h for moves along straight lines.
#include "geometry/costs.h"
#include "geometry/panels.h"
#include "sinkhorn/kernels.h"
#include "smooth/draws.h"
#include "smooth/flux.h"

namespace barrow {
namespace {

// Φ by cubic interpolation, to within 1e-9 and a millionth of itself. Below -9 it is 0.
class NormalTable {
  static constexpr int kReach = 9;
  static constexpr int kSteps = 64;

 public:
  NormalTable() {
    for (size_t i = 0; i < cubics_.size(); ++i) {
      const double from = static_cast<double>(i) / kSteps - kReach;
      const double rise = normalCdf(from + 1.0 / kSteps) - normalCdf(from);
      const double first = normalDensity(from) / kSteps;
      const double last = normalDensity(from + 1.0 / kSteps) / kSteps;
      cubics_[i] = {normalCdf(from), first, 3 * rise - 2 * first - last, first + last - 2 * rise};
    }
  }

  double operator()(double z) const {
    if (!(z > -kReach)) return 0;
    const double place = (lesser<double>(z, kReach) + kReach) * kSteps;
    const auto cell = static_cast<int>(place);
    const double t = place - cell;
    const auto& cubic = cubics_[cell];
    return cubic[0] + t * (cubic[1] + t * (cubic[2] + t * cubic[3]));
  }

 private:
  std::array<std::array<double, 4>, 2 * kReach * kSteps + 1> cubics_{};
};

// Each move's start, unit direction and length.
struct Segments {
  std::vector<int> starts;
  std::vector<double> directions;
  std::vector<double> lengths;
  // The start's coordinate along the direction.
  std::vector<double> origins;
  Picker picker;

  Segments(const SignedMeasure& measure, const std::vector<Move>& moves) {
    const int dimension = measure.dimension;
    for (const Move& move : moves) {
      const double* from = measure.point(move.from);
      const double* to = measure.point(move.to);
      starts.push_back(move.from);
      lengths.push_back(std::max(1e-150, distanceBetween(from, to, dimension)));
      for (int k = 0; k < dimension; ++k) directions.push_back((to[k] - from[k]) / lengths.back());
      origins.push_back(dot(from, &directions[directions.size() - dimension], dimension));
      picker.add(move.mass * lengths.back());
    }
  }
};

// The smoothed flow, read at a panel of places at a time.
class SmoothedFlow {
  static constexpr int kMovesAtOnce = 8 * kPanel;
  static_assert(kDrawsAtOnce == kPanel);

 public:
  SmoothedFlow(const Context& context, const SignedMeasure& measure, const std::vector<Move>& moves)
      : context_(context),
        measure_(measure),
        moves_(moves),
        dimension_(measure.dimension),
        segments_(measure, moves),
        starts_(context, measure.asSample(), segments_.starts, {.limit = HUGE_VAL}),
        directions_(panelsOf(context, segments_.directions.data(), static_cast<int>(moves.size()),
                             dimension_)),
        zeros_(size_t{kPanel} * dimension_) {}

  // The integral of the flux without cancellation.
  double gross() const { return segments_.picker.total(); }

  // Draws a place for each share in proportion to that flux, and writes how much survives there.
  void survivals(Draws& draws, std::span<double> terms) const {
    std::vector<double> places(zeros_.size());
    std::array<double, kPanel> noises{};
    for (int i = 0; i < kPanel; ++i)
      noises[i] = drawPlace(draws, terms[i], &places[i * dimension_]);
    const Panels<double> packed = panelsOf(context_, places.data(), kPanel, dimension_);

    const GeometryKernels<double>& geometry = geometryKernels<double>();
    const Buffer<double> sizes(size_t{kPanel} * kMovesAtOnce);
    const Buffer<double> products(size_t{kPanel} * kMovesAtOnce);
    std::vector<double> fluxes(places.size());
    std::vector<double> pulls(size_t{4} * dimension_);
    std::array<double, kPanel> totals{};
    for (int first = 0; first < std::ssize(moves_); first += kMovesAtOnce) {
      context_.checkCancelled();
      const int count = std::min(kMovesAtOnce, static_cast<int>(moves_.size()) - first);
      const double* directions = directions_.panel(first / kPanel);
      geometry.tile[kSquaredDifferences](packed.panel(0), kPanel, starts_.panel(first / kPanel),
                                         panelsFor(count), dimension_, sizes.data(), kMovesAtOnce);
      geometry.tile[kNegatedProducts](packed.panel(0), kPanel, directions, panelsFor(count),
                                      dimension_, products.data(), kMovesAtOnce);
      for (int i = 0; i < kPanel; ++i) {
        totals[i] += findSizes(first, count, noises[i], &products[i * kMovesAtOnce],
                               &sizes[i * kMovesAtOnce]);
      }
      for (int i = 0; i < kPanel; i += 4) {
        sinkhornKernels<double>().pull(zeros_.data(), directions, panelsFor(count), dimension_,
                                       &sizes[i * kMovesAtOnce], kMovesAtOnce, pulls.data());
        for (size_t k = 0; k < pulls.size(); ++k) fluxes[i * dimension_ + k] += pulls[k];
      }
    }
    for (int i = 0; i < kPanel; ++i) {
      double* flux = &fluxes[i * dimension_];
      for (int k = 0; k < dimension_; ++k) flux[k] /= totals[i];
      terms[i] = totals[i] > 0 ? std::sqrt(dot(flux, flux, dimension_)) : 1;
    }
  }

 private:
  // Returns the squared length of the noise.
  double drawPlace(Draws& draws, double share, double* place) const {
    const size_t move = segments_.picker.at(share);
    draws.fillNormal({place, place + dimension_});
    const double noise = dot(place, place, dimension_);
    const double travelled = draws.uniform() * segments_.lengths[move];
    const double* from = measure_.point(moves_[move].from);
    for (int k = 0; k < dimension_; ++k)
      place[k] = from[k] + (place[k] + travelled * segments_.directions[move * dimension_ + k]);
    return noise;
  }

  // Turns a place's squared distances from the moves' starts into their fluxes there, in a unit
  // that `noise` keeps in range, and returns their sum. `products` are those of the tile kernel.
  double findSizes(int first, int count, double noise, double* products, double* sizes) const {
    static const NormalTable table;
    for (int i = 0; i < count; ++i) {
      const double along = products[i] = -products[i] - segments_.origins[first + i];
      sizes[i] = lesser((noise - (sizes[i] - along * along)) / 2, 300.0);
    }
    sinkhornKernels<double>().exp(sizes, count);
    double total = 0;
    for (int i = 0; i < count; ++i) {
      if (sizes[i] < 1e-17) {
        sizes[i] = 0;
        continue;
      }
      const double half = segments_.lengths[first + i] / 2;
      const double middle = -std::abs(products[i] - half);
      const double covered = half < 1e-4 ? 2 * half * normalDensity(middle)
                                         : table(middle + half) - table(middle - half);
      total += sizes[i] *= moves_[first + i].mass * covered;
    }
    std::fill(sizes + count, sizes + roundUp(count, kPanel), 0);
    return total;
  }

  const Context& context_;
  const SignedMeasure& measure_;
  const std::vector<Move>& moves_;
  int dimension_;
  Segments segments_;
  Panels<double> starts_;
  Panels<double> directions_;
  std::vector<double> zeros_;
};

}  // namespace

double straightFluxBound(const Context& context, const SignedMeasure& measure,
                         const std::vector<Move>& moves, double visits, uint64_t seed) {
  const SmoothedFlow flow(context, measure, moves);
  // In high dimension a visit costs more, and the terms vary less.
  const int count = drawsFor(visits / std::max(1.0, measure.dimension / 32.0), moves.size());
  const Estimate surviving = estimateMean(
      context, seed, count, (8 + 0.3 * measure.dimension) * static_cast<double>(moves.size()),
      [&](Draws& draws, std::span<double> terms) { flow.survivals(draws, terms); });
  // The last part allows for a region so small that no draw met it.
  return flow.gross() *
         std::min(1.0, surviving.mean + surviving.margin + (1 - surviving.mean) / count);
}

}  // namespace barrow
