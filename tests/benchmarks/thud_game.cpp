#include <thud/thud.hpp>

#include "benchmarks/thud_runner.hpp"

namespace thud::benchmark {
namespace {

std::vector<Vec2> in_pixels(std::vector<Vec2> points) {
    for (Vec2& point : points) point *= pixels_per_meter;
    return points;
}

Shape piece_shape(const GamePiece& piece) {
    const std::vector<Vec2> points = in_pixels(piece.points);
    const float radius = piece.radius * pixels_per_meter;
    if (points.size() == 1) return Shape::circle(radius).moved(points[0]);
    if (points.size() == 2) return Shape::capsule(points[0], points[1], radius);
    const bool upright_box = points.size() == 4 && points[0].y == points[1].y &&
                             points[1].x == points[2].x && points[2].y == points[3].y;
    return upright_box ? Shape::box(points[2] - points[0]).moved(lerp(points[0], points[2], 0.5F))
                       : Shape::polygon(points);
}

class ThudGame final : public Game {
public:
    ThudGame(const GameScene& scene, const Backend& backend, int threads)
        : scene_(scene),
          world_({.gravity = Vec2{0, -scene.gravity * pixels_per_meter},
                  .y_axis = YAxis::up,
                  .pixels_per_meter = pixels_per_meter,
                  .sleep = scene.sleep,
                  .threads = threads},
                 backend) {}

    void add(const GameBody& body) override {
        bodies_.push_back(
            world_.create({.motion = body.motion,
                           .shape = shape_of(body),
                           .position = body.position * pixels_per_meter,
                           .velocity = body.velocity * pixels_per_meter,
                           .spin = radians(body.spin),
                           .density = body.density,
                           .friction = body.friction,
                           .restitution = body.restitution,
                           .filter = body.aloof ? Filter{.category = 2, .mask = ~2U} : Filter{}}));
    }

    void add(const GameHinge& hinge) override {
        // A mass is an area in pixels, and a torque has two more lengths.
        constexpr float area = pixels_per_meter * pixels_per_meter;
        JointDef def = JointDef::hinge(bodies_[hinge.body], bodies_[hinge.base],
                                       hinge.pivot * pixels_per_meter);
        if (hinge.limit > 0) def.angle_limits = {radians(-hinge.limit), radians(hinge.limit)};
        def.motor = Motor::turning(radians(hinge.motor_spin), hinge.max_torque * area * area);
        world_.create_joint(def);
    }

    void remove(std::size_t body) override { world_.destroy(bodies_[body]); }
    void step() override { world_.step(); }

    std::size_t cast_rays() override {
        std::size_t hits = 0;
        const Shape disc =
            scene_.ray_radius > 0 ? Shape::circle(scene_.ray_radius * pixels_per_meter) : Shape{};
        for (const GameRay& ray : scene_.rays) {
            const Vec2 from = ray.from * pixels_per_meter;
            const Vec2 to = ray.to * pixels_per_meter;
            const std::optional<Hit> hit = scene_.ray_radius > 0
                                               ? world_.cast_shape(disc, {from}, to - from)
                                               : world_.cast_ray(from, to);
            if (hit) ++hits;
        }
        return hits;
    }

    void roll_back() override { world_.restore(world_.snapshot()); }

    [[nodiscard]] Pose pose(std::size_t body) const override {
        const Pose pose = world_.pose(bodies_[body]);
        return {pose.position / pixels_per_meter, pose.rotation};
    }

private:
    const GameScene& scene_;
    World world_;
    std::vector<BodyId> bodies_;
};

}  // namespace

Shape shape_of(const GameBody& body) {
    if (!body.loop.empty()) return Shape::chain(in_pixels(body.loop), true);
    if (body.pieces.size() == 1) return piece_shape(body.pieces[0]);
    std::vector<Shape> parts(body.pieces.size());
    std::ranges::transform(body.pieces, parts.begin(), piece_shape);
    return Shape::compound(parts);
}

std::unique_ptr<Game> thud_game(const GameScene& scene, const Backend& backend, int threads) {
    return std::make_unique<ThudGame>(scene, backend, threads);
}

}  // namespace thud::benchmark
