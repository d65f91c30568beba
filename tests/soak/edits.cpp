// The calls that act on one body or joint. Many do not suit it, and are refused.

#include <cmath>
#include <limits>

#include <thud/thud.hpp>

#include "soak/soak.hpp"
#include "support/invariants.hpp"
#include "support/random_edits.hpp"
#include "support/scenes.hpp"

namespace thud::test {
namespace {

constexpr std::size_t fewest_bodies = 8;
constexpr std::size_t most_bodies = 20;

Shape many_sided() {
    std::vector<Vec2> points(13);
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] = rotate(degrees(27 * static_cast<double>(i)).rotation(), Vec2{14, 0});
    }
    return Shape::polygon(points);
}

}  // namespace

BodyId Soak::any_body() {
    // The ground has the lowest handle.
    return std::next(model_.bodies.begin(), 1 + dice_.below(model_.bodies.size() - 1))->first;
}

Vec2 Soak::place() {
    return {dice_.between(-90, 90), dice_.between(floor_top - 90, floor_top + 4)};
}

Shape Soak::any_shape() {
    static const std::vector<Shape> more{
        Shape::point(), Shape::segment({-12, 0}, {12, 3}), many_sided(),
        Shape::chain({{-12, -9}, {12, -9}, {0, 12}}, true),
        Shape::polygon_with_holes(
            {{{-15, -15}, {15, -15}, {15, 15}, {-15, 15}}, {{-9, -9}, {9, -9}, {0, 9}}})};
    const int kind = dice_.below(shape_kinds + more.size());
    Shape shape = kind < shape_kinds ? shape_of_kind(kind) : more[kind - shape_kinds];
    if (!dice_.one_in(4)) return shape;
    return shape.scaled({dice_.between(0.05F, 3), dice_.one_in(2) ? -1.0F : 1.0F});
}

void Soak::add(const BodyDef& def) {
    const BodyId body = world_.create(def);
    require(model_.bodies.emplace(body, def.filter).second, "a handle was given out twice");
    for (const BodyId old : model_.destroyed) require(old != body, "a stale handle came back");
}

void Soak::create() {
    if (model_.bodies.size() >= most_bodies) destroy();
    BodyDef def = random_body(dice_);
    def.shape = any_shape();
    def.position = place();
    add(def);
}

void Soak::destroy() {
    if (model_.bodies.size() <= fewest_bodies) create();
    const BodyId body = any_body();
    require(world_.destroy(body) && !world_.destroy(body), "destroy gave the wrong answer");
    model_.destroy(body);
}

void Soak::reshape() {
    const BodyId body = any_body();
    const Shape shape = any_shape();
    world_.set_shape(body, shape);
    require(world_.shape(body).bounds() == shape.bounds(), "a body kept its old shape");
}

void Soak::refilter() {
    const BodyId body = any_body();
    if (dice_.one_in(4)) {
        const BodyId other = any_body();
        world_.set_ignored(body, other, dice_.one_in(2));
        return;
    }
    const Filter filter{.group = dice_.one_in(8) ? 1 : 0,
                        .category = 1U << dice_.below(2),
                        .mask = dice_.one_in(4) ? 1U : 3U};
    world_.set_filter(body, filter);
    model_.bodies[body] = filter;
}

void Soak::teleport() {
    const BodyId body = any_body();
    const Vec2 to = dice_.one_in(50) ? dice_.around(1e6F) : place();
    world_.teleport(body, to, degrees(dice_.below(8) * 45));
    require(world_.position(body) == to, "a body is not where it was put");
}

void Soak::edit() {
    const BodyId body = any_body();
    if (dice_.one_in(30)) return explode_near(world_, dice_, body);
    edit_body(world_, dice_, body);
    model_.bodies[body] = world_.filter(body);
}

