#pragma once

#include <vector>

#include <thud/map_options.hpp>
#include <thud/scene.hpp>

#include "value.hpp"

// One reader for each kind of table in a scene. Each throws `Error` at the offending line.
namespace thud::files {

/// Placed by its anchor and offset. It passes over `more_keys`.
[[nodiscard]] Shape read_shape(const Value& table, const Names& more_keys = {});
/// A body's `shape`: the tables that have a part's keys become parts, and the rest its own shape.
void read_shape_and_parts(const Value& value, BodyDef& def);
[[nodiscard]] ForceField read_force_field(const Value& table);
/// For a joint of that kind.
[[nodiscard]] Motor read_motor(const Value& table, JointKind kind);
[[nodiscard]] Shape read_mask(const Value& table);
[[nodiscard]] Shape read_outline(const Value& table);
[[nodiscard]] PixelRect read_region(const Value& value);
/// The frame that a mask or an outline takes from `image`, if `shape` is one that does.
[[nodiscard]] std::optional<PixelRect> region_cut_by(const Value& shape,
                                                     const std::filesystem::path& image);
/// `shape` as traced from an image of the size in `value`, whose middle is at the origin.
[[nodiscard]] Shape with_image_size(const Shape& shape, const Value& value);
[[nodiscard]] Shape read_tiles(const Value& table);
[[nodiscard]] Color read_color(const Value& value);
[[nodiscard]] std::vector<SceneBody> read_bodies(const Value& array);
/// Both add to the scene's maps and bodies.
void read_maps(const Value& array, const SceneOverrides& overrides, Scene& scene);
void append_map(const std::filesystem::path& path, MapOptions options,
                const SceneOverrides& overrides, const std::string& name_prefix, Scene& scene);
[[nodiscard]] std::vector<SceneJoint> read_joints(const Value& array,
                                                  const std::vector<SceneBody>& bodies);
[[nodiscard]] std::vector<SceneAction> read_actions(const Value& array, const Scene& scene);

}  // namespace thud::files
