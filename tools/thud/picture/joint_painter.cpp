#include "joint_painter.hpp"

#include <algorithm>
#include <cmath>

#include "palette.hpp"

namespace thud::command {
namespace {

constexpr Pen joint_pen{palette::joint, 2};
/// In picture pixels.
constexpr float pin_radius = 4;

/// Its private functions take picture pixels.
class JointPainter {
public:
    JointPainter(const Camera& camera, Canvas& canvas) : camera_(camera), canvas_(canvas) {}

    void paint(const JointDef& def, const JointState& now) const {
        const Vec2 from = camera_.to_picture(now.base_anchor);
        const Vec2 to = camera_.to_picture(now.anchor);
        if (has_axis(now.kind)) rail(def, now);
        if (now.kind == JointKind::spring || now.kind == JointKind::wheel) {
            coil(from, to);
        } else if (now.kind == JointKind::pulley) {
            const Vec2 over = camera_.to_picture(def.over);
            const Vec2 base_over = camera_.to_picture(def.base_over);
            line(from, base_over);
            line(base_over, over);
            line(over, to);
            pin(base_over);
            pin(over);
        } else if (now.kind == JointKind::rope) {
            rope(from, to, std::max(def.length.value_or(0), now.length) * camera_.zoom);
        } else if (!has_axis(now.kind)) {
            line(from, to, {palette::joint, 3});
        }
        if (has_length(now.kind)) pin(from);
        if (now.kind == JointKind::weld || now.kind == JointKind::slider) {
            if (near_picture(to)) {
                canvas_.rectangle(Bounds::around(to, {pin_radius, pin_radius}), palette::joint);
            }
        } else {
            pin(to);
        }
    }

private:
    [[nodiscard]] bool near_picture(Vec2 point) const {
        return max_norm(point - camera_.size / 2) <= max_norm(camera_.size);
    }

    void pin(Vec2 center) const {
        if (!near_picture(center)) return;
        canvas_.dot(center, pin_radius, palette::joint);
        canvas_.dot(center, pin_radius / 2, palette::paper);
    }

    // Cut off outside the picture, since cairo's fixed-point coordinates overflow far from it.
    void line(Vec2 from, Vec2 to, const Pen& pen = joint_pen) const {
        const Vec2 nearest = nearest_on_segment(from, to, camera_.size / 2);
        if (!near_picture(nearest)) return;
        const auto cut = [&](Vec2 end) {
            const float reach = std::min(length(end - nearest), 2 * max_norm(camera_.size));
            return nearest + normalized(end - nearest) * reach;
        };
        canvas_.line(cut(from), cut(to), pen);
    }

    /// A path from `from` to `to` that lies `aside(corner, fraction)` off the straight line.
    template <class Aside>
    void path(Vec2 from, Vec2 to, int segments, const Aside& aside) const {
        Vec2 last = from;
        for (int i = 1; i <= segments; ++i) {
            const float fraction = static_cast<float>(i) / static_cast<float>(segments);
            const Vec2 next = i == segments ? to : lerp(from, to, fraction) + aside(i, fraction);
            line(last, next);
            last = next;
        }
    }

    void coil(Vec2 from, Vec2 to) const {
        const float width = std::min(length(to - from) / 4, 6.0F);
        const Vec2 side = perpendicular(normalized(to - from)) * width;
        path(from, to, 14,
             [&](int corner, float /*fraction*/) { return corner % 2 == 0 ? side : -side; });
    }

    /// A slack rope sags, as a parabola of about its length.
    void rope(Vec2 from, Vec2 to, float rope_length) const {
        const float span = length(to - from);
        const float slack = std::max(rope_length - span, 0.0F);
        const float sag = std::sqrt(slack * (3 * span + 2 * slack) / 8);
        path(from, to, 16, [&](int /*corner*/, float t) { return Vec2{0, 4 * sag * t * (1 - t)}; });
    }

    /// The line of travel, with a bar across each limit.
    void rail(const JointDef& def, const JointState& now) const {
        const float beyond = 12 / camera_.zoom;
        const TravelLimits ends = def.travel_limits.value_or(
            TravelLimits{std::min(now.travel, 0.0F) - beyond, std::max(now.travel, 0.0F) + beyond});
        const Vec2 low = camera_.to_picture(now.base_anchor + now.axis * ends.min);
        const Vec2 high = camera_.to_picture(now.base_anchor + now.axis * ends.max);
        line(low, high, {palette::joint, 1, true});
        if (!def.travel_limits) return;
        const Vec2 across = perpendicular(normalized(camera_.to_picture_vector(now.axis))) * 6;
        for (const Vec2 end : {low, high}) line(end - across, end + across);
    }

    const Camera& camera_;
    Canvas& canvas_;
};

}  // namespace

void paint_joints(const World& world, const Camera& camera, Canvas& canvas) {
    const JointPainter painter(camera, canvas);
    for (const JointId joint : world.joints()) {
        painter.paint(world.joint_definition(joint), world.joint_state(joint));
    }
}

}  // namespace thud::command
