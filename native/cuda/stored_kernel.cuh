// A small problem's kernel matrix, which one block stores and scales: Pairs::scale and rescale.
//
// A warp takes four rows at a time, and one reading of them serves both half-steps. The last rows
// lie in shared memory, as many as fit, and the others in global memory. During a run of steps
// each warp keeps its first rows in registers, so that 256 × 256 floats never leave the chip.
#pragma once

#include "sinkhorn/iteration.h"
#include "strips.cuh"
#include "tiles.cuh"

namespace barrow {

// Of a block that solves a problem. Doubles need more registers for each thread.
template <class T>
constexpr int kMostThreads = (Arithmetic<T>::kIsFloat ? kMostWarps : 12) * kWarp;

template <class T>
class StoredKernel {
  static constexpr int kRowsAtOnce = 4;
  // The columns of a row that a warp reads with one instruction.
  static constexpr int kRunColumns = 4 * kWarp;
  static constexpr int kHeldRounds = Arithmetic<T>::kIsFloat ? 2 : 0;

 public:
  static constexpr int kMostColumns = 2 * kRunColumns;
  static constexpr int kMostRows = 1024;

  BARROW_SHARED static bool fits(const SinkhornTask& task) {
    return task.samples[0].rows <= kMostRows && task.samples[1].rows <= kMostColumns;
  }

  // `shared` has measured the block's shared memory so far. The block needs more threads than there
  // are columns.
  BARROW_SHARED StoredKernel(const SinkhornTask& task, int warps, Carver& shared,
                             size_t mostSharedBytes, Carver& global) {
    if (!fits(task)) return;
    stride_ = roundUp(task.samples[1].rows, kRunColumns);
    rows_ = roundUp(task.nodes(0), kRowsAtOnce);
    const auto take = [&](int count) {
      const auto offset = static_cast<int>(shared.bytes());
      T* unused = nullptr;
      shared.take(unused, count);
      return offset;
    };
    linesAt_ =
        take((kFirstWarpLine + warps) * lineLength(stride_) + rows_ * sizeof(Row) / sizeof(T));
    const size_t room = mostSharedBytes - lesser(mostSharedBytes, shared.bytes());
    const auto sharedRows = static_cast<int>(room / (stride_ * sizeof(T)));
    firstSharedRow_ = rows_ - lesser(sharedRows / kRowsAtOnce * kRowsAtOnce, rows_);
    entriesAt_ = take((rows_ - firstSharedRow_) * stride_);
    global.take(globalEntries_, firstSharedRow_ * stride_);
  }

  __device__ bool isUsed() const { return stride_ > 0; }

  // The first stage of filling the kernel, which leaves each real pair's exponent in its place.
  __device__ void storeExponents(const GpuProblem<T>& problem, const Strip& strip) const {
    const CostTiles<T> tiles(problem, 0, strip.queryTile);
    for (int tile = strip.firstTile; tile < strip.endTile; ++tile) {
      Held<T> costs;
      Run<T, kHeldTargets> exponents[kHeldQueries];
      tiles.compute(tile, costs);
      tiles.forEachExponent(tile, costs, [&](int query, int target, T exponent) {
        exponents[query][target] = exponent;
      });
      if (tiles.firstQuery() >= rows_) continue;
      withRows(tiles.firstQuery(), stride_, [&](T* entries) {
        BARROW_UNROLL
        for (int query = 0; query < kHeldQueries; ++query) {
          exponents[query].storeAt(entries + query * stride_ + tile * kTile + firstHeldTarget());
        }
      });
    }
  }

  // The second stage, after a barrier.
  __device__ void exponentiate(const Workspace<T>& work) const {
    for (int first = warpIndex() * kRowsAtOnce; first < rows_; first += warpCount() * kRowsAtOnce) {
      if (stride_ == kRunColumns) {
        exponentiateRows<1>(work, first);
      } else {
        exponentiateRows<2>(work, first);
      }
    }
  }

  // Takes up to `most` plain steps and returns how many. It leaves both sides' sums.
  __device__ int scale(const Workspace<T>& work, int most) const {
    return stride_ == kRunColumns ? run<1>(work, most) : run<2>(work, most);
  }

 private:
  // What a row has beside its entries for the real columns.
  struct Row {
    T mass;
    T dummyEntry;
    T sum;
  };

  template <int runs>
  struct Rows {
    Run<T, 4> entries[kRowsAtOnce][runs];
  };

  // A value for each column, as a lane holds it.
  template <int runs>
  struct Line {
    Run<T, 4> real[runs];
    T dummy;
  };

  // In shared memory, a line has the dummy's value after the real columns and their padding.
  BARROW_SHARED static constexpr int lineLength(int stride) { return stride + 4; }

  // The lines in their order. Each warp has one of its own, and the rows' values follow those.
  enum : int { kScalingLine, kEarlierScalingLine, kMassLine, kSumLine, kFirstWarpLine };

  __device__ static Row* rowsAfter(T* lines, int warps, int stride) {
    return reinterpret_cast<Row*>(lines + (kFirstWarpLine + warps) * lineLength(stride));
  }

