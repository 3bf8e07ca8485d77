// The CUDA library, compiled for the emulator.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "critic.cu"
#include "gpu.cu"
#include "sinkhorn.cu"
// NOLINTEND(bugprone-suspicious-include)
