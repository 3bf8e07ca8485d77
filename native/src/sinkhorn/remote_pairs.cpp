#include "sinkhorn/remote_pairs.h"

#include "sinkhorn/serial_team.h"
#include "sinkhorn/solver.h"

namespace barrow {

template <class T>
int solveWith(RemotePairs& pairs, const Context& context, Workspace<T>& work,
              const SinkhornTask& task, PairNanos nanos) {
  SerialTeam team(context);
  return SinkhornSolver<T, SerialTeam, RemotePairs, GraphPreconditioner<T, RemotePairs>>(
             team, pairs, work, task, {context, pairs, work, nanos, true})
      .solve();
}

template int solveWith(RemotePairs&, const Context&, Workspace<float>&, const SinkhornTask&,
                       PairNanos);
template int solveWith(RemotePairs&, const Context&, Workspace<double>&, const SinkhornTask&,
                       PairNanos);

}  // namespace barrow
