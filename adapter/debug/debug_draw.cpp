#include <thud/debug_draw.hpp>

#include <algorithm>
#include <array>

#include "support/checks.hpp"
#include "world/world_access.hpp"

namespace thud {
namespace {

class DebugPainter {
public:
    DebugPainter(const World& world, DebugCanvas& canvas, const Bounds& view, float mark_size)
        : world_(world),
          state_(detail::WorldAccess::state(world)),
          canvas_(canvas),
          view_(view),
          mark_(mark_size) {
        // A body is drawn up to a step behind the place where it is found.
        const Bounds near = grown(view, world.config().pixels_per_meter);
        for (const detail::Layer layer : detail::all_layers) {
            state_.broad_phase.query(layer, near, bodies_);
        }
        std::ranges::sort(bodies_);
    }

    void draw_shapes() {
        for (const BodyIndex body : bodies_) {
            const detail::BodyRecord& record = state_.bodies[body];
            const Pose pose = world_.drawn_pose(state_.bodies.id_of(body));
            const DebugPart part = part_of(body);
            const bool pushes = record.dynamic() && !record.sensor;
            draw_shape(pushes ? detail::solid_of(record.shape) : record.shape, pose, part);
        }
        // The broad phase lacks sensor parts.
        for (const BodyIndex body : state_.bodies.tended()) {
            if (!state_.bodies[body].enabled) continue;
            const Pose pose = world_.drawn_pose(state_.bodies.id_of(body));
            detail::for_each_part(state_.bodies[body], [&](const detail::PartView& part) {
                if (part.sensor) draw_shape(part.shape, pose, DebugPart::sensor);
            });
        }
    }

    void draw_contacts() {
        for (const BodyIndex body : bodies_) {
            state_.contacts.for_each_neighbour(body, [&](BodyIndex other) {
                if (other < body || !std::ranges::binary_search(bodies_, other)) return;
                const BodyContact contact = state_.contacts.measure({body, other});
                if (!meet(Bounds::around(contact.point, {mark_, mark_}), view_)) return;
                canvas_.circle(contact.point, mark_, DebugPart::contact);
                canvas_.line(contact.point, contact.point + contact.normal * (4 * mark_),
                             DebugPart::contact);
            });
        }
    }

    void draw_joints() {
        for (const JointId id : world_.joints()) {
            const JointState joint = world_.joint_state(id);
            const Vec2 anchor = as_drawn(joint.body, joint.anchor);
            const Vec2 base_anchor = as_drawn(joint.base, joint.base_anchor);
            if (joint.kind == JointKind::pulley) {
                draw_pulley(state_.joints[id.index].def, anchor, base_anchor);
                continue;
            }
            if (!meet(grown(merged({anchor, anchor}, base_anchor), 4 * mark_), view_)) continue;
            canvas_.circle(anchor, mark_, DebugPart::joint);
            canvas_.circle(base_anchor, mark_, DebugPart::joint);
            canvas_.line(base_anchor, anchor, DebugPart::joint);
            if (!has_axis(joint.kind)) continue;
            const Vec2 reach = joint.axis * (4 * mark_);
            canvas_.line(base_anchor - reach, base_anchor + reach, DebugPart::joint);
        }
    }

private:
    [[nodiscard]] DebugPart part_of(BodyIndex body) const {
        const detail::BodyRecord& record = state_.bodies[body];
        if (record.sensor) return DebugPart::sensor;
        if (record.motion == Motion::fixed) return DebugPart::fixed;
        if (record.motion == Motion::kinematic) return DebugPart::kinematic;
        return world_.asleep(state_.bodies.id_of(body)) ? DebugPart::asleep : DebugPart::awake;
    }

    [[nodiscard]] Vec2 as_drawn(BodyId body, Vec2 point) const {
        return body ? to_world(world_.drawn_pose(body), to_local(world_.pose(body), point)) : point;
    }

    void draw_shape(const Shape& shape, const Pose& pose, DebugPart part) {
        pieces_.clear();
        detail::append_pieces(shape, to_world(inverse(pose), view_), pieces_);
        for (const Convex& piece : pieces_) {
            if (meet(bounds_of(piece.view(), pose), view_)) draw_piece(piece, pose, part);
        }
    }

    void draw_piece(const Convex& piece, const Pose& pose, DebugPart part) {
        std::array<Vec2, Convex::max_vertices> corners{};
        for (std::size_t i = 0; i < piece.count; ++i)
            corners[i] = to_world(pose, piece.vertices[i]);
        const Vec2 first = corners[0];
        if (piece.count > 2) {
            canvas_.polygon({corners.data(), piece.count}, part);
        } else if (piece.count == 2) {
            draw_capsule(first, corners[1], piece.radius, part);
        } else if (piece.radius > 0) {
            canvas_.circle(first, piece.radius, part);
            // The spoke shows it rolling.
            canvas_.line(first, first + rotate(pose.rotation, {piece.radius, 0}), part);
        } else {
            canvas_.circle(first, mark_, part);
        }
    }

    void draw_pulley(const JointDef& def, Vec2 anchor, Vec2 base_anchor) {
        const std::array path{anchor, def.over, def.base_over, base_anchor};
        for (std::size_t i = 1; i < path.size(); ++i) {
            if (meet(merged({path[i], path[i]}, path[i - 1]), view_))
                canvas_.line(path[i - 1], path[i], DebugPart::joint);
        }
    }

    void draw_capsule(Vec2 a, Vec2 b, float radius, DebugPart part) {
        if (radius == 0) {
            canvas_.line(a, b, part);
            return;
        }
        constexpr std::size_t cap_corners = 13;
        std::array<Vec2, 2 * cap_corners> corners{};
        const Vec2 side = perpendicular(normalized(b - a)) * radius;
        for (std::size_t i = 0; i < cap_corners; ++i) {
            const Angle turn = degrees(180.0 * static_cast<double>(i) / (cap_corners - 1));
            const Vec2 spoke = rotate(turn.rotation(), side);
            corners[i] = a + spoke;
            corners[cap_corners + i] = b - spoke;
        }
        canvas_.polygon(corners, part);
    }

    const World& world_;
    detail::WorldState& state_;
    DebugCanvas& canvas_;
    Bounds view_;
    float mark_;
    /// Those near the view, in order.
    std::vector<BodyIndex> bodies_;
    std::vector<Convex> pieces_;
};

}  // namespace

void debug_draw(const World& world, DebugCanvas& canvas, const Bounds& view,
                const DebugOptions& options) {
    for (const float edge : {view.min.x, view.min.y, view.max.x, view.max.y}) {
        detail::check_finite("view", edge);
    }
    detail::check_range("mark_size", options.mark_size, 0, limits::coordinate);
    // No body reaches beyond this, and a broad phase must not be asked about more.
    constexpr Vec2 farthest = Vec2{4, 4} * limits::coordinate;
    const Bounds region{max_each(view.min, -farthest), min_each(view.max, farthest)};
    if (region.min.x > region.max.x || region.min.y > region.max.y) return;

    DebugPainter painter{world, canvas, region, options.mark_size};
    if (options.shapes) painter.draw_shapes();
    if (options.joints) painter.draw_joints();
    if (options.contacts) painter.draw_contacts();
}

}  // namespace thud
