// Times one workload without a JVM, and prints the median time and the value as JSON.
// Example: barrow_bench method=exact n=5000 d=32 p=2 eps=0.1
#include <algorithm>
#include <chrono>
#include <cstdio>

#include "methods.h"

int main(int count, char** words) {
  using Clock = std::chrono::steady_clock;
  try {
    const barrow::bench::Options options(count, words);
    const barrow::bench::Data data(options);
    const auto run = barrow::bench::methodFor(options, data);
    std::vector<double> times;
    double value = 0;
    double total = 0;
    do {
      const auto start = Clock::now();
      value = run();
      total += times.emplace_back(std::chrono::duration<double>(Clock::now() - start).count());
    } while (total < options.number("seconds"));
    std::sort(times.begin(), times.end());
    std::printf("{\"seconds\": %.6g, \"value\": %.17g, \"runs\": %zu}\n",
                times[(times.size() - 1) / 2], value, times.size());
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "barrow_bench: %s\n", error.what());
    return 2;
  }
}
