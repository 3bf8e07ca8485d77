// The flat API of the smooth distance: chooses a method by the dimension that the points span.
#include "barrow/smooth.h"

#include "exact/multiscale.h"
#include "smooth/bounds.h"
#include "smooth/cones.h"
#include "smooth/grid_density.h"
#include "smooth/line_norm.h"
#include "smooth/node_norm.h"

namespace barrow {
namespace {

constexpr double kMostGridNodes = 60000;
// Coarser than this, a Gaussian's samples no longer add up to its mass.
constexpr double kWidestSpacing = 1.4;

double toleranceFor(int dimension, const double* options) {
  if (dimension == 1) return kLineTolerance;
  return options[kSmoothTolerance] > 0 ? options[kSmoothTolerance] : dimension == 2 ? 1e-3 : 1e-2;
}

double nodesAt(const GridDensity& density, int dimension, double spacing) {
  return density.volume() / std::pow(spacing, dimension);
}

// The error of a grid goes as the square of its spacing, so each is extrapolated with the one twice
// as coarse. That law is rough on coarse grids, so the error estimate exceeds the whole correction.
bool refineOnGrids(const Context& context, const SignedMeasure& measure, double tolerance,
                   Bracket& bracket) {
  const GridDensity density(measure);
  if (nodesAt(density, measure.dimension, kWidestSpacing / 2) > kMostGridNodes) return false;
  const std::vector<double> moments = density.moments(measure.weights.data());
  std::vector<double> costs;
  double value = 0;
  double error = HUGE_VAL;
  double spacing = kWidestSpacing;
  for (int level = 0; level < 3 || ((level < 4 || error > tolerance * value) &&
                                    nodesAt(density, measure.dimension, spacing) <= kMostGridNodes);
       ++level, spacing /= std::numbers::sqrt2) {
    const SignedMeasure nodes = density.nodes(context, moments, measure.mixtureWeight(), spacing);
    const SignedTransport transport = transportSigned(context, nodes, nodes.weights.data(), 1);
    costs.push_back(transport.cost);
    const double correction = level < 2 ? 0 : (transport.cost - costs[level - 2]) / 3;
    error = 1.25 * std::max(std::abs(transport.cost + correction - value), std::abs(correction));
    value = transport.cost + correction;
    if (!transport.sinks.empty())
      bracket.slope = Cones::attaining(context, transport, nodes).smoothedSlope();
    context.reportProgress(1 - 1.0 / (level + 2));
  }
  bracket.value = std::clamp(value, bracket.lower, bracket.upper);
  bracket.lower = std::max(bracket.lower, bracket.value - error);
  bracket.upper = std::min(bracket.upper, bracket.value + error);
  bracket.method = kSmoothOnGrid;
  return true;
}

Bracket measureAsItIs(const Context& context, const SignedMeasure& measure, const double* options) {
  if (measure.dimension == 1) {
    Bracket bracket{.method = kSmoothOnLine};
    bracket.value =
        LineNorm(context, measure)
            .norm(context, measure.weights.data(), measure.mixtureWeight(), &bracket.slope);
    bracket.lower = bracket.value * (1 - kLineTolerance);
    bracket.upper = bracket.value * (1 + kLineTolerance);
    return bracket;
  }
  const double tolerance = toleranceFor(measure.dimension, options);
  Bracket bracket = quickBounds(measure);
  // Only bounds that all but meet make the gradient of the lower one the right gradient.
  if (!isWithin(bracket, tolerance / 1000)) {
    if (measure.dimension <= 3 && refineOnGrids(context, measure, tolerance, bracket))
      return bracket;
    narrowBounds(context, measure, tolerance, static_cast<int64_t>(options[kSmoothSeed]), bracket);
  }
  bracket.value = (bracket.lower + bracket.upper) / 2;
  return bracket;
}

Bracket measureInSpan(const Context& context, const SignedMeasure& given, const double* options) {
  if (given.dimension == 1) return measureAsItIs(context, given, options);
  const SignedMeasure measure = given.cancelled();
  if (measure.size == 0) {
    return {0, 0, 0, kSmoothByBounds, [size = given.dimension](const double*, double* gradient) {
              std::fill_n(gradient, size, 0);
            }};
  }
  if (const std::optional<Span> span = Span::of(measure)) {
    Bracket bracket = measureAsItIs(context, measure.projected(span->directions), options);
    const int rank = static_cast<int>(span->directions.size()) / given.dimension;
    // The directions that were left out may be just where the distance lies.
    if (span->loss <= toleranceFor(std::max(rank, 2), options) / 10 * bracket.value) {
      bracket.upper += span->loss;
      bracket.slope = [rank, size = given.dimension, directions = span->directions,
                       inner = bracket.slope](const double* point, double* gradient) {
        std::array<double, 3> place{};
        std::array<double, 3> slope{};
        for (int k = 0; k < rank; ++k) place[k] = dot(point, &directions[k * size], size);
        inner(place.data(), slope.data());
        std::fill_n(gradient, size, 0);
        for (int i = 0; i < rank * size; ++i) gradient[i % size] += slope[i / size] * directions[i];
      };
      return bracket;
    }
  }
  return measureAsItIs(context, measure, options);
}

void replicateNorms(const Context& context, const SignedMeasure& measure, const double* options,
                    int count, const double* weights, double* norms) {
  constexpr double kMostReplicateNodes = 3000;
  const auto forEachReplicate = [&](const auto& normOf) {
    context.parallelFor(count, 2e4 + 6.0 * measure.size, [&](int64_t begin, int64_t end) {
      for (int64_t i = begin; i < end; ++i) {
        const double* own = weights + i * (measure.size + 1);
        norms[i] = normOf(own, own[measure.size]);
      }
    });
  };
  if (measure.dimension == 1) {
    const LineNorm line(context, measure);
    forEachReplicate([&](const double* own, double mixture) {
      return line.norm(context, own, mixture, nullptr);
    });
    return;
  }
  if (measure.dimension <= 3) {
    const GridDensity density(measure);
    if (nodesAt(density, measure.dimension, kWidestSpacing) <= kMostReplicateNodes) {
      forEachReplicate([&](const double* own, double mixture) {
        const SignedMeasure nodes =
            density.nodes(context, density.moments(own), mixture, kWidestSpacing);
        return transportSigned(context, nodes, nodes.weights.data(), 1).cost;
      });
      return;
    }
  }
  nodeNorms(context, measure, static_cast<int>(options[kSmoothNodes]),
            static_cast<int64_t>(options[kSmoothSeed]), count, weights, norms);
}

// Boxes on the line take the most for each point when σ is tiny.
double bytesFor(const Context& context, const Sides<Sample>& samples, double solvedPoints,
                int atOnce) {
  const double points = 1.0 * samples[0].rows + samples[1].rows;
  const int dimension = samples[0].dimension;
  const double solves = dimension == 1 ? 0 : multiscaleBytes(solvedPoints, dimension);
  return points * (32.0 * dimension + 200 * std::min(atOnce, context.threads())) + solves;
}

}  // namespace

int measureSmooth(int64_t cpu, int64_t control, const double* options, const int64_t* samples,
                  const double* mixture, int64_t gradient, double* result, char* message) {
  return guarded(message, [&] {
    const Context context(cpu, control);
    const Sides<Sample> given = Sample::pairAt(samples);
    const double solved = given[0].dimension <= 3
                              ? kMostGridNodes
                              : std::min(given[0].rows + given[1].rows, 4 * kMostTransported);
    const Reservation memory(context, bytesFor(context, given, solved, 1));
    const SignedMeasure measure = SignedMeasure::of(context, given, options, mixture);
    const Bracket bracket = measureInSpan(context, measure, options);
    result[kSmoothDistance] = options[kSmoothSigma] * bracket.value;
    result[kSmoothLower] = options[kSmoothSigma] * bracket.lower;
    result[kSmoothUpper] = options[kSmoothSigma] * bracket.upper;
    result[kSmoothMethod] = bracket.method;
    for (int row = 0; gradient != 0 && row < measure.size; ++row) {
      context.checkCancelled();
      double* own = pointerAt<double>(gradient) + static_cast<size_t>(row) * measure.dimension;
      bracket.slope(measure.point(row), own);
      for (int axis = 0; axis < measure.dimension; ++axis) own[axis] *= measure.weights[row];
    }
  });
}

int measureSmoothReplicates(int64_t cpu, int64_t control, const double* options,
                            const int64_t* samples, const double* mixture, int count,
                            int64_t weights, double* norms, char* message) {
  return guarded(message, [&] {
    const Context context(cpu, control);
    const Sides<Sample> given = Sample::pairAt(samples);
    const double nodes = std::max(options[kSmoothNodes], 6000.0);
    const Reservation memory(
        context, bytesFor(context, given, nodes * context.threads(), count) + 8 * nodes * count);
    const SignedMeasure measure = SignedMeasure::of(context, given, options, mixture);
    const std::optional<Span> span = measure.dimension > 1 ? Span::of(measure) : std::nullopt;
    const auto* all = pointerAt<const double>(weights);
    if (span) {
      replicateNorms(context, measure.projected(span->directions), options, count, all, norms);
    } else {
      replicateNorms(context, measure, options, count, all, norms);
    }
    for (int i = 0; i < count; ++i) norms[i] *= options[kSmoothSigma];
  });
}

int spreadOnNodes(int64_t cpu, int64_t control, const double* options, const int64_t* samples,
                  int count, int64_t weights, double* nodes, double* onNodes, char* message) {
  return guarded(message, [&] {
    const Context context(cpu, control);
    const Sides<Sample> given = Sample::pairAt(samples);
    const Reservation memory(context, bytesFor(context, given, 0, 1));
    const SignedMeasure drawn = spreadPoints(
        context, SignedMeasure::of(context, {given[0], Sample{}}, options, nullptr),
        SignedMeasure::of(context, given, options, nullptr),
        static_cast<int>(options[kSmoothNodes]), static_cast<int64_t>(options[kSmoothSeed]), count,
        pointerAt<const double>(weights), onNodes);
    std::transform(drawn.point(0), drawn.point(drawn.size), nodes,
                   [&](double value) { return value * options[kSmoothSigma]; });
  });
}

}  // namespace barrow
