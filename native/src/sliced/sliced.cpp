// The flat API of sliced distances: projects a group of frames, solves them, and pulls back.
#include "barrow/sliced.h"

#include <algorithm>
#include <cstring>

#include "exact/dense.h"
#include "geometry/panels.h"
#include "line/solver.h"
#include "line/sorting.h"
#include "sliced/projection.h"

namespace barrow {
namespace {

// Enough frames to share each read of the points and to keep the threads busy, but with projections
// that stay small beside large samples.
int framesAtOnce(const Context& context, double rows, int width, int count) {
  const auto affordable = static_cast<int>(std::min(3e7 / rows, 64.0)) / width;
  const int most = std::max({affordable, 4 / width, std::min(context.threads(), 64)});
  return roundUp(ceilDiv(count, ceilDiv(count, most)), std::min(context.threads(), count));
}

// A line is sorted in place, and its rows are kept only if they will be read.
SortedValues sortLine(std::span<double> line, bool withRows, std::vector<int>& rows) {
  if (!withRows) {
    sortValues(line);
    return {line, {}};
  }
  rows.resize(line.size());
  sortWithRows(line, rows);
  return {line, rows};
}

template <class T>
void addPulled(std::span<const double> pulls, const T* point, std::span<const double> centre,
               double* __restrict gradient) {
  for (const double pull : pulls) {
    if (pull != 0) {
      for (size_t axis = 0; axis < centre.size(); ++axis)
        gradient[axis] += pull * (point[axis] - centre[axis]);
    }
    point += centre.size();
  }
}

size_t storedDoubles(const Sample& reference) {
  return static_cast<size_t>(reference.rows) * (reference.weights == nullptr ? 1 : 2);
}

class Slicer {
 public:
  Slicer(const Context& context, const Measure& measure, const Sides<Sample>& samples, int width,
         int count, const int64_t* fields)
      : context_(context),
        measure_(measure),
        samples_(samples),
        takesColumns_(width == 0),
        width_(std::max(width, 1)),
        group_(framesAtOnce(context, rowsOf(samples), width_, count)),
        gradients_{pointerAt<double>(fields[kSliceFirstGradient]),
                   pointerAt<double>(fields[kSliceSecondGradient])},
        frameGradients_(pointerAt<double>(fields[kSliceFrameGradients])),
        pulls_(gradients_[0] != nullptr || frameGradients_ != nullptr),
        stored_{pulls_ ? nullptr : pointerAt<const double>(fields[kSliceFirstProjections]),
                pulls_ ? nullptr : pointerAt<const double>(fields[kSliceSecondProjections])},
        memory_(context, bytes()),
        centre_(centreOf(samples[0])),
        secondCentre_(stored_[1] == nullptr ? centre_ : centreOf(samples[1])),
        projections_{Projections(samples[0], centre_, stored_[0] == nullptr ? group_ * width_ : 0),
                     Projections(samples[1], centre_, group_ * width_)},
        lineSolver_(samples, measure) {}

  void run(int count, const double* frames, double* distances) {
    const size_t frameSize = static_cast<size_t>(width_) * samples_[0].dimension;
    for (int first = 0; first < count; first += group_) {
      const int size = std::min(group_, count - first);
      for (int side = 0; side < 2; ++side) {
        if (stored_[side] != nullptr) continue;
        if (takesColumns_) {
          projections_[side].copyColumns(context_, first, size);
        } else {
          projections_[side].project(context_, frames + first * frameSize, size * width_);
        }
      }
      context_.parallelFor(size, 20 * rowsOf(samples_), [&](int64_t begin, int64_t end) {
        for (auto slice = static_cast<int>(begin); slice < end; ++slice) {
          context_.checkCancelled();
          distances[first + slice] =
              width_ == 1 ? solveLine(slice, first + slice, frames) : solveSpace(slice);
          if (frameGradients_ != nullptr)
            pullFrame(slice, frameGradients_ + (first + slice) * frameSize);
        }
      });
      for (int side = 0; side < 2 && gradients_[side] != nullptr; ++side) {
        pullPoints(side, size, frames + first * frameSize, distances + first);
      }
      context_.reportProgress(1.0 * (first + size) / count);
    }
  }

