#include "runtime/simd.h"

#include <hwy/targets.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "runtime/error.h"

namespace barrow {
namespace {

struct SimdLevel {
  const char* name;
  int64_t target;
};

// Highway gives wider sets lower bits.
constexpr std::array<SimdLevel, 5> kLevels = {{{"avx512", HWY_AVX3},
                                               {"avx2", HWY_AVX2},
                                               {"sse4", HWY_SSE4},
                                               {"neon", HWY_NEON},
                                               {"portable", HWY_STATIC_TARGET}}};

std::string& requestedName() {
  static std::string name;
  return name;
}

const SimdLevel& levelNamed(const std::string& name) {
  const auto* level = std::find_if(kLevels.begin(), kLevels.end(),
                                   [&](const SimdLevel& each) { return name == each.name; });
  if (level == kLevels.end()) {
    fail(kInvalidInput, "BARROW_SIMD is '", name,
         "', but must be avx512, avx2, sse4, neon or portable");
  }
  return *level;
}

}  // namespace

std::vector<std::string> availableSimd() {
  std::vector<std::string> names;
  for (const SimdLevel& level : kLevels) {
    if ((hwy::SupportedTargets() & HWY_TARGETS & level.target) != 0) names.emplace_back(level.name);
  }
  // SupportedTargets widens the dispatch table to all that the machine has.
  hwy::GetChosenTarget().Update(hwy::SupportedTargets());
  return names;
}

void limitSimd(const std::string& name) {
  hwy::DisableTargets((levelNamed(name).target - 1) & ~HWY_STATIC_TARGET);
  hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

void applySimdLimitOnce() {
  static const int status = [] {
    const char* name = std::getenv("BARROW_SIMD");  // NOLINT(concurrency-mt-unsafe)
    if (name == nullptr || *name == '\0') return static_cast<int>(kOk);
    std::array<char, kMessageBytes> message{};
    return guarded(message.data(), [&] { limitSimd(requestedName() = name); });
  }();
  static_cast<void>(status);
}

int describeSimd(char* name, char* message) {
  return guarded(message, [&] {
    applySimdLimitOnce();
    if (!requestedName().empty()) levelNamed(requestedName());
    std::snprintf(name, kMessageBytes, "%s", availableSimd().front().c_str());
  });
}

}  // namespace barrow
