#pragma once

#include <thud/backend/backend.hpp>
#include <thud/body.hpp>
#include <thud/joint.hpp>

namespace thud::detail {

/// Each throws an `Error` that names the backend, and a feature in use that it does not declare.
void check_supported(const Backend& backend, const Config& config);
void check_supported(const Backend& backend, const BodyDef& def);
void check_supported(const Backend& backend, const JointDef& def);

}  // namespace thud::detail