 private:
  double bytes() const {
    const double each = width_ == 1 ? LineSolver::bytes(samples_, measure_.trimming, false)
                                    : denseBytes(measure_, kTunedSolver, shapeOfSlices());
    return Projections::bytes(samples_[0], group_ * width_) +
           Projections::bytes(samples_[1], group_ * width_) +
           std::min(group_, context_.threads()) *
               (each + (width_ > 1 || pulls_ ? 16 * width_ : 0) * rowsOf(samples_));
  }

  Sides<Sample> shapeOfSlices() const {
    return {Sample{.weights = samples_[0].weights, .rows = samples_[0].rows, .dimension = width_},
            Sample{.weights = samples_[1].weights, .rows = samples_[1].rows, .dimension = width_}};
  }

  // Once a slice is solved, its lines hold the pulls: the derivatives of its distance with respect
  // to the projected coordinates.
  void clearLines(int slice) const {
    for (const Projections& side : projections_) {
      for (int axis = 0; axis < width_; ++axis) {
        const std::span<double> line = side.line(slice * width_ + axis);
        std::fill(line.begin(), line.end(), 0);
      }
    }
  }

  double slopeOf(double mass, double length, double distance) const {
    const double ratio = length / distance;
    const double order = measure_.order;
    return mass * (order == 1 ? 1 : order == 2 ? ratio : std::pow(ratio, order - 1));
  }

  SortedValues storedLine(int side, size_t frame) const {
    const Sample& sample = samples_[side];
    const size_t size = sample.rows;
    const double* values = stored_[side] + frame * storedDoubles(sample);
    return {{values, size},
            {reinterpret_cast<const int*>(values + size), sample.weights == nullptr ? 0 : size}};
  }

  // Stored projections are measured from their own sample's centre, and a slice from the first's.
  std::span<const double> recentred(std::span<const double> stored, const double* direction,
                                    std::span<double> line) const {
    double shift = 0;
    for (size_t axis = 0; axis < centre_.size(); ++axis) {
      shift += (secondCentre_[axis] - centre_[axis]) * direction[axis];
    }
    std::ranges::transform(stored, line.begin(), [&](double value) { return value + shift; });
    return line;
  }

  double solveLine(int slice, size_t frame, const double* frames) const {
    Sides<std::vector<int>> rows;
    Sides<SortedValues> sorted;
    for (int side = 0; side < 2; ++side) {
      sorted[side] = stored_[side] != nullptr
                         ? storedLine(side, frame)
                         : sortLine(projections_[side].line(slice),
                                    pulls_ || samples_[side].weights != nullptr, rows[side]);
    }
    if (stored_[1] != nullptr) {
      sorted[1].values =
          recentred(sorted[1].values, frames + frame * centre_.size(), projections_[1].line(slice));
    }
    if (!pulls_) return lineSolver_.value(context_, sorted).distance;
    Sides<std::vector<double>> pulls = {std::vector<double>(samples_[0].rows),
                                        std::vector<double>(samples_[1].rows)};
    const Value value = lineSolver_.value(context_, sorted, [&](const Value& found) {
      return [&, distance = found.distance](Sides<int> ends, double mass, double difference) {
        if (difference == 0) return;
        const double pull =
            std::copysign(slopeOf(mass, std::abs(difference), distance), difference);
        pulls[0][ends[0]] += pull;
        pulls[1][ends[1]] -= pull;
      };
    });
    for (int side = 0; side < 2; ++side) {
      std::copy(pulls[side].begin(), pulls[side].end(), projections_[side].line(slice).begin());
    }
    return value.distance;
  }

  double solveSpace(int slice) const {
    Sides<Sample> slices = shapeOfSlices();
    Sides<std::vector<double>> points;
    for (int side = 0; side < 2; ++side) {
      points[side].resize(slices[side].coordinates());
      slices[side].points = points[side].data();
      for (size_t i = 0; i < points[side].size(); ++i) {
        points[side][i] =
            projections_[side].line(slice * width_ + static_cast<int>(i % width_))[i / width_];
      }
    }
    Reservation growth(context_, 0);
    const auto costs = pointCosts(slices, Ground::of(measure_));
    const DenseSolution found =
        solveDense(context_.step(0, 0), measure_, kTunedSolver, slices, *costs, growth);
    if (!pulls_) return found.value.distance;
    clearLines(slice);
    for (const Flow& flow : found.solution.plan) {
      const double length = costs->length(flow.rows[0], flow.rows[1]);
      const double slope = slopeOf(toDouble(flow.mass) / toDouble(found.masses.totals.one), length,
                                   found.value.distance);
      for (int axis = 0; length > 0 && axis < width_; ++axis) {
        const double difference =
            slices[0].coordinate(flow.rows[0], axis) - slices[1].coordinate(flow.rows[1], axis);
        projections_[0].line(slice * width_ + axis)[flow.rows[0]] += slope * difference / length;
        projections_[1].line(slice * width_ + axis)[flow.rows[1]] -= slope * difference / length;
      }
    }
    return found.value.distance;
  }

