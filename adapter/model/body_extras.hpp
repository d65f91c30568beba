#pragma once

#include <bitset>
#include <memory>
#include <unordered_map>

#include <thud/body.hpp>
#include <thud/limits.hpp>

namespace thud::detail {

/// One bit for a body's own shape, then one for each of its parts.
using PartSet = std::bitset<limits::body_parts + 1>;

/// The fields that few bodies set, and what follows from them. Keeping them out of the record keeps
/// that small. An edit makes them anew.
struct BodyExtras {
    /// Read it only for the rows that `body_fields` keeps here. If it has parts, its shape is the
    /// body's own.
    BodyDef def{};
    /// As `whole_shape` gives it, if it has parts.
    Shape whole{};
    /// Set if it has parts, or is given any of it. Its inertia is as if the body could turn.
    std::optional<MassProperties> mass{};

    /// Whether an enabled solid part has a category or mask of its own.
    bool has_part_filters = false;
    /// Whether its pieces need a `PieceSurface`.
    bool has_surfaces = false;
    /// Whether a part has a name or is a sensor.
    bool has_watched_parts = false;

    /// The unions of parts that other bodies have been found to meet.
    mutable std::unordered_map<PartSet, Shape> unions{};

    [[nodiscard]] bool needs_impulses() const {
        return def.bumper_speed > 0 || def.break_impulse > 0;
    }
    [[nodiscard]] bool needs_tending() const {
        return has_watched_parts || needs_impulses() || !def.can_sleep || def.field;
    }
};

/// Null if `def` leaves all of them at their defaults. Throws `Error` if its shapes are too many.
[[nodiscard]] std::shared_ptr<const BodyExtras> extras_of(const BodyDef& def);

/// Of a valid definition, as if the body could turn.
[[nodiscard]] MassProperties mass_of(const BodyDef& def);

[[nodiscard]] inline bool is_solid(const BodyPart& part) {
    return part.enabled && !part.sensor;
}
[[nodiscard]] bool has_surfaces(const BodyDef& def);
[[nodiscard]] bool has_part_filters(const BodyDef& def);

}  // namespace thud::detail
