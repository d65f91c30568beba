#pragma once

#include "ccd/ccd_parts.hpp"

namespace thud::detail {

/// For an engine that looks for contacts once in a step. A body that was too slow to be swept, and
/// has still run well into a wall, is put back on its surface. The engine solves the impact next.
class Landings {
public:
    explicit Landings(const CcdParts& parts)
        : parts_(parts), caster_(parts.bodies, parts.rules, parts.broad_phase) {}

    /// In pixels: what is no deeper is left alone.
    [[nodiscard]] float max_depth() const {
        return parts_.simulation.settings().contact_tolerance();
    }

    /// Call once the step's pose is in the body's record.
    void lift(BodyIndex body);

private:
    CcdParts parts_;
    BodyCaster caster_;
    PairTester tester_;
};

}  // namespace thud::detail
