#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <thud/geometry/dynamics.hpp>

namespace thud {

/// What a custom property of the same name sets. All but `solid` are fields of `BodyDef`. One that
/// is left unset is inherited.
struct BodySettings {
    std::optional<Motion> motion{};
    /// True makes a tile that has no shapes collide as its rectangle. False turns collision off.
    std::optional<bool> solid{};
    std::optional<float> density{};
    std::optional<float> friction{};
    std::optional<float> restitution{};
    std::optional<float> linear_damping{};
    std::optional<float> angular_damping{};
    std::optional<float> gravity_scale{};
    std::optional<bool> fixed_rotation{};
    std::optional<bool> sensor{};
    std::optional<bool> one_way{};
    std::optional<bool> enabled{};
    std::optional<std::int32_t> group{};
    std::optional<std::uint32_t> category{};
    std::optional<std::uint32_t> mask{};

    friend bool operator==(const BodySettings&, const BodySettings&) = default;
    // With the type named, it is built from `<` where `std::optional` lacks `<=>`, as in libc++ 16.
    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that the compiler compares with
    friend std::partial_ordering operator<=>(const BodySettings&, const BodySettings&) = default;
};

/// Sets a field from text, as a custom property would: `set_by_name(settings, "friction", "0.2")`.
/// Throws `Error` for an unknown name or a bad value. Link thud::files to use it.
void set_by_name(BodySettings& settings, std::string_view name, std::string_view value);

/// How to read a map. Naming a layer that the map lacks is an error; a class is not, so one
/// list of classes can serve every level.
struct MapOptions {
    /// The layers, or groups, in which a tile with no shapes of its own is a solid rectangle. In
    /// an IntGrid layer of LDtk, so is each cell that is not zero.
    std::vector<std::string> solid_layers{};
    /// As if the layers of these names had these properties: `{{"Coins", {.sensor = true}}}`.
    std::map<std::string, BodySettings, std::less<>> layers{};
    /// The same for everything of a class: `{{"crate", {.motion = Motion::dynamic}}}`.
    std::map<std::string, BodySettings, std::less<>> classes{};
    /// Corners of a tile's unrotated rectangles, polygons and polylines move onto the tile's edge
    /// if they are within this many pixels of it. That closes the steps in shapes drawn by hand.
    /// A shape that this would flatten or tangle stays as it was drawn.
    float snap = 0;
    /// A `.tiled-project` file. Only that holds the default members of classes, and the enums.
    std::filesystem::path project{};
    /// With "thud_", `thud_mask` sets the filter, and `mask` is left to the game.
    std::string property_prefix{};
    /// Which levels of an LDtk project or maps of a Tiled world to load; all if it is empty.
    std::vector<std::string> levels{};
};

}  // namespace thud
