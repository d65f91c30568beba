#include "camera.hpp"

#include <algorithm>
#include <vector>

#include <thud/tiled_map.hpp>

namespace thud::command {
namespace {

constexpr float margin = 48;
constexpr float max_zoom = 8;
/// In world pixels: how far to look around even the smallest subject.
constexpr float least_reach = 150;

Bounds surroundings(const Bounds& bounds, float fraction) {
    return grown(bounds, std::max(max_norm(bounds.size()) * fraction, least_reach));
}

Bounds merge_all(const std::vector<Bounds>& all) {
    Bounds whole = Bounds::empty();
    for (const Bounds& each : all) whole = merged(whole, each);
    return whole;
}

/// A scene that is only maps is there to be looked at whole.
std::optional<Bounds> level_of(const Scene& scene) {
    if (scene.maps.empty() || scene.maps.front().first_body > 0) return std::nullopt;
    Bounds whole = Bounds::empty();
    for (const SceneMap& each : scene.maps) whole = merged(whole, each.map->bounds());
    for (const SceneBody& body : scene.bodies) {
        const BodyDef& def = body.def;
        if (def.enabled)
            whole = merged(whole, whole_shape(def).bounds({def.position, def.angle.rotation()}));
    }
    return whole;
}

}  // namespace

Bounds stage_of(const Scene& scene) {
    Bounds whole = Bounds::empty();
    for (const SceneBody& body : scene.bodies) {
        const BodyDef& def = body.def;
        whole = merged(whole, whole_shape(def).bounds({def.position, def.angle.rotation()}));
    }
    return whole.is_empty() ? whole : surroundings(whole, 1);
}

Bounds subject_of(const ScenePlayer& player) {
    const World& world = player.world();
    std::vector<Bounds> scenery;
    std::vector<Bounds> movers;
    for (const BodyId id : player.body_ids()) {
        if (!world.contains(id)) continue;
        (world.motion(id) == Motion::fixed ? scenery : movers).push_back(world.bounds(id));
    }
    for (const JointId joint : world.joints()) {
        const Vec2 hook = world.joint_state(joint).base_anchor;
        movers.push_back({hook, hook});
    }
    if (const std::optional<Bounds> level = level_of(player.scene())) return *level;
    if (movers.empty()) return scenery.empty() ? Bounds{{}, {800, 600}} : merge_all(scenery);

    const Bounds stage = stage_of(player.scene());
    std::vector<Bounds> on_stage = movers;
    std::erase_if(on_stage, [&](const Bounds& each) { return !meet(each, stage); });
    if (on_stage.empty()) return merge_all(scenery.empty() ? movers : scenery);

    Bounds subject = merge_all(on_stage);
    const Bounds near = surroundings(subject, 0.5F);
    const Bounds whole = merged(subject, merge_all(scenery));
    if (std::none_of(scenery.begin(), scenery.end(),
                     [&](const Bounds& each) { return meet(each, near); })) {
        return whole;
    }
    for (const Bounds& each : scenery) {
        if (!meet(each, near)) continue;
        subject = merged(subject, {max_each(each.min, near.min), min_each(each.max, near.max)});
    }
    return subject;
}

Camera frame_bounds(const Bounds& subject, YAxis y_axis, Vec2 picture_size) {
    const Vec2 room = picture_size - Vec2{2 * margin, 2 * margin + caption_height};
    const Vec2 size = max_each(subject.size(), room / max_zoom);
    Camera camera{.center = subject.center(),
                  .zoom = std::min(room.x / size.x, room.y / size.y),
                  .y_axis = y_axis,
                  .size = picture_size};
    const float under_caption = caption_height / 2 / camera.zoom;
    camera.center.y += camera.y_axis == YAxis::down ? -under_caption : under_caption;
    return camera;
}

Camera frame_scene(const ScenePlayer& player, Vec2 picture_size) {
    return frame_bounds(subject_of(player), player.world().config().y_axis, picture_size);
}

}  // namespace thud::command