  template <class Value>
  __device__ static Value* sharedAt(int offset) {
    return reinterpret_cast<Value*>(sharedMemory() + offset);
  }

  // Each branch addresses its own kind of memory.
  template <class Body>
  __device__ void withRows(int first, int stride, const Body& body) const {
    if (first >= firstSharedRow_) {
      body(sharedAt<T>(entriesAt_) + (first - firstSharedRow_) * stride);
    } else {
      body(inGlobalMemory(globalEntries_) + first * stride);
    }
  }

  // Calls body(a lane's entries, their place) for four rows.
  template <int runs, class Body>
  __device__ void forEachRun(int first, Rows<runs>& rows, const Body& body) const {
    withRows(first, runs * kRunColumns, [&](T* entries) {
      BARROW_UNROLL
      for (int k = 0; k < kRowsAtOnce * runs; ++k) {
        body(rows.entries[k / runs][k % runs], entries + k * kRunColumns + 4 * laneIndex());
      }
    });
  }

  template <int runs>
  __device__ void load(int first, Rows<runs>& rows) const {
    forEachRun(first, rows, [](Run<T, 4>& run, const T* place) { run = Run<T, 4>::at(place); });
  }

  template <int runs>
  __device__ void exponentiateRows(const Workspace<T>& work, int first) const {
    constexpr T kAbsent = Arithmetic<T>::kAbsent;
    const int realRows = work.sides[0].points;
    const int realColumns = work.sides[1].points;
    Rows<runs> rows;
    load(first, rows);
    T peaks[kRowsAtOnce];
    BARROW_UNROLL
    for (int row = 0; row < kRowsAtOnce; ++row) {
      peaks[row] = std::numeric_limits<T>::lowest();
      BARROW_UNROLL
      for (int k = 0; k < 4 * runs; ++k) {
        const int column = k / 4 * kRunColumns + 4 * laneIndex() + k % 4;
        T& exponent = rows.entries[row][k / 4][k % 4];
        if (column >= realColumns) {
          exponent = kAbsent;
        } else if (first + row >= realRows) {
          exponent = dummyExponent(work, 0, realRows, column);
        }
        peaks[row] = std::fmax(peaks[row], exponent);
      }
    }
    // Padding repeats the dummy's row, without mass.
    const int ownRow = first + laneIndex() / 8;
    const bool hasDummy = work.sides[1].nodes > realColumns;
    const T dummy =
        hasDummy ? dummyExponent(work, 0, lesser(ownRow, realRows), realColumns) : kAbsent;
    const T ownPeak = std::fmax(intoQuarters<kWarp>(peaks, Largest()), dummy);
    if (laneIndex() % 8 == 0) {
      const bool isNode = ownRow < work.sides[0].nodes;
      if (isNode) work.peak[ownRow] = ownPeak;
      rowsAfter(sharedAt<T>(linesAt_), warpCount(), stride_)[ownRow] = {
          isNode ? static_cast<T>(work.sides[0].mass[ownRow]) : 0, expAbove<T>(0, dummy - ownPeak),
          0};
    }
    BARROW_UNROLL
    for (int row = 0; row < kRowsAtOnce; ++row) {
      const T peak = __shfl_sync(kAllLanes, ownPeak, 8 * row);
      BARROW_UNROLL
      for (int k = 0; k < 4 * runs; ++k) {
        T& entry = rows.entries[row][k / 4][k % 4];
        entry = expAbove<T>(0, entry - peak);
      }
    }
    forEachRun(first, rows, [](const Run<T, 4>& run, T* place) { run.storeAt(place); });
  }

  __device__ static float divide(float a, float b) { return quickDivide(a, b); }
  __device__ static double divide(double a, double b) { return a / b; }

  // Balances four rows, and adds them to the columns' sums. No registers are left to keep the
  // scaling from one call to the next.
  template <int runs>
  __device__ static void sweepRows(Row& own, const Rows<runs>& rows, const T* scaling,
                                   Line<runs>& sums) {
    T totals[kRowsAtOnce] = {};
    BARROW_UNROLL
    for (int run = 0; run < runs; ++run) {
      const auto factors = Run<T, 4>::at(scaling + run * kRunColumns + 4 * laneIndex());
      BARROW_UNROLL
      for (int k = 0; k < 4 * kRowsAtOnce; ++k) {
        totals[k / 4] += rows.entries[k / 4][run][k % 4] * factors[k % 4];
      }
    }
    T total = intoQuarters<kWarp>(totals, Add());
    const T dummyEntry = own.dummyEntry;
    const T mass = own.mass;
    total += dummyEntry * scaling[runs * kRunColumns];
    if (laneIndex() % 8 == 0) own.sum = total;
    const T ownFactor = divide(mass, total);
    sums.dummy += dummyEntry * ownFactor;
    BARROW_UNROLL
    for (int row = 0; row < kRowsAtOnce; ++row) {
      const T factor = __shfl_sync(kAllLanes, ownFactor, 8 * row);
      BARROW_UNROLL
      for (int k = 0; k < 4 * runs; ++k) {
        sums.real[k / 4][k % 4] += rows.entries[row][k / 4][k % 4] * factor;
      }
    }
  }

