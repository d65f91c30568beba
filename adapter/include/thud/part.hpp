#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <thud/contact.hpp>
#include <thud/shape.hpp>

namespace thud {

/// A shape that a body has besides its own. What is left unset comes from the body.
struct BodyPart {
    /// Unique within its body, or empty. Edits and reports know the part by it.
    std::string name{};
    /// In pixels from the body's position; not empty.
    Shape shape{};
    /// A sensor part has no mass and pushes nothing. It shows only in `PartEvent`s and in
    /// `World::parts_overlapping`.
    bool sensor = false;

    std::optional<float> density{};
    std::optional<float> friction{};
    std::optional<float> restitution{};
    std::optional<float> surface_speed{};
    std::optional<float> rolling_resistance{};
    std::optional<std::uint32_t> category{};
    std::optional<std::uint32_t> mask{};

    /// A disabled part has no mass and meets nothing.
    bool enabled = true;
};

/// A part that has a name or is a sensor came into contact with another body, or left it. Every
/// begin has exactly one end.
struct PartEvent {
    ContactEvent::Type type = ContactEvent::Type::begin;
    std::uint64_t step = 0;
    /// `a` has the lower index. Either may be stale by the time the event is read.
    BodyId a{};
    BodyId b{};
    /// Empty for a body's own shape, and for a part with no name.
    std::string part_a{};
    std::string part_b{};
    UserData user_a{};
    UserData user_b{};

    [[nodiscard]] bool began() const { return type == ContactEvent::Type::begin; }
    [[nodiscard]] bool ended() const { return type == ContactEvent::Type::end; }
};

/// A body, and the name of one of its parts. That is empty for its own shape.
struct PartOfBody {
    BodyId body{};
    std::string part{};

    friend bool operator==(const PartOfBody&, const PartOfBody&) = default;
};

}  // namespace thud
