// Seeded problems for tests, and plain arithmetic to judge solutions by.
#pragma once

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "geometry/sample.h"

namespace barrow::test {

enum class Shape { kNormal, kGrid, kRepeats, kOutliers, kFarClusters, kHeavyTails, kCount };

struct Cloud {
  std::vector<double> points;
  std::vector<double> weights;
  int dimension = 1;

  int rows() const { return static_cast<int>(points.size()) / dimension; }
  double mass(int row) const;
};

struct TestProblem {
  Sides<Cloud> clouds;
  Measure measure;

  int rows() const { return clouds[0].rows() + clouds[1].rows(); }
  std::vector<int64_t> sampleFields() const;
  std::vector<double> measureFields() const;

  double cost(int first, int second) const;
  double capacity(int side, int row) const;
  double movedMass() const;
};

Cloud randomCloud(std::mt19937& random, Shape shape, int rows, int dimension);

// Draws every option, and up to `mostRows` rows a side.
TestProblem randomProblem(int seed, int mostRows);

// How many random problems a test tries. bin/stress multiplies it through BARROW_TEST_SCALE.
int trials(int usual);

class CpuHandle {
 public:
  explicit CpuHandle(int threads = 2, int64_t bytes = int64_t{4} << 30)
      : handle_(openCpu(threads, bytes)) {}
  CpuHandle(const CpuHandle&) = delete;
  CpuHandle& operator=(const CpuHandle&) = delete;
  ~CpuHandle() { closeCpu(handle_); }
  int64_t get() const { return handle_; }

 private:
  int64_t handle_;
};

// Runs a test once for each instruction set that the machine has.
class EachSimd : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override;
  void TearDown() override;
};

}  // namespace barrow::test
