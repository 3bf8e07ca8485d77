#include "smooth/node_norm.h"

#include "sinkhorn/kernels.h"
#include "smooth/draws.h"
#include "smooth/transport.h"

namespace barrow {
namespace {

// Turns logarithms into shares that add up to 1, and returns the logarithm of their total.
double normalise(double* values, int count) {
  const double peak = *std::max_element(values, values + count);
  for (int i = 0; i < count; ++i) values[i] = greater(values[i] - peak, -200.0);
  sinkhornKernels<double>().exp(values, count);
  const double total = std::accumulate(values, values + count, 0.0);
  for (int i = 0; i < count; ++i) values[i] /= total;
  return peak + std::log(total);
}

// Half goes by the distance from the mean, so that a far point, which sways the norm, gets nodes.
std::vector<double> priorsOf(const SignedMeasure& measure) {
  std::vector<double> mean(measure.dimension);
  for (int row = 0; row < measure.size; ++row) {
    for (int axis = 0; axis < measure.dimension; ++axis)
      mean[axis] += measure.point(row)[axis] / measure.size;
  }
  std::vector<double> priors(measure.size);
  for (int row = 0; row < measure.size; ++row) {
    priors[row] = 1 + distanceBetween(measure.point(row), mean.data(), measure.dimension);
  }
  const double total = std::accumulate(priors.begin(), priors.end(), 0.0);
  for (double& prior : priors) prior = (prior / total + 1.0 / measure.size) / 2;
  return priors;
}

// The points and then the Gaussians, each with a smoothed density.
struct Sources {
  const SignedMeasure& measure;
  std::vector<double> pointPriors = priorsOf(measure);

  int count() const { return measure.size + static_cast<int>(measure.mixture.size()); }

  // The mixture gets as many nodes as the points together.
  double prior(int source) const {
    return source < measure.size ? pointPriors[source]
                                 : measure.mixture[source - measure.size].weight;
  }

  double logDensity(int source, const double* at) const {
    if (source >= measure.size) return measure.mixture[source - measure.size].logDensity(at);
    const double length = distanceBetween(at, measure.point(source), measure.dimension);
    return -length * length / 2;
  }

  double weightIn(const double* replicate, int source) const {
    return source < measure.size ? replicate[source] : replicate[measure.size] * prior(source);
  }
};

// A node's weight is the logarithm of the density that it was drawn from.
SignedMeasure drawNodes(const Context& context, const Sources& sources, int count, uint64_t seed) {
  const SignedMeasure& measure = sources.measure;
  Picker picker;
  std::vector<double> logPriors;
  for (int source = 0; source < sources.count(); ++source) {
    picker.add(sources.prior(source));
    logPriors.push_back(std::log(sources.prior(source)));
  }
  SignedMeasure nodes(measure.dimension, count);
  nodes.size = count;
  Draws draws(seed, 0);
  std::vector<double> noise(measure.dimension);
  for (int node = 0; node < count; ++node) {
    const auto source = static_cast<int>(picker.at(draws.uniform()));
    double* at = nodes.point(node);
    draws.fillNormal({at, noise.size()});
    if (source < measure.size) {
      std::transform(at, at + measure.dimension, measure.point(source), at, std::plus());
    } else {
      draws.fillNormal(noise);
      measure.mixture[source - measure.size].addDraw(noise.data(), at);
    }
  }
  context.parallelFor(
      count, (5.0 + measure.dimension) * sources.count(), [&](int64_t begin, int64_t end) {
        const Buffer<double> terms(roundUp(sources.count(), kLineStep));
        for (auto node = static_cast<int>(begin); node < end; ++node) {
          context.checkCancelled();
          for (int source = 0; source < sources.count(); ++source) {
            terms[source] = logPriors[source] + sources.logDensity(source, nodes.point(node));
          }
          nodes.weights[node] = normalise(terms.data(), sources.count());
        }
      });
  return nodes;
}

// Turns a source's log density ratios into shares that add up to 1. Dividing by their total would
// treat a Gaussian unlike the mean of its draws, so beside a mixture the map is kept linear.
void toShares(const Sources& sources, double* values, int count) {
  const double logTotal = normalise(values, count);
  if (sources.measure.mixture.empty()) return;
  // The priors add up to 2.
  const double total = 2 * std::exp(logTotal) / count;
  for (int node = 0; node < count; ++node)
    values[node] = total * values[node] + (1 - total) / count;
}

// Adds the sources from `firstSource` on to the nodes of each of `count` replicates.
template <class WeightOf>
void spread(const Context& context, const Sources& sources, int firstSource,
            const SignedMeasure& nodes, int count, const WeightOf& weightOf, double* onNodes) {
  constexpr int kSourcesAtOnce = 64;
  const int nodeCount = nodes.size;
  const size_t stride = roundUp(nodeCount, kLineStep);
  const Buffer<double> shares(kSourcesAtOnce * stride);
  for (int first = firstSource; first < sources.count(); first += kSourcesAtOnce) {
    context.checkCancelled();
    const int size = std::min(kSourcesAtOnce, sources.count() - first);
    context.parallelFor(size, (5.0 + nodes.dimension) * nodeCount, [&](int64_t begin, int64_t end) {
      for (auto i = static_cast<int>(begin); i < end; ++i) {
        for (int node = 0; node < nodeCount; ++node) {
          shares[i * stride + node] =
              sources.logDensity(first + i, nodes.point(node)) - nodes.weights[node];
        }
        toShares(sources, &shares[i * stride], nodeCount);
      }
    });
    context.parallelFor(count, 0.3 * size * nodeCount, [&](int64_t begin, int64_t end) {
      for (int64_t replicate = begin; replicate < end; ++replicate) {
        double* __restrict sums = &onNodes[replicate * nodeCount];
        for (int i = 0; i < size; ++i) {
          const double weight = weightOf(replicate, first + i);
          const double* own = &shares[i * stride];
          for (int node = 0; node < nodeCount; ++node) sums[node] += weight * own[node];
        }
      }
    });
  }
}

}  // namespace

void nodeNorms(const Context& context, const SignedMeasure& measure, int nodeCount, uint64_t seed,
               int count, const double* weights, double* norms) {
  const Sources sources{measure};
  const SignedMeasure nodes = drawNodes(context, sources, nodeCount, seed);
  std::vector<double> onNodes(static_cast<size_t>(count) * nodeCount);
  const auto weightOf = [&](int64_t replicate, int source) {
    return sources.weightIn(weights + replicate * (measure.size + 1), source);
  };
  spread(context, sources, 0, nodes, count, weightOf, onNodes.data());
  context.parallelFor(count, 3e3 * nodeCount, [&](int64_t begin, int64_t end) {
    for (int64_t replicate = begin; replicate < end; ++replicate) {
      norms[replicate] = transportSigned(context, nodes, &onNodes[replicate * nodeCount], 1).cost;
    }
  });
}

SignedMeasure spreadPoints(const Context& context, const SignedMeasure& anchors,
                           const SignedMeasure& measure, int nodeCount, uint64_t seed, int count,
                           const double* weights, double* onNodes) {
  SignedMeasure nodes = drawNodes(context, Sources{anchors}, nodeCount, seed);
  const auto weightOf = [&](int64_t replicate, int source) {
    return weights[replicate * (measure.size - anchors.size) + source - anchors.size];
  };
  std::fill_n(onNodes, static_cast<size_t>(count) * nodeCount, 0);
  spread(context, Sources{measure}, anchors.size, nodes, count, weightOf, onNodes);
  return nodes;
}

}  // namespace barrow
