// Brings Sinkhorn's iteration close to Newton's method, on the host.
//
// The dual's Hessian is the Laplacian of the graph that joins rows to columns by the plan's
// entries. Far rows, and all rows at a small regularisation, hang on weak links, along which plain
// steps crawl. A few drawn entries for each node keep those links, and an approximate factor of
// their graph moves each cluster as a whole.
//
// It needs one more pass from Pairs, once both sides' offsets are set:
//   draw(side, round, out)   out[q] is a Draw for each node q, with other noise in each round
#pragma once

#include <numeric>

#include "runtime/control.h"
#include "sinkhorn/draw.h"
#include "sinkhorn/elimination.h"
#include "sinkhorn/workspace.h"

namespace barrow {

// Rough times for one pair. They steer when to build, so they must not depend on the threads.
struct PairNanos {
  double sweep;
  double draw;
};

template <class T, class Pairs>
class GraphPreconditioner {
 public:
  // It allocates bytes() at the first build, and never builds without room for them.
  GraphPreconditioner(const Control& control, Pairs& pairs, const Workspace<T>& work,
                      PairNanos nanos, bool hasRoom)
      : control_(control), pairs_(pairs), work_(work), price_(priceAt(nanos)), hasRoom_(hasRoom) {}

  static double bytes(const SinkhornTask& task) {
    const double nodes = 1.0 * task.nodes(0) + task.nodes(1);
    return nodes * (sizeof(Draw) + sizeof(int) + 4 * sizeof(double)) +
           Elimination::bytes(nodes, nodes * Draw::kTargets);
  }

  bool isBuilt() const { return isBuilt_; }

  // Starts a run at a new temperature.
  void forget(int iteration, double error) {
    isBuilt_ = false;
    nextLook_ = iteration + static_cast<int>(price_ * kFirstLook);
    lastLook_ = iteration;
    lastError_ = error;
  }

  // Whether a new factor promises to save more sweeps than it costs.
  bool isDue(int iteration, double error, double tolerance) {
    if (!hasRoom_ || iteration < nextLook_) return false;
    const double rate = std::log(lastError_ / error) / (iteration - lastLook_);
    const double way = std::log(error / tolerance);
    const bool isSlow = !(rate > 0) || way / rate - way / kHopedRate > price_;
    nextLook_ = iteration + static_cast<int>(price_ * (isSlow ? kLookAfterBuild : kFirstLook));
    lastLook_ = iteration;
    lastError_ = error;
    return isSlow;
  }

  void build() {
    if (vertices_[0].empty()) numberVertices();
    for (int side = 0; side < 2; ++side) {
      draws_[side].resize(work_.sides[side].nodes);
      pairs_.draw(side, round_++, draws_[side].data());
    }
    graph_.reset(nodes(), static_cast<size_t>(nodes()) * Draw::kTargets);
    joinDrawn(0);
    joinDrawn(1);
    graph_.factor(control_);
    for (auto* vector : {&loads_, &turnLoads_, &resistances_}) vector->assign(nodes(), 0);
    isBuilt_ = isFresh_ = true;
  }

  // Adapts to the present slope, and to the last move and the turn of the slope that it caused,
  // which may be null. Returns the greatest strain: the flow that a link lacks over its weight.
  double aim(double error, const double* move, const double* turn) {
    if (turn != nullptr) spread(turn, turnLoads_);
    if (turn != nullptr && !isFresh_) learnFrom(move);
    isFresh_ = false;
    spread(work_.slope, loads_);
    const double least =
        std::max(kLeastPivot * error, kNoise * Arithmetic<T>::kEpsilon) / columns().nodes;
    double greatest = 0;
    for (int vertex = firstKept(); vertex < nodes() - 1; ++vertex) {
      const double pivot = graph_.pivot(vertex) + least;
      const double strain = std::abs(loads_[vertex]) / pivot;
      // A link's flow grows as the sinh of its stretch, so Newton's step would overshoot.
      resistances_[vertex] = (strain < kLinearStrain ? 1 : std::asinh(strain) / strain) / pivot;
      greatest = std::max(greatest, strain);
    }
    return greatest;
  }

  // turn · apply(turn), for the turn that aim() had.
  double squaredTurn() const {
    double total = 0;
    for (int vertex = firstKept(); vertex < nodes(); ++vertex) {
      total += turnLoads_[vertex] * turnLoads_[vertex] * resistances_[vertex];
    }
    return total;
  }

  // Turns a slope into a change of the columns' shifts.
  void apply(double* vector) {
    spread(vector, loads_);
    for (int vertex = firstKept(); vertex < nodes(); ++vertex) {
      loads_[vertex] *= resistances_[vertex];
    }
    graph_.toPotentials(firstKept(), loads_);
    double mean = 0;
    for (int j = 0; j < columns().nodes; ++j) mean += shareOf(j) * loads_[vertices_[1][j]];
    for (int j = 0; j < columns().nodes; ++j) {
      const bool rests = work_.metric[j] == 0;
      vector[j] = rests ? 0 : loads_[vertices_[1][j]] - mean;
    }
  }

