#include "benchmarks/thud_runner.hpp"

#include <cmath>
#include <sstream>

#include <thud/sprite_sync.hpp>
#include <thud/tile_grid.hpp>

namespace thud::benchmark {
namespace {

struct Sprite {
    Vec2 position{};
    Vec2 size{};
    float degrees = 0;
};

template <class AnySprite>
struct UprightTraits {
    static Vec2 position(const AnySprite& sprite) { return sprite.position; }
    static void set_position(AnySprite& sprite, Vec2 position) { sprite.position = position; }
    static Vec2 size(const AnySprite& sprite) { return sprite.size; }
};

struct TurningTraits : UprightTraits<Sprite> {
    static Angle angle(const Sprite& sprite) { return degrees(sprite.degrees); }
    static void set_angle(Sprite& sprite, Angle angle) { sprite.degrees = angle.degrees(); }
};

void run_frame(World& world) {
    if (world.advance(world.step_seconds()) != 1) throw Error("a frame was not one step");
}

class ThudSimulation final : public Simulation {
public:
    ThudSimulation(const Scene& scene, const Backend& backend, int threads)
        : scene_(scene),
          world_({.gravity = Vec2{0, -gravity * pixels_per_meter},
                  .y_axis = YAxis::up,
                  .pixels_per_meter = pixels_per_meter,
                  .sleep = scene.sleep,
                  .threads = threads},
                 backend),
          sprites_(scene.bodies.size()) {
        for (std::size_t body = 0; body < scene.bodies.size(); ++body) add(body);
        if (std::ranges::any_of(scene.bodies, &SceneBody::tiles)) add_tiles();
    }

    void step() override { run_frame(world_); }

    void respawn(std::size_t body) override {
        sync_.remove(sprites_[body]);
        add(body);
    }

    [[nodiscard]] Pose pose(std::size_t body) const override {
        if (scene_.bodies[body].tiles) return {scene_.bodies[body].position};
        const Pose in_pixels = world_.pose(sync_.body(sprites_[body]));
        return {in_pixels.position / pixels_per_meter, in_pixels.rotation};
    }

private:
    void add(std::size_t index) {
        const SceneBody& body = scene_.bodies[index];
        if (body.tiles) return;
        const Vec2 half_size = body.radius > 0 ? Vec2{body.radius, body.radius} : body.half_size;
        sprites_[index] = {body.position * pixels_per_meter, half_size * (2 * pixels_per_meter)};
        sync_.add(sprites_[index], body.radius > 0 ? Fit::inscribed_circle : Fit::rectangle,
                  {.motion = body.motion,
                   .shape = body.offset == Vec2{} ? Shape{} : shape_of(body),
                   .spin = radians(body.spin),
                   .density = body.density,
                   .friction = friction});
    }

    void add_tiles() {
        const auto cell_at = [](Vec2 corner) {
            return Cell{static_cast<int>(std::lround(corner.x / tile_size)),
                        static_cast<int>(std::lround(corner.y / tile_size))};
        };
        const Cell limit = cell_at(scene_.arena.max);
        TileGrid grid(limit.column, limit.row, Vec2{tile_size, tile_size} * pixels_per_meter);
        for (const SceneBody& run : scene_.bodies) {
            if (!run.tiles) continue;
            const int end = cell_at(run.position + run.half_size).column;
            for (Cell cell = cell_at(run.position - run.half_size); cell.column < end;
                 ++cell.column)
                grid.set(cell, Tile::solid());
        }
        world_.create({.motion = Motion::fixed, .shape = grid, .friction = friction});
    }

    const Scene& scene_;
    World world_;
    std::vector<Sprite> sprites_;
    SpriteSync<Sprite, TurningTraits> sync_{world_};
};

class ThudPairFinder final : public PairFinder {
public:
    ThudPairFinder(Swarm& swarm, const Backend& backend) : swarm_(swarm), world_({}, backend) {
        for (SwarmSprite& sprite : swarm.sprites) {
            sync_.add(sprite, sprite.round ? Fit::inscribed_circle : Fit::rectangle,
                      {.motion = Motion::kinematic});
        }
    }

    void step() override {
        run_frame(world_);
        for (const ContactEvent& event : world_.events()) open_contacts_ += event.began() ? 1 : -1;
    }

    [[nodiscard]] std::vector<IdPair> pairs() const override {
        const auto place_of = [&](BodyId body) {
            return static_cast<std::uint32_t>(sync_.sprite(body) - swarm_.sprites.data());
        };
        std::vector<IdPair> found;
        for (const BodyContact& contact : world_.contacts()) {
            found.push_back({place_of(contact.a), place_of(contact.b)});
        }
        if (std::ssize(found) != open_contacts_) throw Error("the events do not add up");
        return found;
    }

private:
    const Swarm& swarm_;
    World world_;
    SpriteSync<SwarmSprite, UprightTraits<SwarmSprite>> sync_{world_};
    std::ptrdiff_t open_contacts_ = 0;
};

}  // namespace

Shape shape_of(const SceneBody& body) {
    const Shape shape = body.radius > 0 ? Shape::circle(body.radius * pixels_per_meter)
                                        : Shape::box(body.half_size * (2 * pixels_per_meter));
    return shape.moved(body.offset * pixels_per_meter);
}

Runner thud_runner(const Backend& backend) {
    std::ostringstream settings;
    settings << "through Thud";
    for (const TuningKey& key : backend.schema.tuning_keys) {
        settings << ", " << key.name << ' ' << key.default_value;
    }
    return {
        .name = backend.schema.name,
        .version = backend.version,
        .settings = settings.str(),
        .max_threads = backend.max_threads,
        .simulate =
            [backend](const Scene& scene, int threads) {
                return std::make_unique<ThudSimulation>(scene, backend, threads);
            },
        .find_pairs =
            [backend](Swarm& swarm) { return std::make_unique<ThudPairFinder>(swarm, backend); },
        .play = [backend](const GameScene& scene,
                          int threads) { return thud_game(scene, backend, threads); },
        .rolls_back = true};
}

}  // namespace thud::benchmark
