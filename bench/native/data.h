// The samples of a workload.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "options.h"

namespace barrow::bench {

// data= is standard, clean, clusters, ties or sorted, or `file` to read x.f64 and y.f64 from the
// folder. Given a folder, it saves the samples and the options there for other programs to read.
class Data {
 public:
  explicit Data(const Options& options);

  // Two samples for each problem, as the flat API takes them.
  const std::vector<int64_t>& fields() const { return fields_; }

 private:
  std::array<std::vector<double>, 2> points_;
  std::array<std::vector<float>, 2> floats_;
  std::array<std::vector<double>, 2> weights_;
  std::vector<int64_t> fields_;
};

}  // namespace barrow::bench
