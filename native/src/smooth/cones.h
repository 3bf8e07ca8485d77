// Functions that are 1-Lipschitz by construction, and so bound a norm from below.
#pragma once

#include "smooth/transport.h"

namespace barrow {

// sign × the soft minimum, over some tips, of the distance to the tip less its height.
class Cones {
 public:
  Cones(int dimension, int count, double sign, double softness);

  // The function that attains a transport's cost at order 1.
  static Cones attaining(const SignedTransport& transport, const SignedMeasure& points);

  int count() const { return count_; }

  // Each axis of all tips, and last their heights.
  std::vector<double>& parameters() { return parameters_; }

  // What one thread needs to evaluate, and what its last evaluation left.
  struct Scratch {
    explicit Scratch(const Cones& cones);
    Buffer<double> lengths;
    Buffer<double> shares;
  };

  double value(const double* point, Scratch& scratch) const;

  // These follow a call of value() at the same point, and add `factor` times a gradient.
  void addPointGradient(const double* point, const Scratch& scratch, double factor,
                        double* gradient) const;
  void addParameterGradient(const double* point, const Scratch& scratch, double factor,
                            double* gradient) const;

  // The gradient after smoothing: by quadrature in up to three dimensions, and else from 32 draws.
  Slope smoothedSlope() const;

 private:
  int dimension_;
  int count_;
  double sign_;
  double softness_;
  std::vector<double> parameters_;
};

}  // namespace barrow
