// The flat API of a sample's moments, and of its rows' lengths under a linear map.
#include <algorithm>
#include <numeric>

#include "barrow/matrices.h"
#include "geometry/costs.h"
#include "matrices/products.h"

namespace barrow {
namespace {

// Adds up addRows(begin, end, sums) over parts of the rows, which do not depend on the threads.
template <class AddRows>
std::vector<double> sumOverRows(const Context& context, const Sample& sample, size_t size,
                                const AddRows& addRows) {
  const int parts = std::clamp(sample.rows / 512, 1, size > 1 << 16 ? 4 : 32);
  const Reservation memory(context, 8.0 * parts * static_cast<double>(size));
  std::vector<std::vector<double>> sums(parts);
  const double nanosEach = (2 + 0.1 * static_cast<double>(size)) * sample.rows / parts;
  context.parallelFor(parts, nanosEach, [&](int64_t begin, int64_t end) {
    for (int64_t part = begin; part < end; ++part) {
      context.checkCancelled();
      sums[part].resize(size);
      addRows(static_cast<int>(part * sample.rows / parts),
              static_cast<int>((part + 1) * sample.rows / parts), sums[part].data());
    }
  });
  for (int part = 1; part < parts; ++part) {
    for (size_t i = 0; i < size; ++i) sums[0][i] += sums[part][i];
  }
  return std::move(sums[0]);
}

// The weighted sum of term(coordinate, axis), for each axis.
template <class Term>
std::vector<double> sumOfEachAxis(const Context& context, const Sample& sample,
                                  const double* shares, const Term& term) {
  const int width = sample.dimension;
  return sumOverRows(context, sample, width, [&](int begin, int end, double* __restrict sums) {
    sample.visit([&](const auto* points) {
      for (ptrdiff_t row = begin; row < end; ++row) {
        if (shares[row] == 0) continue;
        for (int axis = 0; axis < width; ++axis) {
          sums[axis] += shares[row] * term(points[row * width + axis], axis);
        }
      }
    });
  });
}

// Adds the lower triangle of Xᵀ X, where X holds the weighted deviations of a stretch of rows.
void addScatter(const Context& context, const Sample& sample, const double* shares,
                const double* mean, double unit, int begin, int end, double* sums) {
  constexpr int kStretch = 256;
  const int width = sample.dimension;
  const ptrdiff_t panelSize = kPanel * (kStretch + 1);
  const ptrdiff_t stride = roundUp(width, kPanel);
  // Each column is a point of the tile kernel, and each row one of its axes.
  const Buffer<double> columns(panelsFor(width) * panelSize);
  const Buffer<double> block(kPanel * stride);
  std::fill_n(columns.data(), panelsFor(width) * panelSize, 0);
  for (int first = begin; first < end; first += kStretch) {
    context.checkCancelled();
    for (int i = 0; i < kStretch; ++i) {
      const double root = first + i < end ? std::sqrt(shares[first + i]) / unit : 0;
      for (int axis = 0; axis < width; ++axis) {
        columns[axis / kPanel * panelSize + i * kPanel + axis % kPanel] =
            root == 0 ? 0 : root * (sample.coordinate(first + i, axis) - mean[axis]);
      }
    }
    for (int panel = 0; panel < panelsFor(width); ++panel) {
      const int count = std::min(kPanel, width - panel * kPanel);
      geometryKernels<double>().tile[kNegatedProducts](&columns[panel * panelSize], count,
                                                       columns.data(), panel + 1, kStretch,
                                                       block.data(), stride);
      for (ptrdiff_t i = 0, row = panel * kPanel; i < count; ++i, ++row) {
        for (int j = 0; j <= row; ++j) sums[row * width + j] -= block[i * stride + j];
      }
    }
  }
}

}  // namespace

int findMean(int64_t cpu, int64_t control, const int64_t* sample, const double* shares,
             double* mean, char* message) {
  return guarded(message, [&] {
    const Sample rows = Sample::at(sample);
    const auto origin = static_cast<int>(std::max_element(shares, shares + rows.rows) - shares);
    for (int axis = 0; axis < rows.dimension; ++axis) mean[axis] = rows.coordinate(origin, axis);
    const std::vector<double> shift =
        sumOfEachAxis(Context(cpu, control), rows, shares,
                      [&](double value, int axis) { return value - mean[axis]; });
    std::transform(shift.begin(), shift.end(), mean, mean, std::plus());
  });
}

int findCovariance(int64_t cpu, int64_t control, const int64_t* sample, const double* shares,
                   const double* mean, double unit, int isDiagonal, double* covariance,
                   char* message) {
  return guarded(message, [&] {
    const Context context(cpu, control);
    const Sample rows = Sample::at(sample);
    if (isDiagonal != 0) {
      std::ranges::copy(sumOfEachAxis(context, rows, shares,
                                      [&](double value, int axis) {
                                        const double deviation = (value - mean[axis]) / unit;
                                        return deviation * deviation;
                                      }),
                        covariance);
      return;
    }
    const auto width = static_cast<size_t>(rows.dimension);
    const std::vector<double> lower =
        sumOverRows(context, rows, width * width, [&](int begin, int end, double* sums) {
          addScatter(context, rows, shares, mean, unit, begin, end, sums);
        });
    for (size_t i = 0; i < width; ++i) {
      for (size_t j = 0; j <= i; ++j) {
        covariance[i * width + j] = covariance[j * width + i] = lower[i * width + j];
      }
    }
  });
}

int findMappedSquares(int64_t cpu, int64_t control, const int64_t* sample, const double* centre,
                      const double* units, int mapRows, const double* map, double* squares,
                      char* message) {
  return guarded(message, [&] {
    const Context context(cpu, control);
    const Sample rows = Sample::at(sample);
    const int width = rows.dimension;
    const Reservation memory(context, 8.0 * (mapRows + kPanel) * (width + kPanel));
    const RowProducts products(context, map, mapRows, width);
    const double nanosEach = kPanel * (width + nanosPerPair(width) * mapRows);
    context.parallelFor(panelsFor(rows.rows), nanosEach, [&](int64_t begin, int64_t end) {
      std::vector<double> scaled(size_t{kPanel} * width);
      const Buffer<double> mapped(kPanel * products.stride());
      for (auto first = static_cast<int>(begin * kPanel); first < end * kPanel; first += kPanel) {
        const int count = std::min(kPanel, rows.rows - first);
        for (int i = 0; i < count; ++i) {
          for (int axis = 0; axis < width; ++axis) {
            scaled[i * width + axis] =
                (rows.coordinate(first + i, axis) - centre[axis]) / units[axis];
          }
        }
        if (mapRows > 0) products.multiply(scaled.data(), count, mapped.data());
        for (int i = 0; i < count; ++i) {
          const double* row = mapRows > 0 ? &mapped[i * products.stride()] : &scaled[i * width];
          const double total =
              std::inner_product(row, row + (mapRows > 0 ? mapRows : width), row, 0.0);
          squares[first + i] = total < 1e300 ? total : 1e300;
        }
      }
    });
  });
}

}  // namespace barrow
