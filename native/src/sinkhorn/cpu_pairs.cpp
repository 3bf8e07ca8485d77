#include "sinkhorn/cpu_pairs.h"

#include "geometry/costs.h"
#include "runtime/hash.h"
#include "sinkhorn/centring.h"

namespace barrow {
namespace {

constexpr double kMostKeptBytes = 512 << 20;
constexpr int kMostChunks = 32;

int chunksFor(const SinkhornTask& task) {
  const int64_t wanted = int64_t{task.nodes(0)} * task.nodes(1) >> 17;
  return static_cast<int>(
      std::clamp<int64_t>(wanted, 1, std::min(kMostChunks, panelsFor(task.nodes(0)))));
}

}  // namespace

// Rows a multiple of 4 KiB apart would compete for the same few cache lines.
template <class T>
ptrdiff_t CpuPairs<T>::strideFor(int targets) {
  const ptrdiff_t stride = roundUp(targets, kPanel);
  return stride % 256 == 0 ? stride + kLineStep : stride;
}

// A low block stays in the cache between its passes. A high one shares each read of the targets,
// which matters once they are too many for the cache.
template <class T>
int CpuPairs<T>::heightFor(const SinkhornTask& task) {
  constexpr size_t kCachedBytes = 1 << 20;
  const size_t coordinates = std::max(task.samples[0].coordinates(), task.samples[1].coordinates());
  return coordinates * sizeof(T) <= kCachedBytes ? 8 : kPanel;
}

template <class T>
CpuPairs<T>::CpuPairs(const Context& context, const SinkhornTask& task, Workspace<T>& work,
                      Reservation& memory)
    : context_(context),
      task_(task),
      work_(work),
      height_(heightFor(task)),
      kernelOffsets_(stride(0)),
      chunks_(chunksFor(task)),
      partialSums_(chunks_ * stride(0)) {
  const double blockBytes = sizeof(T) * height_ * static_cast<double>(stride(0));
  keptBlocks_ = static_cast<int>(std::min<double>(blocks(0), kMostKeptBytes / blockBytes));
  while (!memory.tryGrow(keptBlocks_ * blockBytes)) keptBlocks_ /= 2;
  kernel_ = Buffer<T>(stride(0) * height_ * keptBlocks_);
}

template <class T>
double CpuPairs<T>::bytes(const Context& context, const SinkhornTask& task) {
  const double lines = 1 + chunksFor(task) + (heightFor(task) + kSpareLines) * context.threads();
  return sizeof(T) *
         (lines * static_cast<double>(strideFor(std::max(task.nodes(0), task.nodes(1)))) +
          (2.0 * kPanel + task.nodes(0) + task.nodes(1)) * (task.samples[0].dimension + 2));
}

template <class T>
double CpuPairs<T>::nanosPerBlock(int side) const {
  return (1 + nanosPerPair(task_.samples[0].dimension)) * height_ *
         static_cast<double>(stride(side));
}

template <class T>
Buffer<T> CpuPairs<T>::newScratch(int side) const {
  Buffer<T> scratch((height_ + kSpareLines) * stride(side));
  std::fill_n(scratch.data() + height_ * stride(side), kSpareLines * stride(side), 0);
  return scratch;
}

template <class T>
void CpuPairs<T>::measure() {
  const int dimension = task_.samples[0].dimension;
  for (int axis = 0; axis < dimension; ++axis) work_.centre[axis] = centreOn(task_, axis);
  for (int side = 0; side < 2; ++side) {
    const Sample& sample = task_.samples[side];
    for (int row = 0; row < sample.rows; ++row) {
      PointSize size;
      for (int axis = 0; axis < dimension; ++axis) {
        size.add(sample.coordinate(row, axis), work_.centre[axis], work_.inverseScale);
      }
      work_.sides[side].size[row] = size.at<T>(task_.order);
    }
  }
}

// For products, the bias is a squared norm and each factor carries half of the 2 in 2 x·y.
template <class T>
void CpuPairs<T>::pack() {
  measure();
  const int dimension = task_.samples[0].dimension;
  Packing packing{{work_.centre, work_.centre + dimension},
                  work_.inverseScale * (task_.usesProducts() ? std::sqrt(2.0) : 1),
                  Arithmetic<T>::coordinateLimit(dimension),
                  task_.usesProducts() ? 0.5 : 0};
  for (int side = 0; side < 2; ++side) {
    panels_[side].emplace(context_, task_.samples[side], packing);
  }
}

template <class T>
void CpuPairs<T>::fillCosts(int side, int block, T* out) const {
  const auto& own = work_.sides[side];
  const auto& other = work_.sides[1 - side];
  const GeometryKernels<T>& geometry = geometryKernels<T>();
  const int points = std::min(height_, own.points - block * height_);
  const int panels = panelsFor(other.points);
  // A few panels at a time leave room for a look at the caller.
  const int panelsAtOnce = 1 + (1 << 16) / task_.samples[0].dimension;
  for (int first = 0; points > 0 && first < panels; first += panelsAtOnce) {
    context_.checkCancelled();
    geometry.tile[task_.usesProducts() ? kNegatedProducts : kSquaredDifferences](
        pointAt(side, block * height_), points, panels_[1 - side]->panel(first),
        std::min(panelsAtOnce, panels - first), task_.samples[0].dimension, out + first * kPanel,
        stride(side));
  }
  for (int row = 0; row < rowsIn(side, block); ++row) {
    T* line = out + row * stride(side);
    if (row < points) {
      geometry.power(line, panels * kPanel, 1, static_cast<T>(task_.order / 2),
                     Arithmetic<T>::kCeiling);
    }
    std::fill(line + (row < points ? other.points : 0), line + stride(side), 0);
    if (row == points && other.nodes > other.points) line[other.points] = Arithmetic<T>::kCeiling;
  }
}

template <class T>
CostLine<T> CpuPairs<T>::lineOf(int side, int query, const T* costs) const {
  const auto& other = work_.sides[1 - side];
  return {costs,        roundUp(other.nodes, kLineStep), work_.sides[side].base[query], other.base,
          other.offset, static_cast<T>(work_.coldness)};
}

template <class T>
template <class Body>
void CpuPairs<T>::forEachBlock(int side, const Body& body) const {
  context_.parallelFor(blocks(side), nanosPerBlock(side), [&](int64_t begin, int64_t end) {
    const Buffer<T> costs = newScratch(side);
    for (auto block = static_cast<int>(begin); block < end; ++block) {
      fillCosts(side, block, costs.data());
      body(block, costs.data(), costs.data() + height_ * stride(side));
    }
  });
}

template <class T>
void CpuPairs<T>::logSums(int side) {
  forEachBlock(side, [&](int block, const T* costs, T* scratch) {
    for (int row = 0; row < rowsIn(side, block); ++row, costs += stride(side)) {
      const int query = block * height_ + row;
      const auto line = kernels_.exponentiate(lineOf(side, query, costs), scratch, scratch);
      work_.sides[side].sums[query] = line.peak + std::log(line.sum);
    }
  });
}

// Returns the row's peak.
template <class T>
double CpuPairs<T>::fillKernelRow(int query, const T* costs, T* exponents, T* out) const {
  CostLine<T> line = lineOf(0, query, costs);
  line.offsets = kernelOffsets_.data();
  return kernels_.exponentiate(line, exponents, out).peak;
}

// Only the result goes to `out`, which is seldom in the cache.
template <class T>
void CpuPairs<T>::fillKernel(int block, T* scratch, T* out) const {
  fillCosts(0, block, scratch);
  const int rows = rowsIn(0, block);
  for (int row = 0; row < rows; ++row) {
    const int query = block * height_ + row;
    T* costs = scratch + row * stride(0);
    work_.peak[query] = fillKernelRow(query, costs, costs, out + row * stride(0));
  }
  std::fill(out + rows * stride(0), out + roundUp(rows, 4) * stride(0), 0);
}

template <class T>
void CpuPairs<T>::scaleChunk(int chunk, bool rebuild, Buffer<T>& scratch) {
  const auto& rows = work_.sides[0];
  T* sums = partialSums_.data() + chunk * stride(0);
  std::fill_n(sums, stride(0), 0);
  const auto end = static_cast<int>((chunk + int64_t{1}) * blocks(0) / chunks_);
  for (auto block = static_cast<int>(int64_t{chunk} * blocks(0) / chunks_); block < end;) {
    context_.checkCancelled();
    const int first = block * height_;
    const bool isKept = block < keptBlocks_;
    const bool isReady = isKept && !rebuild;
    if (!isReady && !scratch) scratch = newScratch(0);
    T* kernel = isKept ? kernel_.data() + first * stride(0) : scratch.data();
    if (!isReady) fillKernel(block, scratch.data(), kernel);
    block = isReady ? std::min(end, keptBlocks_) : block + 1;
    kernels_.scale(kernel, stride(0), std::min(block * height_, rows.nodes) - first,
                   roundUp(work_.sides[1].nodes, kLineStep), work_.scaling, rows.mass + first,
                   rows.sums + first, sums);
  }
}

template <class T>
void CpuPairs<T>::scale(bool rebuild) {
  const auto& columns = work_.sides[1];
  if (rebuild)
    std::copy_n(columns.offset, roundUp(columns.nodes, kLineStep), kernelOffsets_.data());
  // Turning round starts each sweep on what the last one left in the cache.
  backwards_ = !backwards_;
  const double nanosEach = (rebuild || keptBlocks_ < blocks(0) ? 1 : 0.1) * nanosPerBlock(0);
  context_.parallelFor(chunks_, nanosEach * blocks(0) / chunks_, [&](int64_t begin, int64_t end) {
    Buffer<T> scratch;
    for (auto chunk = static_cast<int>(begin); chunk < end; ++chunk) {
      scaleChunk(backwards_ ? chunks_ - 1 - chunk : chunk, rebuild, scratch);
    }
  });
  std::copy_n(partialSums_.data(), columns.nodes, columns.sums);
  for (int chunk = 1; chunk < chunks_; ++chunk) {
    const T* sums = partialSums_.data() + chunk * stride(0);
    for (int j = 0; j < columns.nodes; ++j) columns.sums[j] += sums[j];
  }
}

template <class T>
int CpuPairs<T>::rescale(int most) {
  const auto& columns = work_.sides[1];
  int taken = 0;
  for (; taken < most; ++taken) {
    if (taken > 0) scale(false);
    if (!kernels_.rescale(columns.nodes, columns.mass, columns.sums, work_.scaling)) break;
  }
  return taken;
}

// A look at the caller costs about as much as a sweep over a few dozen rows.
template <class T>
int CpuPairs<T>::stepsAtOnce() const {
  return work_.sides[0].nodes < 1024 ? 64 : 16;
}

// Each query reads its noise from a random place in one table.
template <class T>
void CpuPairs<T>::draw(int side, int round, Draw* out) {
  const auto width = static_cast<int>(stride(side));
  const Buffer<T> noise(2 * stride(side));
  for (int i = 0; i < 2 * width; ++i) noise[i] = static_cast<T>(1 / (1 - unitHash(2 * round, i)));
  kernels_.log(noise.data(), 2 * width);
  forEachBlock(side, [&](int block, const T* costs, T* keys) {
    for (int row = 0; row < rowsIn(side, block); ++row, costs += stride(side)) {
      const int query = block * height_ + row;
      const auto start = static_cast<int>(unitHash(2 * round + 1, query) * width);
      out[query] = kernels_.draw(lineOf(side, query, costs), noise.data() + start, keys);
    }
  });
}

// The last sweep has left the plan in the kernel and `scaling`.
template <class T>
void CpuPairs<T>::summarise() {
  const auto& columns = work_.sides[1];
  const int count = roundUp(columns.nodes, kLineStep);
  forEachBlock(0, [&](int block, const T* costs, T* plan) {
    for (int row = 0; row < rowsIn(0, block); ++row, costs += stride(0)) {
      const int query = block * height_ + row;
      const bool isKept = block < keptBlocks_;
      if (!isKept) fillKernelRow(query, costs, plan, plan);
      const T* kernel = isKept ? kernel_.data() + query * stride(0) : plan;
      const double unit =
          work_.sides[0].mass[query] / kernels_.multiply(kernel, work_.scaling, count, plan);
      if (columns.nodes > columns.points) plan[columns.points] = 0;
      RowSummary& sums = work_.summaries[query];
      sums = kernels_.summarise(costs, plan, count, work_.shrink, work_.fill, work_.potential);
      for (double* sum : {&sums.mass, &sums.cost, &sums.shrunkMass, &sums.shrunkCost}) *sum *= unit;
    }
  });
}

template <class T>
void CpuPairs<T>::differentiate(int side, double unit, double* out) {
  const auto& own = work_.sides[side];
  const int targets = work_.sides[1 - side].points;
  const int dimension = task_.samples[0].dimension;
  if (task_.usesProducts()) unit /= std::sqrt(2.0);
  forEachBlock(side, [&](int block, const T* costs, T* weights) {
    std::vector<double> pulls(size_t{4} * dimension);
    const int points = std::min(height_, own.points - block * height_);
    for (int first = 0; first < points; first += 4) {
      const int count = std::min(4, points - first);
      std::array<double, 4> units{};
      for (int i = 0; i < count; ++i) {
        const int query = block * height_ + first + i;
        const CostLine<T> line = lineOf(side, query, costs + (first + i) * stride(side));
        T* weight = weights + i * stride(side);
        units[i] =
            unit * std::exp(kernels_.exponentiate(line, weight, weight).peak + own.offset[query]);
        kernels_.weigh(line.costs, line.count, static_cast<T>(task_.order), weight);
        std::fill(weight + targets, weight + stride(side), 0);
      }
      kernels_.pull(pointAt(side, block * height_ + first), panels_[1 - side]->panel(0),
                    panelsFor(targets), dimension, weights, stride(side), pulls.data());
      double* gradient = out + static_cast<size_t>(block * height_ + first) * dimension;
      for (int i = 0; i < count * dimension; ++i) gradient[i] = units[i / dimension] * pulls[i];
    }
  });
}

template class CpuPairs<float>;
template class CpuPairs<double>;

}  // namespace barrow