void Soak::drag() {
    for (const auto& [body, filter] : model_.bodies) {
        if (!world_.held(body)) continue;
        if (dice_.one_in(4)) {
            world_.release(body, static_cast<Release>(dice_.below(2)));
            require(!world_.held(body), "a body is held after its release");
        } else {
            world_.drag(body, place());
        }
        return;
    }
    const BodyId body = any_body();
    world_.grab(body, world_.position(body), static_cast<DragMode>(dice_.below(2)));
}

void Soak::walk() {
    for (const auto& [body, filter] : model_.bodies) {
        if (world_.motion(body) != Motion::kinematic) continue;
        const MoveOptions options{.platformer = dice_.one_in(2), .step_height = 4};
        const MoveResult result = move_and_slide(world_, body, dice_.around(20), options);
        require(std::isfinite(sum_norm(result.position)), "a move is not finite");
        return;
    }
    world_.set_motion(any_body(), Motion::kinematic);
}

void Soak::join() {
    const BodyId body = any_body();
    const BodyId base = dice_.one_in(3) ? BodyId{} : any_body();
    const JointId joint = world_.create_joint(random_joint(dice_, world_, body, base));
    require(model_.joints.emplace(joint, Model::Pair{body, base}).second, "a handle came twice");
}

void Soak::edit_joint() {
    if (model_.joints.empty()) return;
    const JointId joint =
        std::next(model_.joints.begin(), dice_.below(model_.joints.size()))->first;
    if (dice_.one_in(2)) {
        edit_any_joint(world_, dice_);
    } else if (dice_.one_in(2)) {
        world_.set_motor(
            joint, dice_.one_in(3) ? Motor::sliding(50, 1e6F) : Motor::turning(degrees(90), 1e7F));
    } else {
        require(world_.destroy_joint(joint), "a joint could not be destroyed");
        model_.joints.erase(joint);
    }
}

void Soak::set_tile() {
    const BodyId body = dice_.one_in(2) ? any_body() : ground_;
    const Cell cell{body == ground_ ? 14 + dice_.below(12) : dice_.below(2), dice_.below(2)};
    const Tile tile = random_tile(dice_);
    world_.set_tile(body, cell, tile);
    require(world_.tiles(body).at(cell) == tile, "a cell kept its old tile");
}

void Soak::query() {
    const Vec2 from = place();
    const Vec2 to = place();
    for (const BodyId body : world_.bodies_at(from)) {
        require(model_.bodies.contains(body), "a query found a destroyed body");
    }
    for (const ContactPoint& point : world_.contact_points(any_body())) {
        require(std::isfinite(sum_norm(point.point) + sum_norm(point.normal)),
                "a contact's point is not finite");
    }
    for (const PartOfBody& part : world_.parts_overlapping(any_shape(), {from})) {
        require(model_.bodies.contains(part.body), "a query found a part of a destroyed body");
    }
    const std::optional<Hit> hit = dice_.one_in(2)
                                       ? world_.cast_ray(from, to)
                                       : world_.cast_shape(any_shape(), {from}, to - from);
    if (!hit) return;
    require(model_.bodies.contains(hit->body), "a cast hit a destroyed body");
    require(std::isfinite(sum_norm(hit->point) + sum_norm(hit->normal)), "a hit is not finite");
}

void Soak::misuse() {
    const float bad = dice_.one_in(2) ? std::numeric_limits<float>::quiet_NaN() : 1e30F;
    const BodyId body = any_body();
    const BodyId stale = model_.destroyed.empty() ? BodyId{} : model_.destroyed.back();
    // clang-format off
    switch (dice_.below(7)) {
        case 0: world_.teleport(body, {0, bad}); break;
        case 1: world_.set_velocity(body, {bad, 0}); break;
        case 2: world_.apply_impulse(body, {bad, bad}); break;
        case 3: world_.create({.density = bad}); break;
        case 4: world_.set_shape(stale, Shape::circle(4)); break;
        case 5: world_.grab(body, {bad, 0}); break;
        default: world_.create_joint(JointDef::weld(stale, body));
    }
    // clang-format on
    throw Broken("bad input was accepted");
}

}  // namespace thud::test
