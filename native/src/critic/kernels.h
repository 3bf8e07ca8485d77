// The critic's vectorised pass on the CPU.
#pragma once

#include "critic/reduction.h"

namespace barrow {

template <class T>
struct CriticKernels {
  // Fills the gradient with `slope`. It reads the scores twice, so they should fit the cache.
  Extremes (*scan)(const T* scores, int count, T* gradient, T slope);
};

template <class T>
const CriticKernels<T>& criticKernels();

}  // namespace barrow