  // A block that needs two runs is always of the largest size, which saves it some registers.
  template <int runs>
  __device__ static int warps() {
    return runs == 2 ? kMostThreads<T> / kWarp : warpCount();
  }

  // Leaves this warp's share of the columns' sums in its own line.
  template <int runs>
  __device__ void sweep(T* lines, const Rows<runs> (&held)[greater(kHeldRounds, 1)]) const {
    constexpr int kStride = runs * kRunColumns;
    Line<runs> sums = {};
    Row* info = rowsAfter(lines, warps<runs>(), kStride) + laneIndex() / 8;
    int first = warpIndex() * kRowsAtOnce;
    BARROW_UNROLL
    for (int round = 0; round < kHeldRounds; ++round, first += warps<runs>() * kRowsAtOnce) {
      if (first < rows_) sweepRows(info[first], held[round], lines, sums);
    }
    BARROW_KEEP_LOOP
    for (; first < rows_; first += warps<runs>() * kRowsAtOnce) {
      Rows<runs> rows;
      load(first, rows);
      sweepRows(info[first], rows, lines, sums);
    }
    T* line = lines + (kFirstWarpLine + warpIndex()) * lineLength(kStride);
    BARROW_UNROLL
    for (int k = 0; k < runs; ++k) sums.real[k].storeAt(line + k * kRunColumns + 4 * laneIndex());
    sums.dummy += fromPartner(sums.dummy, 8);
    sums.dummy += fromPartner(sums.dummy, 16);
    if (laneIndex() == 0) line[kStride] = sums.dummy;
  }

  // Adds up a column over the warps, and moves its scaling on. Returns whether that is usable.
  template <int runs>
  __device__ static bool balanceColumn(T* column) {
    constexpr int kLength = lineLength(runs * kRunColumns);
    T sum = 0;
    for (int warp = 0; warp < warps<runs>(); warp += 4) {
      const T* part = column + (kFirstWarpLine + warp) * kLength;
      sum += (part[0] + part[kLength]) + (part[2 * kLength] + part[3 * kLength]);
    }
    const T scaling = column[kScalingLine * kLength];
    const T next = nextScaling<T>(column[kMassLine * kLength], sum, scaling);
    column[kSumLine * kLength] = sum;
    column[kEarlierScalingLine * kLength] = scaling;
    column[kScalingLine * kLength] = next;
    return isUsable(next, static_cast<T>(std::exp(Arithmetic<T>::kDrift)));
  }

  template <int runs>
  __device__ int run(const Workspace<T>& work, int most) const {
    constexpr int kStride = runs * kRunColumns;
    constexpr int kLength = lineLength(kStride);
    const auto& columns = work.sides[1];
    T* lines = sharedAt<T>(linesAt_);
    // Padding has no mass, so its scaling stays at 1.
    for (int place = BlockThreads::rank(); place <= kStride; place += BlockThreads::size()) {
      const int node = place == kStride ? columns.points : place;
      const bool isNode = node < (place == kStride ? columns.nodes : columns.points);
      lines[kScalingLine * kLength + place] = isNode ? work.scaling[node] : 1;
      lines[kMassLine * kLength + place] = isNode ? static_cast<T>(columns.mass[node]) : 0;
    }
    const int warp = warpIndex();
    Rows<runs> held[greater(kHeldRounds, 1)];
    BARROW_UNROLL
    for (int round = 0; round < kHeldRounds; ++round) {
      load(lesser((warp + round * warps<runs>()) * kRowsAtOnce, rows_ - kRowsAtOnce), held[round]);
    }
    __syncthreads();

    int left = most;
    for (;; --left) {
      sweep(lines, held);
      __syncthreads();
      // The last thread has the dummy, since its own place is padding or beyond the line.
      const int rank = BlockThreads::rank();
      const bool hasDummy = rank == warps<runs>() * kWarp - 1;
      const bool isMisfit =
          (hasDummy || rank < kStride) && !balanceColumn<runs>(lines + (hasDummy ? kStride : rank));
      if (__syncthreads_or(isMisfit) != 0 || left == 0) break;
    }
    for (int node = BlockThreads::rank(); node < columns.nodes; node += BlockThreads::size()) {
      const T* column = lines + (node < columns.points ? node : kStride);
      work.scaling[node] = column[kEarlierScalingLine * kLength];
      columns.sums[node] = column[kSumLine * kLength];
    }
    const Row* info = rowsAfter(lines, warps<runs>(), kStride);
    for (int row = BlockThreads::rank(); row < work.sides[0].nodes; row += BlockThreads::size()) {
      work.sides[0].sums[row] = info[row].sum;
    }
    __syncthreads();
    return most - left;
  }

  int stride_ = 0;
  int rows_ = 0;
  int firstSharedRow_ = 0;
  // Offsets into the block's shared memory.
  int linesAt_ = 0;
  int entriesAt_ = 0;
  T* globalEntries_ = nullptr;
};

}  // namespace barrow
