#include "line/potentials.h"

namespace barrow {
namespace {

// Shortest alternating paths, which go from a row to any column and from a column back along the
// plan. Such a path never turns round, and steps only to a neighbouring move, so one sweep in each
// direction finds them all.
void shortenPaths(const Sides<std::span<const double>>& values, const LineCost& costOf,
                  const std::vector<Flow>& plan, std::vector<double>& rows,
                  std::vector<double>& columns) {
  const auto moves = std::ssize(plan);
  for (const int step : {1, -1}) {
    int from = step > 0 ? 0 : static_cast<int>(rows.size()) - 1;
    for (auto k = step > 0 ? 0 : moves - 1; k >= 0 && k < moves; k += step) {
      const auto [row, column] = plan[k].rows;
      for (;; from += step) {
        const double through = rows[from] + costOf(values[0][from] - values[1][column]);
        columns[column] = std::min(columns[column], through);
        if (from == row) break;
      }
      rows[row] = std::min(rows[row], columns[column] - plan[k].cost);
    }
  }
}

}  // namespace

// The price is the most that moving less could save. The potentials are then the lengths of the
// paths from the rows with room, capped at that price.
LinePotentials linePotentials(const Sides<std::span<const double>>& values, const LineCost& costOf,
                              const std::vector<Flow>& plan, const std::vector<bool>& hasRoom) {
  std::vector<double> rows(values[0].size(), HUGE_VAL);
  std::vector<double> columns(values[1].size(), 0);
  shortenPaths(values, costOf, plan, rows, columns);
  const double price = -*std::min_element(rows.begin(), rows.end());
  for (size_t row = 0; row < rows.size(); ++row) rows[row] = hasRoom[row] ? 0 : price;
  std::fill(columns.begin(), columns.end(), price);
  shortenPaths(values, costOf, plan, rows, columns);
  for (size_t row = 0; row < rows.size(); ++row)
    rows[row] = hasRoom[row] ? 0 : -std::max(rows[row], 0.0);
  return {{std::move(rows), std::move(columns)}, price};
}

}  // namespace barrow
