#pragma once

#include <thud/handle.hpp>

namespace thud {

using JointId = Handle<struct JointTag>;

struct JointDef;
struct JointState;
struct JointBreak;
struct Motor;

}  // namespace thud
