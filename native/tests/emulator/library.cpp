// The CUDA library, compiled for the emulator.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "block_solver.cu"
#include "critic.cu"
#include "driver.cu"
#include "gpu.cu"
#include "sinkhorn.cu"
#include "whole_solver.cu"
// NOLINTEND(bugprone-suspicious-include)
