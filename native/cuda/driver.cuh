// Calls to CUDA: their errors, and the calling thread's context.
#pragma once

#include "platform.cuh"

namespace barrow {

// Throws unless a call to the CUDA runtime succeeded.
void require(cudaError_t error, const char* action);

// Chooses a GPU for this thread, and at its end puts back the context that the thread had, or none.
// Choosing the earlier GPU again would not do: the thread may have had a context of its own, and
// one that had none would get a new one.
class GpuChoice {
 public:
  explicit GpuChoice(int ordinal);
  GpuChoice(const GpuChoice&) = delete;
  GpuChoice& operator=(const GpuChoice&) = delete;
  ~GpuChoice();

 private:
  CUcontext previous_ = nullptr;
};

}  // namespace barrow
