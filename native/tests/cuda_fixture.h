// An open GPU, real or emulated, and its comparison with the CPU.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "barrow/cuda.h"
#include "runtime/simd.h"
#include "sinkhorn_runs.h"

namespace barrow::test {

class Cuda : public testing::Test {
 protected:
  void SetUp() override { open(0); }
  void TearDown() override {
    closeCuda(gpu);
    chooseTeam("");
  }

  int tryToOpen(int ordinal, int64_t stream, int64_t memoryBytes) {
    closeCuda(std::exchange(gpu, 0));
    int64_t budget = 0;
    std::array<char, kMessageBytes> name{};
    return openCuda(ordinal, stream, memoryBytes, &gpu, &budget, name.data(), message.data());
  }

  void open(int64_t memoryBytes) { ASSERT_EQ(tryToOpen(0, 0, memoryBytes), kOk) << message.data(); }

  // "block", "whole", or "" for whichever is faster.
  static void chooseTeam(const char* name) {
    setenv("BARROW_GPU_TEAM", name, 1);  // NOLINT(concurrency-mt-unsafe)
  }

  int64_t upload(const int64_t* sample) {
    int64_t address = 0;
    EXPECT_EQ(uploadCuda(gpu, sample, &address, message.data()), kOk) << message.data();
    return address;
  }

  // Where a cost's last digit is many times λ, an unconverged plan depends on whether products are
  // fused. The CPU's instruction sets then differ too, and the GPU has to match one of them.
  SinkhornResult nearestOnCpu(const TestProblem& problem, const Entropy& options, double cost) {
    std::vector<SinkhornResult> results;
    for (const char* simd : {"portable", "avx512"}) {
      limitSimd(simd);
      results.push_back(runSinkhorn(solveSinkhorn, cpu.get(), problem, options));
    }
    return std::ranges::min(results, {}, [&](const SinkhornResult& result) {
      return std::abs(result.values[kSinkhornCost] - cost);
    });
  }

  void expectAgreement(const TestProblem& problem, const Entropy& options, double tolerance) {
    const auto actual = runSinkhorn(solveSinkhornCuda, gpu, problem, options);
    ASSERT_EQ(actual.status, kOk) << actual.message.data();
    const auto expected = nearestOnCpu(problem, options, actual.values[kSinkhornCost]);
    for (const int field : {kSinkhornCost, kSinkhornObjective}) {
      EXPECT_NEAR(actual.values[field], expected.values[field],
                  tolerance * std::abs(expected.values[field]));
    }
    EXPECT_LE(actual.values[kSinkhornLower], expected.values[kSinkhornUpper]);
    EXPECT_GE(actual.values[kSinkhornUpper], expected.values[kSinkhornLower]);
    const auto trimmed = [&](const SinkhornResult& result) {
      return std::vector(result.values.end() - problem.rows(), result.values.end());
    };
    expectClose(trimmed(actual), trimmed(expected), 10 * tolerance);
    // As one vector, since symmetry can cancel one sample's gradient and leave only its rounding.
    const auto gradient = [](const SinkhornResult& result) {
      std::vector<double> both = result.gradients[0];
      both.insert(both.end(), result.gradients[1].begin(), result.gradients[1].end());
      return both;
    };
    expectClose(gradient(actual), gradient(expected), 10 * tolerance);
  }

  static void expectClose(const std::vector<double>& actual, const std::vector<double>& expected,
                          double tolerance) {
    double largest = 0;
    for (const double value : expected) largest = std::max(largest, std::abs(value));
    for (size_t i = 0; i < expected.size(); ++i) {
      ASSERT_NEAR(actual[i], expected[i], tolerance * largest) << i;
    }
  }

  static TestProblem clouds(int n, int m, int dimension, double order, Trimming trimming) {
    std::mt19937 random(n);
    return {{randomCloud(random, Shape::kNormal, n, dimension),
             randomCloud(random, Shape::kNormal, m, dimension)},
            {kEuclidean, order, trimming}};
  }

  CpuHandle cpu;
  int64_t gpu = 0;
  std::array<char, kMessageBytes> message{};
};

}  // namespace barrow::test
