#include "body_painter.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "palette.hpp"

namespace thud::command {
namespace {

/// In picture pixels. A thinner body has no room for marks.
constexpr float least_marked = 14;
constexpr float edge_width = 1.5F;

/// Takes the image's unit square to the picture: over the shape's frame, upright at angle zero.
Affine image_placement(const Shape& shape, const Pose& pose, const Look& look, const Image& image,
                       const Camera& camera) {
    const Bounds bounds = shape.frame();
    const Vec2 natural = multiply_each(image.size(), abs_each(look.scale));
    const Vec2 size{bounds.size().x > 0 ? bounds.size().x : natural.x,
                    bounds.size().y > 0 ? bounds.size().y : natural.y};
    const float downward = camera.y_axis == YAxis::down ? look.scale.y : -look.scale.y;
    const Vec2 across =
        camera.to_picture_vector(rotate(pose.rotation, {std::copysign(size.x, look.scale.x), 0}));
    const Vec2 down =
        camera.to_picture_vector(rotate(pose.rotation, {0, std::copysign(size.y, downward)}));
    return {across, down, camera.to_picture(to_world(pose, bounds.center())) - (across + down) / 2};
}

void paint_edge(std::span<const Outline> outlines, const Pen& edge, Canvas& canvas) {
    if (outlines.size() == 1) {
        canvas.stroke(outlines, edge);
    } else {
        canvas.stroke_silhouette(outlines, edge);
    }
}

/// Shows how far a circle has turned.
void paint_spoke(const Convex& circle, const Pose& pose, const Pen& pen, const Camera& camera,
                 Canvas& canvas) {
    const auto at = [&](float fraction) {
        const Vec2 local = circle.vertices[0] + Vec2{circle.radius * fraction, 0};
        return camera.to_picture(to_world(pose, local));
    };
    if (circle.radius * camera.zoom < max_norm(camera.size)) canvas.line(at(0.55F), at(1), pen);
}

void paint_sensor_parts(const BodyDef& def, const Pose& pose, Color color, const Camera& camera,
                        Canvas& canvas) {
    for (const BodyPart& part : def.parts) {
        if (!part.sensor || !part.enabled) continue;
        std::vector<Outline> outlines;
        for (const Convex& piece : part.shape.pieces())
            outlines.push_back(outline_of(piece, pose, camera));
        paint_edge(outlines, {color, edge_width, true}, canvas);
    }
}

Color overlay_color(const BodyDef& def) {
    if (def.sensor) return palette::map_sensor;
    if (def.one_way) return palette::map_one_way;
    return def.motion == Motion::fixed ? palette::map_solid : palette::map_moving;
}

}  // namespace

float thickness_of(const Shape& shape, const Camera& camera) {
    const Vec2 size = shape.bounds().size();
    return std::min(size.x, size.y) * camera.zoom;
}

void paint_body(const World& world, BodyId body, const Look& look, const Camera& camera,
                Canvas& canvas) {
    BodyDef def = world.definition(body);
    def.shape = whole_shape(def);
    const Pose pose = world.pose(body);
    const std::vector<Convex> pieces = def.shape.pieces();
    std::vector<Outline> outlines;
    outlines.reserve(pieces.size());
    for (const Convex& piece : pieces) outlines.push_back(outline_of(piece, pose, camera));

    const float thickness = thickness_of(def.shape, camera);
    const bool asleep = world.asleep(body);
    const bool solid = def.enabled && !def.sensor;
    const Pen edge{palette::mixed(look.color, palette::ink, 55),
                   std::clamp(thickness / 12, 0.4F, edge_width)};

    if (look.image != nullptr) {
        canvas.image(*look.image, image_placement(def.shape, pose, look, *look.image, camera),
                     def.enabled ? 1 : 0.25F);
    } else if (solid) {
        const Color color = asleep ? palette::mixed(look.color, palette::paper, 25) : look.color;
        canvas.fill(outlines, color);
        paint_edge(outlines, edge, canvas);
        if (pieces.size() == 1 && pieces[0].count == 1 && thickness >= least_marked) {
            paint_spoke(pieces[0], pose, edge, camera, canvas);
        }
    } else if (def.enabled) {
        canvas.fill(outlines, palette::with_alpha(look.color, 70));
    }

    if (!solid) {
        paint_edge(outlines, {def.enabled ? edge.color : palette::grid_label, edge_width, true},
                   canvas);
    }
    if (def.enabled) paint_sensor_parts(def, pose, edge.color, camera, canvas);
    if (asleep && thickness >= least_marked) {
        paint_sleep_mark(camera.to_picture(to_world(pose, def.shape.bounds().center())),
                         std::min(thickness / 4, 8.0F), canvas);
    }
}

void paint_over_art(const World& world, BodyId body, const Camera& camera, Canvas& canvas) {
    const BodyDef def = world.definition(body);
    if (!def.enabled) return;
    const Pose pose = world.pose(body);
    std::vector<Outline> outlines;
    for (const Convex& piece : def.shape.pieces()) {
        if (!meet(bounds_of(piece.view(), pose), camera.visible())) continue;
        outlines.push_back(outline_of(piece, pose, camera));
    }
    const Color color = overlay_color(def);
    canvas.fill(outlines, palette::with_alpha(color, 50));
    paint_edge(outlines, {color, edge_width, def.sensor}, canvas);
}

void paint_sleep_mark(Vec2 center, float radius, Canvas& canvas) {
    canvas.dot(center, radius, palette::with_alpha(palette::paper, 190));
    const float half = radius * 0.42F;
    const Pen pen{palette::ink, radius / 6};
    canvas.line(center + Vec2{-half, -half}, center + Vec2{half, -half}, pen);
    canvas.line(center + Vec2{half, -half}, center + Vec2{-half, half}, pen);
    canvas.line(center + Vec2{-half, half}, center + Vec2{half, half}, pen);
}

}  // namespace thud::command
