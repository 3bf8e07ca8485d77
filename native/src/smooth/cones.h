// Functions that are 1-Lipschitz by construction, and so bound a norm from below.
#pragma once

#include <memory>

#include "geometry/panels.h"
#include "smooth/signed_measure.h"
#include "smooth/transport.h"

namespace barrow {

// sign × the soft minimum, over some tips, of the distance to the tip less its height. That is half
// a step of Sinkhorn, whose kernels it uses.
class Cones {
 public:
  // `parameters` are the tips one after another, and last their heights.
  Cones(const Context& context, int dimension, std::span<const double> parameters, double sign,
        double softness);

  // The function that attains a transport's cost at order 1.
  static Cones attaining(const Context& context, const SignedTransport& transport,
                         const SignedMeasure& points);

  int count() const { return count_; }

  // The function at some points. Both outlive this.
  class Reading {
   public:
    Reading(const Cones& cones, std::span<const double> points);

    double value(int point) const { return values_[point]; }

    // Adds the mean of the gradients at the points.
    void addMeanGradient(double* gradient) const;

    // Adds the gradient of Σ factor × value with respect to the parameters.
    void addParameterGradient(std::span<const double> factors, double* gradient) const;

   private:
    const Cones& cones_;
    int count_;
    ptrdiff_t stride_;
    Panels<double> points_;
    std::vector<double> values_;
    // For each point and tip: their distance, and the tip's signed share per unit of that.
    Buffer<double> lengths_;
    Buffer<double> shares_;
  };

  // The gradient after smoothing: by quadrature in up to three dimensions, and else from 32 draws.
  Slope smoothedSlope() const;

 private:
  struct Tips {
    Panels<double> places;
    Buffer<double> heights;
    // 0 for a tip, and far below that for the padding.
    Buffer<double> presences;
  };

  Context context_;
  int dimension_;
  int count_;
  double sign_;
  double softness_;
  std::shared_ptr<const Tips> tips_;
};

}  // namespace barrow
