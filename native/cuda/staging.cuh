// Takes Sinkhorn problems' arrays through a lane: the inputs first, and then the outputs.
#pragma once

#include <map>
#include <utility>

#include "copies.cuh"
#include "gpu.cuh"
#include "runtime/carver.h"
#include "sinkhorn/task.h"

namespace barrow {

// A problem as the caller gave it.
struct Request {
  SinkhornTask task;
  Sides<bool> isGradientOnDevice = {};

  bool stagesGradient(int side) const {
    return task.gradients[side] != nullptr && !isGradientOnDevice[side];
  }

  // The bytes of the points and gradients that cross. A shared array is counted each time.
  size_t pointBytes() const {
    size_t bytes = 0;
    for (int side = 0; side < 2; ++side) {
      const Sample& sample = task.samples[side];
      if (!sample.isOnDevice) bytes += Carver::padded(sample.pointBytes());
      if (stagesGradient(side)) bytes += Carver::padded(sizeof(double) * sample.coordinates());
    }
    return bytes;
  }

  // The same for the weights and values, which cross only if the GPU runs the solver itself.
  size_t vectorBytes() const {
    size_t bytes = Carver::padded(sizeof(double) * task.valueCount());
    for (const Sample& sample : task.samples) {
      if (sample.weights != nullptr) bytes += Carver::padded(sizeof(double) * sample.rows);
    }
    return bytes;
  }
};

// Each stage... and place... points a task at the GPU's copy.
class Staging {
 public:
  explicit Staging(const Lane& lane) : lane_(lane), carver_(lane.host) {}

  template <class T>
  T* takePinned(size_t count) {
    T* array = nullptr;
    carver_.take(array, count);
    return array;
  }

  void stagePoints(SinkhornTask& task) {
    for (Sample& sample : task.samples) {
      if (!sample.isOnDevice) sample.points = stage(sample.points, sample.pointBytes());
    }
  }

  void stageWeights(SinkhornTask& task) {
    for (Sample& sample : task.samples) {
      if (sample.weights == nullptr) continue;
      sample.weights =
          static_cast<const double*>(stage(sample.weights, sizeof(double) * sample.rows));
    }
  }

  void endInputs() { inputBytes_ = carver_.bytes(); }

  void placeValues(SinkhornTask& task) { task.values = place(task.valueCount()); }

  void placeGradients(const Request& request, SinkhornTask& task) {
    for (int side = 0; side < 2; ++side) {
      if (request.stagesGradient(side))
        task.gradients[side] = place(task.samples[side].coordinates());
    }
  }

  void send(const Context& context) const {
    inputs_.run(context);
    if (inputBytes_ > 0) lane_.send(0, inputBytes_);
  }

  void fetch() const {
    if (carver_.bytes() > inputBytes_) lane_.fetch(inputBytes_, carver_.bytes());
  }

 private:
  // An array that several problems share, such as a reference, crosses once.
  const void* stage(const void* array, size_t bytes) {
    const void*& onDevice = staged_[{array, bytes}];
    if (onDevice == nullptr) {
      char* pinned = takePinned<char>(bytes);
      inputs_.add(pinned, array, bytes);
      onDevice = lane_.onDevice(pinned);
    }
    return onDevice;
  }

  double* place(size_t count) { return lane_.onDevice(takePinned<double>(count)); }

  const Lane& lane_;
  Carver carver_;
  std::map<std::pair<const void*, size_t>, const void*> staged_;
  HostCopies inputs_;
  size_t inputBytes_ = 0;
};

// Once the lane has fetched them.
inline void deliverGradients(const Lane& lane, const Request& request, const SinkhornTask& staged,
                             HostCopies& copies) {
  for (int side = 0; side < 2; ++side) {
    if (!request.stagesGradient(side)) continue;
    copies.add(request.task.gradients[side], lane.onHost(staged.gradients[side]),
               sizeof(double) * staged.samples[side].coordinates());
  }
}

}  // namespace barrow
