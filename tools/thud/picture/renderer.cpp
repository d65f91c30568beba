#include "renderer.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "../reports.hpp"
#include "body_painter.hpp"
#include "joint_painter.hpp"
#include "palette.hpp"

#include <thud/png_size.hpp>

namespace thud::command {
namespace {

/// The least of 10, 20, 50, 100... world pixels that leaves room for labels between the lines.
std::int64_t grid_spacing(const Camera& camera) {
    constexpr float least_gap = 80;
    for (std::int64_t power = 10;; power *= 10) {
        for (const int digit : {1, 2, 5}) {
            if (static_cast<float>(digit * power) * camera.zoom >= least_gap) return digit * power;
        }
    }
}

std::vector<float> multiples_between(float low, float high, std::int64_t spacing) {
    std::vector<float> multiples;
    for (std::int64_t i = std::llround(std::ceil(low / static_cast<float>(spacing)));
         static_cast<float>(i * spacing) <= high; ++i) {
        multiples.push_back(static_cast<float>(i * spacing));
    }
    return multiples;
}

void paint_grid(const Camera& camera, Canvas& canvas) {
    constexpr float label_height = 11;
    const Bounds visible = camera.visible();
    const std::int64_t spacing = grid_spacing(camera);
    canvas.rectangle({{}, camera.size}, palette::paper);
    for (const float x : multiples_between(visible.min.x, visible.max.x, spacing)) {
        const float at = std::floor(camera.to_picture({x, 0}).x);
        canvas.rectangle({{at, 0}, {at + 1, camera.size.y}}, palette::grid);
        canvas.text(fmt::format("{}", x), {at + 4, camera.size.y - 6}, label_height,
                    palette::grid_label);
    }
    for (const float y : multiples_between(visible.min.y, visible.max.y, spacing)) {
        const float at = std::floor(camera.to_picture({0, y}).y);
        canvas.rectangle({{0, at}, {camera.size.x, at + 1}}, palette::grid);
        if (at > camera.size.y - 2 * label_height) continue;
        canvas.text(fmt::format("{}", y), {6, at - 4}, label_height, palette::grid_label);
    }
}

Color default_color(Motion motion, std::size_t index) {
    if (motion == Motion::fixed) return palette::fixed;
    if (motion == Motion::kinematic) return palette::kinematic;
    return palette::dynamic.at(index % palette::dynamic.size());
}

void paint_contact_mark(Vec2 point, Vec2 normal, float radius, Canvas& canvas) {
    canvas.line(point, point + normal * (3.5F * radius), {palette::contact, radius / 2});
    canvas.dot(point, radius, palette::contact);
}

void paint_contacts(const World& world, const Camera& camera, Canvas& canvas) {
    for (const BodyContact& contact : world.contacts()) {
        if (!meet(camera.visible(), {contact.point, contact.point})) continue;
        // Marks shrink with their bodies, so that they do not bury a large pile.
        const float thickness = std::min(thickness_of(world.shape(contact.a), camera),
                                         thickness_of(world.shape(contact.b), camera));
        paint_contact_mark(camera.to_picture(contact.point),
                           normalized(camera.to_picture_vector(contact.normal)),
                           thickness > 0 ? std::clamp(thickness / 14, 0.6F, 3.0F) : 2, canvas);
    }
}

void paint_caption(const std::string& caption, Canvas& canvas) {
    constexpr float middle = caption_height / 2;
    const float right = canvas.size().x;
    canvas.rectangle({{}, {right, caption_height}}, palette::ink);
    canvas.text(caption, {16, middle + 6}, 16, palette::paper);
    constexpr float least_width_for_key = 1000;
    if (right < least_width_for_key) return;
    paint_sleep_mark({right - 250, middle}, 8, canvas);
    canvas.text("asleep", {right - 236, middle + 5}, 13, palette::paper);
    paint_contact_mark({right - 166, middle + 4}, {0, -1}, 3, canvas);
    canvas.text("contact and normal", {right - 154, middle + 5}, 13, palette::paper);
}

}  // namespace

Renderer::Renderer(const Scene& scene) : maps_(scene) {
    double pixels = 0;
    const auto count_pixels = [&](Vec2 size) {
        pixels += double{size.x} * size.y;
        if (pixels <= Image::most_pixels) return;
        throw Error(fmt::format("more than the limit of {:.0f} pixels in the images to draw",
                                Image::most_pixels));
    };
    for (const SceneBody& body : scene.bodies) {
        try {
            if (!body.image.empty() && !images_.contains(body.image)) {
                count_pixels(png_size(body.image));
                images_.try_emplace(body.image, body.image);
            }
            if (body.region && !frames_.contains({body.image, *body.region})) {
                Image frame = images_.at(body.image).cropped(*body.region);
                count_pixels(frame.size());
                frames_.emplace(std::pair(body.image, *body.region), std::move(frame));
            }
        } catch (const Error& error) {
            throw Error(body.origin + ": " + error.what());
        }
    }
}

const Image* Renderer::image_of(const SceneBody& body) const {
    if (body.image.empty()) return nullptr;
    return body.region ? &frames_.at({body.image, *body.region}) : &images_.at(body.image);
}

void Renderer::draw(const ScenePlayer& player, const Camera& camera, Canvas& canvas,
                    bool with_contacts) const {
    const World& world = player.world();
    paint_grid(camera, canvas);
    maps_.paint(player, camera, canvas);

    std::size_t out_of_view = 0;
    for (std::size_t i = 0; i < player.body_ids().size(); ++i) {
        const BodyId id = player.body_ids()[i];
        if (!world.contains(id)) continue;
        if (!meet(world.bounds(id), camera.visible())) {
            ++out_of_view;
            continue;
        }
        if (is_from_map(player.scene(), i)) {
            paint_over_art(world, id, camera, canvas);
            continue;
        }
        const SceneBody& body = player.body_of(id);
        const Look look{.color = body.color.value_or(default_color(world.motion(id), i)),
                        .image = image_of(body),
                        .scale = body.scale};
        paint_body(world, id, look, camera, canvas);
    }

    paint_joints(world, camera, canvas);
    if (with_contacts) paint_contacts(world, camera, canvas);
    std::string caption = summary_of(world);
    if (out_of_view > 0) caption += fmt::format(", {} out of view", out_of_view);
    paint_caption(caption, canvas);
}

}  // namespace thud::command
