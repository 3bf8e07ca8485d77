// Costs that are read from memory: a caller's matrix, or a stored screen.
#include <cstring>
#include <limits>

#include "geometry/costs.h"

namespace barrow {
namespace {

template <class T>
class MatrixScreen final : public Screen<T> {
 public:
  MatrixScreen(const Sample& matrix, Selection selection, double inverseScale)
      : matrix_(matrix),
        selection_(selection),
        multiplier_(inverseScale * (1 - 2.0 * std::numeric_limits<T>::epsilon())) {}

  void tile(int side, int queryPanel, int firstPanel, int panels, T* out,
            ptrdiff_t stride) const override {
    for (int query = 0; query < kPanel; ++query) {
      std::fill_n(out + query * stride, panels * kPanel, T{0});
    }
    const auto queries = run(side, queryPanel, 1);
    const auto targets = run(1 - side, firstPanel, panels);
    if (side == 0) {
      read(queries, targets, out, stride, 1);
    } else {
      read(targets, queries, out, 1, stride);
    }
  }

 private:
  std::span<const int> run(int side, size_t firstPanel, size_t panels) const {
    const auto rest = selection_[side].subspan(firstPanel * kPanel);
    return rest.first(std::min(rest.size(), panels * kPanel));
  }

  void read(std::span<const int> rows, std::span<const int> columns, T* out, ptrdiff_t rowStep,
            ptrdiff_t columnStep) const {
    constexpr double kCeiling = std::is_same_v<T, float> ? 1e36 : kCostCeiling;
    matrix_.visit([&]<class Given>(const Given*) {
      for (const int row : rows) {
        const auto* entries = matrix_.row<Given>(row);
        T* place = out;
        for (const int column : columns) {
          *place = static_cast<T>(std::min(entries[column] * multiplier_, kCeiling));
          place += columnStep;
        }
        out += rowStep;
      }
    });
  }

  Sample matrix_;
  Selection selection_;
  double multiplier_;
};

class MatrixCosts final : public Costs {
 public:
  explicit MatrixCosts(const Sample& matrix) : Costs({kAbsoluteDifferences, 1}), matrix_(matrix) {}

  double cost(int first, int second) const override {
    return std::min(length(first, second) * inverseScale(), kCostCeiling);
  }

  double length(int first, int second) const override { return matrix_.coordinate(first, second); }

  int workPerPair() const override { return 16; }

  std::unique_ptr<Screen<float>> floatScreen(const Context& /*context*/,
                                             Selection selection) const override {
    return std::make_unique<MatrixScreen<float>>(matrix_, selection, inverseScale());
  }

  std::unique_ptr<Screen<double>> doubleScreen(const Context& /*context*/,
                                               Selection selection) const override {
    return std::make_unique<MatrixScreen<double>>(matrix_, selection, inverseScale());
  }

 private:
  Sample matrix_;
};

// Keeps each pair of panels as one square block, so that either side reads whole blocks.
class StoredScreen final : public Screen<float> {
  static constexpr ptrdiff_t kBlock = ptrdiff_t{kPanel} * kPanel;

 public:
  StoredScreen(const Context& context, const Screen<float>& screen, Sides<int> sizes,
               int workPerPair)
      : panels_{panelsFor(sizes[0]), panelsFor(sizes[1])},
        blocks_(kBlock * panels_[0] * panels_[1]) {
    const double nanosEach = nanosPerPair(workPerPair) * kPanel * sizes[1];
    context.parallelFor(panels_[0], nanosEach, [&](int64_t begin, int64_t end) {
      // Two panels of queries share each read of the targets.
      for (auto first = static_cast<int>(begin); first < end; first += 2) {
        context.checkCancelled();
        for (int column = 0; column < panels_[1]; ++column) {
          for (int row = first; row < std::min<int64_t>(end, first + 2); ++row) {
            screen.tile(0, row, column, 1, block(row, column), kPanel);
          }
        }
      }
    });
  }

  void tile(int side, int queryPanel, int firstPanel, int panels, float* out,
            ptrdiff_t stride) const override {
    for (int panel = firstPanel; panel < firstPanel + panels; ++panel, out += kPanel) {
      const float* stored = side == 0 ? block(queryPanel, panel) : block(panel, queryPanel);
      for (ptrdiff_t query = 0; query < kPanel; ++query) {
        float* line = out + query * stride;
        if (side == 0) {
          std::memcpy(line, stored + query * kPanel, sizeof(float) * kPanel);
        } else {
          for (ptrdiff_t lane = 0; lane < kPanel; ++lane)
            line[lane] = stored[lane * kPanel + query];
        }
      }
    }
  }

 private:
  float* block(ptrdiff_t row, ptrdiff_t column) const {
    return blocks_.data() + (row * panels_[1] + column) * kBlock;
  }

  Sides<int> panels_;
  Buffer<float> blocks_;
};

}  // namespace

std::unique_ptr<Costs> matrixCosts(const Sample& matrix) {
  return std::make_unique<MatrixCosts>(matrix);
}

std::unique_ptr<Screen<float>> storedScreen(const Context& context, const Screen<float>& screen,
                                            Sides<int> sizes, int workPerPair) {
  return std::make_unique<StoredScreen>(context, screen, sizes, workPerPair);
}

}  // namespace barrow
