// The CUDA library. It follows the conventions of runtime.h, and needs only the driver.
//
// Calls on one handle take turns. Their work starts after whatever the handle's stream holds.
#ifndef BARROW_CUDA_H_
#define BARROW_CUDA_H_

#include <cstdint>

namespace barrow {

// `stream` is a cudaStream_t, or 0 for the default stream. With `memoryBytes` of 0 the budget is
// four fifths of the free memory. Writes the handle, the budget and the GPU's name.
int openCuda(int ordinal, int64_t stream, int64_t memoryBytes, int64_t* handle, int64_t* budget,
             char* name, char* message);
void closeCuda(int64_t cuda);

// Copies a sample's points to the GPU, within the budget. They stay until freed or closed.
int uploadCuda(int64_t cuda, const int64_t* sample, int64_t* address, char* message);
void freeCuda(int64_t cuda, int64_t address);

// As solveSinkhorn. Points and gradients may each be on the host or on the GPU.
void solveSinkhornCuda(int64_t cuda, int64_t control, const double* measure, const double* options,
                       int count, const int64_t* samples, const int64_t* gradients, double* values,
                       int* statuses, char* messages);

// As reduceCritic. Scores and outputs are all on the host or all on the GPU. In that case the work
// is put on the handle's stream, and the call returns without waiting for it.
int reduceCriticCuda(int64_t cuda, int64_t control, const double* measure, int objective,
                     const int64_t* scores, const int64_t* outputs, char* message);

// Waits for the handle's stream.
int synchroniseCuda(int64_t cuda, char* message);

}  // namespace barrow

#endif  // BARROW_CUDA_H_
