// Turns a flow into one without cycles, which a basis can hold.
#pragma once

#include <span>
#include <vector>

#include "exact/basis.h"

namespace barrow {

// Each node's arc to its parent. The flow costs no more than the given one.
std::vector<Branch> forestOf(int nodes, std::span<const ArcFlow> flows);

}  // namespace barrow
