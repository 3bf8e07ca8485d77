// The emulator's threads.
#pragma once

#include "emulator/platform.h"

namespace barrow::emulator {

// Runs blocks [first, end) of a grid together. Returns false if their threads deadlock.
bool runBlocks(const std::function<void()>& kernel, int first, int end, int threads,
               size_t sharedBytes, bool backwards);

}  // namespace barrow::emulator
