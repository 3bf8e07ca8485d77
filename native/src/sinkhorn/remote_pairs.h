// Runs the solver on the host while another device makes the passes over pairs.
#pragma once

#include "runtime/context.h"
#include "sinkhorn/preconditioner.h"

namespace barrow {

// Pairs that store no kernel. iteration.h and preconditioner.h say what each pass does.
class RemotePairs {
 public:
  virtual ~RemotePairs() = default;

  virtual void pack() = 0;
  virtual void logSums(int side) = 0;
  virtual int alternate(int most) = 0;
  virtual void draw(int side, int round, Draw* out) = 0;
  virtual void summarise() = 0;
  virtual void differentiate(int side, double unit, double* out) = 0;

  bool stores() const { return false; }
  void scale(bool /*rebuild*/) const {}
  // alternate() takes fewer if they would last long.
  int stepsAtOnce() const { return 256; }
};

// Returns a Status or kNeedsDoubles.
template <class T>
int solveWith(RemotePairs& pairs, const Context& context, Workspace<T>& work,
              const SinkhornTask& task, PairNanos nanos);

}  // namespace barrow
