#pragma once

#include <thud/backend/backend.hpp>
#include <thud/body.hpp>
#include <thud/joint.hpp>

namespace thud::detail {

/// Both throw an `Error` that names the backend, and a feature of `def` that it does not declare.
void check_supported(const Backend& backend, const BodyDef& def);
void check_supported(const Backend& backend, const JointDef& def);

}  // namespace thud::detail