 private:
  // The host's own work, on one core.
  static constexpr double kBuildNanosPerNode = 3500;
  static constexpr double kSweepNanosPerNode = 30;
  // The waits before progress is judged, in units of a build's price.
  static constexpr double kFirstLook = 0.25;
  static constexpr double kLookAfterBuild = 1;
  // With a fresh factor, the error's logarithm falls by about this much in a sweep, or more.
  static constexpr double kHopedRate = 0.4;
  // Links that carry this share of a column's mean error are not worth stretching further, and
  // those within so many roundings of its mass carry only noise.
  static constexpr double kLeastPivot = 1e-4;
  static constexpr double kNoise = 16;
  // Below this, asinh differs from the identity by less than 0.2%.
  static constexpr double kLinearStrain = 0.1;
  // Such a link is far below any tolerance.
  static constexpr double kLeastWeight = 1e-20;
  // A secant is noisy, so it counts by half, and little where the stretch is below a fifth of the
  // move's largest.
  static constexpr double kSecantTrust = 0.5;
  static constexpr double kClearStretch = 0.2;

  const typename Workspace<T>::Side& columns() const { return work_.sides[1]; }
  int nodes() const { return work_.sides[0].nodes + columns().nodes; }
  double shareOf(int column) const { return columns().mass[column] * inverseMass_; }

  // The rows come first. They are balanced, so they bear no load, and need no potentials.
  int firstKept() const { return work_.sides[0].points; }

  // The time of a build, in sweeps.
  double priceAt(PairNanos nanos) const {
    const double pairs = 1.0 * work_.sides[0].nodes * columns().nodes;
    return (2 * nanos.draw * pairs + kBuildNanosPerNode * nodes()) /
           (nanos.sweep * pairs + kSweepNanosPerNode * nodes());
  }

  // A random order keeps the factor small. The dummies have the most neighbours, and come last.
  void numberVertices() {
    int next = 0;
    for (int side = 0; side < 2; ++side) {
      std::vector<int>& vertices = vertices_[side];
      vertices.resize(work_.sides[side].nodes);
      for (int i = 0; i < work_.sides[side].points; ++i) {
        vertices[i] = next++;
        std::swap(vertices[i], vertices[static_cast<int>(unitHash(side, i) * (i + 1))]);
      }
    }
    for (int side = 0; side < 2; ++side) {
      if (work_.sides[side].nodes > work_.sides[side].points) vertices_[side].back() = next++;
    }
    inverseMass_ = 1 / std::accumulate(columns().mass, columns().mass + columns().nodes, 0.0);
  }

  // Each entry is divided by the number of times that its two ends are expected to draw it.
  void joinDrawn(int side) {
    const auto& own = work_.sides[side];
    const auto& other = work_.sides[1 - side];
    for (int query = 0; query < own.nodes; ++query) {
      if (own.mass[query] == 0) continue;
      const Draw& draw = draws_[side][query];
      const double ownBar = std::exp(draw.threshold + own.offset[query]);
      for (int i = 0; i < Draw::kTargets && draw.targets[i] >= 0; ++i) {
        const int target = draw.targets[i];
        const double entry = std::exp(draw.exponents[i] + own.offset[query]);
        const double otherBar = std::exp(draws_[1 - side][target].threshold + other.offset[target]);
        const double weight = 1 / (1 / std::max(entry, ownBar) + 1 / std::max(entry, otherBar));
        if (!(weight > kLeastWeight)) continue;
        graph_.join(vertices_[side][query], vertices_[1 - side][target], std::min(weight, 1.0));
      }
    }
  }

  // What rounding leaves of the slope's sum is taken off, since no link could carry it.
  void spread(const double* slope, std::vector<double>& loads) const {
    const double total = std::accumulate(slope, slope + columns().nodes, 0.0);
    std::fill(loads.begin() + firstKept(), loads.end(), 0);
    for (int j = 0; j < columns().nodes; ++j) {
      loads[vertices_[1][j]] = slope[j] - shareOf(j) * total;
    }
    graph_.spread(firstKept(), loads);
  }

  // The draws can miss a link, and a link can grow after them. Either shows as a flow that changed
  // by more than the stretch explains.
  void learnFrom(const double* move) {
    std::vector<double>& stretches = loads_;
    for (int j = 0; j < columns().nodes; ++j) stretches[vertices_[1][j]] = move[j];
    const auto& rows = work_.sides[0];
    if (rows.nodes > rows.points) {
      stretches[vertices_[0].back()] = rows.earlierShift[rows.points] - rows.shift[rows.points];
    }
    graph_.toStretches(firstKept(), stretches);
    double clear = 0;
    for (int vertex = firstKept(); vertex < nodes() - 1; ++vertex) {
      clear = std::max(clear, kClearStretch * std::abs(stretches[vertex]));
    }
    for (int vertex = firstKept(); vertex < nodes() - 1; ++vertex) {
      const double stretch = stretches[vertex];
      const double secant = turnLoads_[vertex] * stretch / (stretch * stretch + clear * clear);
      graph_.raisePivot(vertex, kSecantTrust * secant);
    }
  }

  const Control& control_;
  Pairs& pairs_;
  const Workspace<T>& work_;
  double price_;
  bool hasRoom_;
  bool isBuilt_ = false;
  bool isFresh_ = false;
  int round_ = 0;
  int nextLook_ = 0;
  int lastLook_ = 0;
  double lastError_ = 0;
  double inverseMass_ = 1;
  Sides<std::vector<Draw>> draws_;
  Sides<std::vector<int>> vertices_;
  Elimination graph_;
  std::vector<double> loads_;
  std::vector<double> turnLoads_;
  // The last vertex is the ground, so its entry stays 0.
  std::vector<double> resistances_;
};

}  // namespace barrow
