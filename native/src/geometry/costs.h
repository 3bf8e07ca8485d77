// What solvers know of costs: single exact values, and tiles of lower bounds.
#pragma once

#include <memory>
#include <span>

#include "geometry/boxes.h"
#include "geometry/sample.h"
#include "runtime/context.h"

namespace barrow {

// Some rows of each sample. A Screen numbers points by their place in these lists.
using Selection = Sides<std::span<const int>>;

// Proven lower bounds on costs, close enough that few pairs need their exact value.
template <class T>
class Screen {
 public:
  virtual ~Screen() = default;

  // Bounds for one panel of `side`'s points (the queries) against `panels` consecutive ones of the
  // other side, at out[query * stride + target]. Places past either list hold any finite value.
  virtual void tile(int side, int queryPanel, int firstPanel, int panels, T* out,
                    ptrdiff_t stride) const = 0;

  // A side's bounding boxes, or null where they would not pay.
  virtual const Boxes* boxes(int /*side*/) const { return nullptr; }
};

class Costs {
 public:
  virtual ~Costs() = default;

  const Ground& ground() const { return ground_; }
  void rescale(double scale) {
    ground_.scale = scale;
    inverseScale_ = 1 / scale;
  }

  virtual double cost(int first, int second) const = 0;
  virtual double length(int first, int second) const = 0;

  // Null if the costs are not those of points.
  virtual const Sample* points(int /*side*/) const { return nullptr; }

  // Arithmetic operations that a tile spends on one pair.
  virtual int workPerPair() const = 0;

  virtual std::unique_ptr<Screen<float>> floatScreen(const Context& context,
                                                     Selection selection) const = 0;
  virtual std::unique_ptr<Screen<double>> doubleScreen(const Context& context,
                                                       Selection selection) const = 0;

 protected:
  explicit Costs(const Ground& ground) : ground_(ground), inverseScale_(1 / ground.scale) {}
  double inverseScale() const { return inverseScale_; }

 private:
  Ground ground_;
  double inverseScale_;
};

// The samples are those of a NormedPair, and outlive the result.
std::unique_ptr<Costs> pointCosts(const Sides<Sample>& samples, const Ground& ground);

std::unique_ptr<Costs> matrixCosts(const Sample& matrix);

// Computes all of `screen` once, and serves later tiles from memory.
std::unique_ptr<Screen<float>> storedScreen(const Context& context, const Screen<float>& screen,
                                            Sides<int> sizes, int workPerPair);

inline int panelsFor(size_t points) { return static_cast<int>(ceilDiv<size_t>(points, kPanel)); }

// A guess at the time that a tile takes for one pair.
inline double nanosPerPair(int workPerPair) { return 0.3 + 0.03 * workPerPair; }

}  // namespace barrow
