#include "matrices/products.h"

#include "barrow/matrices.h"
#include "geometry/costs.h"

namespace barrow {

// The kernel negates its products, and the factor undoes that.
RowProducts::RowProducts(const Context& context, const double* rows, int count, int width)
    : context_(context),
      count_(count),
      width_(width),
      packed_(context, {.points = rows, .rows = count, .dimension = width},
              {.multiplier = -1, .limit = HUGE_VAL}) {}

void RowProducts::multiply(const double* rows, int count, double* out) const {
  context_.checkCancelled();
  geometryKernels<double>().tile[kNegatedProducts](panelsOf(context_, rows, count, width_).panel(0),
                                                   count, packed_.panel(0), panelsFor(count_),
                                                   width_, out, stride());
}

int multiplyRows(int64_t cpu, int64_t control, int width, int firstRows, const double* first,
                 int secondRows, const double* second, double* product, char* message) {
  return guarded(message, [&] {
    const Context context(cpu, control);
    const Reservation memory(context, 8.0 * (secondRows + kPanel) * (width + kPanel));
    const RowProducts products(context, second, secondRows, width);
    const double nanosEach = kPanel * nanosPerPair(width) * secondRows;
    context.parallelFor(panelsFor(firstRows), nanosEach, [&](int64_t begin, int64_t end) {
      const Buffer<double> block(kPanel * products.stride());
      for (int64_t row = begin * kPanel; row < end * kPanel; row += kPanel) {
        const auto count = static_cast<int>(std::min<int64_t>(kPanel, firstRows - row));
        products.multiply(first + row * width, count, block.data());
        for (int i = 0; i < count; ++i) {
          std::copy_n(&block[i * products.stride()], secondRows, product + (row + i) * secondRows);
        }
      }
    });
  });
}

}  // namespace barrow
