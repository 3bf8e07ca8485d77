#include "sinkhorn/remote_pairs.h"

#include "sinkhorn/serial_team.h"
#include "sinkhorn/solver.h"

namespace barrow {

template <class T>
int solveWith(RemotePairs& pairs, const Context& context, Workspace<T>& work,
              const SinkhornTask& task) {
  SerialTeam team(context);
  return SinkhornSolver<T, SerialTeam, RemotePairs>(team, pairs, work, task).solve();
}

template int solveWith(RemotePairs&, const Context&, Workspace<float>&, const SinkhornTask&);
template int solveWith(RemotePairs&, const Context&, Workspace<double>&, const SinkhornTask&);

}  // namespace barrow