  void pullFrame(int slice, double* gradient) const {
    const int dimension = samples_[0].dimension;
    std::fill_n(gradient, static_cast<size_t>(width_) * dimension, 0);
    for (int direction = 0; direction < width_; ++direction, gradient += dimension) {
      for (int side = 0; side < 2; ++side) {
        const std::span<const double> pulls = projections_[side].line(slice * width_ + direction);
        samples_[side].visit(
            [&](const auto* points) { addPulled(pulls, points, centre_, gradient); });
      }
    }
  }

  void pullPoints(int side, int slices, const double* frames, const double* distances) const {
    const int dimension = samples_[0].dimension;
    std::vector<double> factors;
    factors.reserve(static_cast<size_t>(slices) * width_);
    for (int direction = 0; direction < slices * width_; ++direction) {
      factors.push_back(measure_.order *
                        std::pow(distances[direction / width_], measure_.order - 1));
    }
    context_.parallelFor(
        samples_[side].rows, 0.3 * slices * width_ * dimension, [&](int64_t begin, int64_t end) {
          for (int64_t row = begin; row < end; ++row) {
            double* __restrict gradient = gradients_[side] + row * dimension;
            for (int direction = 0; direction < slices * width_; ++direction) {
              const double pull = factors[direction] * projections_[side].line(direction)[row];
              const double* unit = frames + static_cast<size_t>(direction) * dimension;
              for (int axis = 0; axis < dimension; ++axis) gradient[axis] += pull * unit[axis];
            }
          }
        });
  }

  const Context& context_;
  Measure measure_;
  Sides<Sample> samples_;
  bool takesColumns_;
  int width_;
  int group_;
  Sides<double*> gradients_;
  double* frameGradients_;
  bool pulls_;
  Sides<const double*> stored_;
  Reservation memory_;
  std::vector<double> centre_;
  std::vector<double> secondCentre_;
  Sides<Projections> projections_;
  LineSolver lineSolver_;
};

}  // namespace

int scoreSlices(int64_t cpu, int64_t control, const double* measure, const int64_t* samples,
                int width, int count, const double* frames, const int64_t* fields,
                double* distances, char* message) {
  return guarded(message, [&] {
    const Context context(cpu, control);
    Slicer(context, Measure::at(measure), Sample::pairAt(samples), width, count, fields)
        .run(count, frames, distances);
  });
}

int projectReference(int64_t cpu, int64_t control, const int64_t* sample, int count,
                     const double* frames, int64_t projections, char* message) {
  return guarded(message, [&] {
    const Context context(cpu, control);
    const Sample reference = Sample::at(sample);
    const int group = framesAtOnce(context, reference.rows, 1, count);
    const Reservation memory(
        context, Projections::bytes(reference, group) + 12.0 * context.threads() * reference.rows);
    const std::vector<double> centre = centreOf(reference);
    Projections lines(reference, centre, group);
    for (int first = 0; first < count; first += group) {
      const int size = std::min(group, count - first);
      lines.project(context, frames + static_cast<size_t>(first) * reference.dimension, size);
      context.parallelFor(size, 10.0 * reference.rows, [&](int64_t begin, int64_t end) {
        std::vector<int> rows;
        for (auto slice = static_cast<int>(begin); slice < end; ++slice) {
          const SortedValues sorted =
              sortLine(lines.line(slice), reference.weights != nullptr, rows);
          double* stored =
              pointerAt<double>(projections) + (first + slice) * storedDoubles(reference);
          stored = std::copy(sorted.values.begin(), sorted.values.end(), stored);
          std::copy(sorted.rows.begin(), sorted.rows.end(), reinterpret_cast<int*>(stored));
        }
      });
      context.reportProgress(1.0 * (first + size) / count);
    }
  });
}

}  // namespace barrow
