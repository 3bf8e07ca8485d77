// The Team of a solve that the host runs. iteration.h says what a Team is.
#pragma once

#include <array>

#include "runtime/context.h"
#include "sinkhorn/kernels.h"

namespace barrow {

// Work on vectors is linear and stays on one thread. Only the passes over pairs are shared out.
class SerialTeam {
 public:
  explicit SerialTeam(const Context& context) : context_(context) {}

  template <class Body>
  void forEach(int count, const Body& body) const {
    for (int i = 0; i < count; ++i) body(i);
  }

  template <class Term>
  double sum(int count, const Term& term) const {
    return fold(count, 0, term, [](double a, double b) { return a + b; });
  }

  template <class Term>
  double largest(int count, const Term& term) const {
    return fold(count, -HUGE_VAL, term, [](double a, double b) { return greater(a, b); });
  }

  void exponentiate(double* values, int count) const { kernels_.exp(values, count); }
  void takeLogs(double* values, int count) const { kernels_.log(values, count); }

  bool keepsGoing(double progress) const {
    context_.reportProgress(progress);
    return !context_.isCancelled();
  }

 private:
  // Four running results keep the pipeline full.
  template <class Term, class Merge>
  static double fold(int count, double start, const Term& term, const Merge& merge) {
    std::array<double, 4> parts = {start, start, start, start};
    int i = 0;
    for (; i + 4 <= count; i += 4) {
      for (int lane = 0; lane < 4; ++lane) parts[lane] = merge(parts[lane], term(i + lane));
    }
    for (; i < count; ++i) parts[0] = merge(parts[0], term(i));
    return merge(merge(parts[0], parts[1]), merge(parts[2], parts[3]));
  }

  const Context& context_;
  const SinkhornKernels<double>& kernels_ = sinkhornKernels<double>();
};

}  // namespace barrow
