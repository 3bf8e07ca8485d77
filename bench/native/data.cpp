#include "data.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <random>

#include "barrow/runtime.h"

namespace barrow::bench {
namespace {

using Row = std::vector<double>;

// x is standard normal, and one row in twenty is an outlier. y is wider, and shifted by 0.5.
std::vector<double> draw(const std::string& kind, int side, size_t count, int dimension) {
  if (std::string(" standard clean clusters ties sorted ").find(' ' + kind + ' ') ==
      std::string::npos) {
    throw std::invalid_argument("there is no data=" + kind);
  }
  std::mt19937_64 random(1);  // NOLINT(cert-msc51-cpp)
  std::normal_distribution<double> normal;
  std::vector<Row> centres(kind == "clusters" ? 10 : 1, Row(dimension));
  for (Row& centre : centres) {
    for (double& value : centre) value = kind == "clusters" ? 10 * normal(random) : 0;
  }
  random.seed(2 + side);
  const double step = 1 / std::sqrt(dimension);
  std::vector<Row> rows;
  for (size_t row = 0; row < count; ++row) {
    const bool isOutlier = side == 0 && row % 20 == 7 && kind != "clean";
    for (double& value : rows.emplace_back(centres[random() % centres.size()])) {
      const double noise = normal(random);
      value += side == 1 ? 1.2 * noise + 0.5 * step : isOutlier ? 3 * noise + 30 * step : noise;
      if (kind == "ties") value = std::round(value);
    }
  }
  if (kind == "sorted") std::sort(rows.begin(), rows.end());
  std::vector<double> points;
  for (const Row& row : rows) points.insert(points.end(), row.begin(), row.end());
  return points;
}

void exchange(const std::filesystem::path& file, std::vector<double>& values, bool read) {
  std::fstream stream(file, std::ios::binary | (read ? std::ios::in : std::ios::out));
  auto* bytes = reinterpret_cast<char*>(values.data());
  const auto size = static_cast<std::streamsize>(values.size() * sizeof(double));
  if (!(read ? stream.read(bytes, size).good() : stream.write(bytes, size).good())) {
    throw std::runtime_error("cannot use " + file.string());
  }
}

}  // namespace

Data::Data(const Options& options) {
  const std::filesystem::path folder = options.text("folder");
  const std::array<size_t, 2> rows = {static_cast<size_t>(options.whole("n")),
                                      static_cast<size_t>(options.whole("m"))};
  const int dimension = options.whole("d");
  const size_t problems = options.whole("problems");
  const bool fromFile = options.text("data") == "file";
  const bool isFloat = options.whole("float") != 0;
  std::mt19937_64 random(4);  // NOLINT(cert-msc51-cpp)
  for (int side = 0; side < 2; ++side) {
    const size_t count = rows[side] * problems;
    points_[side] = fromFile ? std::vector<double>(count * dimension)
                             : draw(options.text("data"), side, count, dimension);
    weights_[side].resize(options.whole("weights") != 0 ? count : 0);
    for (double& weight : weights_[side]) weight = std::exponential_distribution()(random);
    if (!folder.empty()) {
      exchange(folder / (side == 0 ? "x.f64" : "y.f64"), points_[side], fromFile);
      exchange(folder / (side == 0 ? "a.f64" : "b.f64"), weights_[side], false);
      std::ofstream(folder / "workload.properties") << options.describe();
    }
    if (isFloat) floats_[side].assign(points_[side].begin(), points_[side].end());
  }
  for (size_t i = 0; i < 2 * problems; ++i) {
    const size_t side = i % 2;
    const size_t row = i / 2 * rows[side];
    fields_.insert(fields_.end(),
                   {isFloat ? addressOf(&floats_[side][row * dimension])
                            : addressOf(&points_[side][row * dimension]),
                    weights_[side].empty() ? 0 : addressOf(&weights_[side][row]), 0,
                    static_cast<int64_t>(rows[side]), dimension, isFloat ? 1 : 0, 0});
  }
}

}  // namespace barrow::bench
