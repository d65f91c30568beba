// Spinning rocks explode on the very pixel that a shot hits. Left and Right turn the ship, Up
// thrusts and Space fires; or click to aim and fire.

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <list>
#include <string>
#include <vector>

#include <thud/thud.hpp>

#include "common/launch.hpp"
#include "common/window.hpp"

using sample::Sprite;
using thud::Vec2;

/// Its body follows it wherever the vector moves it.
struct Actor : Sprite {
    thud::SpriteBody body{};
};

// SDL places a sprite by its top-left corner and turns it about its middle, in degrees.
template <>
struct thud::SpriteTraits<Actor> {
    static Vec2 position(const Sprite& s) { return {s.rect.x, s.rect.y}; }
    static void set_position(Sprite& s, Vec2 to) { s.rect = {to.x, to.y, s.rect.w, s.rect.h}; }
    static Vec2 size(const Sprite& s) { return {s.rect.w, s.rect.h}; }
    static Vec2 anchor(const Sprite&) { return {0, 0}; }
    static Vec2 pivot(const Sprite&) { return {0.5F, 0.5F}; }
    static Angle angle(const Sprite& s) { return degrees(s.degrees); }
    static void set_angle(Sprite& s, Angle to) { s.degrees = to.degrees(); }
};

namespace {

enum Category : std::uint32_t { ships = 1, bolts = 2, rocks = 4, pebbles = 8 };

constexpr Vec2 middle{400, 300};
constexpr float blast_size = 140;

/// The picture and the mask come from the same file.
struct Kind {
    SDL_Texture* texture;
    thud::PixelMask mask;
    thud::Filter filter;
};

class Shooter {
public:
    Shooter() : ship_(spawn(ship_kind_, middle)) {
        world_.on_begin(bolts, rocks | pebbles, [this](const thud::ContactEvent& hit) {
            // Another hit in the same step may have used up either of them.
            if (!world_.contains(hit.a) || !world_.contains(hit.b)) return;
            ++score_;
            shatter(hit, world_.velocity(hit.a));
            world_.destroy(hit.a);
        });
        world_.on_begin(ships, rocks | pebbles, [this](const thud::ContactEvent& crash) {
            if (!world_.contains(crash.b)) return;
            ++crashes_;
            shatter(crash, crash.point - world_.position(ship_));
            world_.set_velocity(ship_, {});
        });
    }

    std::list<Sprite> play() {
        while (window_.next_frame()) {
            if (rocks_left_ == 0) start_wave();
            steer();
            sync_.advance(window_.frame_seconds());
            for (const thud::BodyId body : world_.bodies()) keep_on_screen(body);
            std::erase_if(sprites_, [](const Actor& actor) { return !actor.body; });
            draw();
        }
        return {sprites_.begin(), sprites_.end()};
    }

private:
    Kind load(const std::string& png, Category category, std::uint32_t meets) {
        return {window_.load(folder_ / png),
                thud::load_mask(folder_ / png),
                {.category = category, .mask = meets}};
    }

    thud::BodyId spawn(const Kind& kind, Vec2 center, thud::Angle angle = {}) {
        sprites_.push_back({sample::sprite_centered_at(kind.texture, {center.x, center.y})});
        sprites_.back().degrees = angle.degrees();
        return sync_.attach(
            sprites_.back(),
            {.motion = thud::Motion::kinematic, .shape = kind.mask, .filter = kind.filter});
    }

    void spawn_rock(const Kind& kind, Vec2 center, Vec2 velocity, double degrees_a_second) {
        const thud::BodyId rock = spawn(kind, center);
        world_.set_velocity(rock, velocity);
        world_.set_spin(rock, thud::degrees(degrees_a_second));
        ++rocks_left_;
    }

    /// The rocks of the first wave only spin. Each wave after it drifts faster.
    void start_wave() {
        for (int i = 0; i < 6; ++i) {
            const Vec2 out = rotate(thud::degrees(60 * i).rotation(), {0, -1});
            spawn_rock(i % 2 == 0 ? rock_ : crescent_,
                       world_.position(ship_) + multiply_each(out, {330, 210}),
                       perpendicular(out) * drift_, i % 2 == 0 ? 35 : -50);
        }
        drift_ += 30;
    }

    void shatter(const thud::ContactEvent& hit, Vec2 blow) {
        blasts_.push_back({blast_, {hit.point.x, hit.point.y, 0, 0}, 70.0 * score_});
        last_blast_ = hit.point;
        if (hit.category_b == rocks) {
            for (const double turn : {-60, 60}) {
                const Vec2 way = rotate(thud::degrees(turn).rotation(), normalized(blow));
                spawn_rock(pebble_, world_.position(hit.b) + way * 25, way * 70, 2 * turn);
            }
        }
        world_.destroy(hit.b);
        --rocks_left_;
    }

    void steer() {
        const auto held = [&](SDL_Scancode key) { return window_.held(key) ? 1.0F : 0.0F; };
        const auto seconds = static_cast<float>(window_.frame_seconds());
        const Vec2 thrust = rotate(world_.pose(ship_).rotation, {0, -400 * held(SDL_SCANCODE_UP)});
        world_.set_velocity(ship_, world_.velocity(ship_) * std::exp(-seconds) + thrust * seconds);
        world_.set_spin(ship_,
                        thud::degrees(220 * (held(SDL_SCANCODE_RIGHT) - held(SDL_SCANCODE_LEFT))));
        if (window_.pressed(SDL_SCANCODE_SPACE)) fire();
        for (const SDL_FPoint click : window_.clicks()) {
            const Vec2 aim = Vec2{click.x, click.y} - world_.position(ship_);
            world_.teleport(ship_, world_.position(ship_),
                            thud::radians(std::atan2(aim.x, -aim.y)));
            fire();
        }
    }

    void fire() {
        const thud::Pose pose = world_.pose(ship_);
        const thud::BodyId bolt = spawn(bolt_, to_world(pose, Vec2{0, -40}), world_.angle(ship_));
        world_.set_velocity(bolt, rotate(pose.rotation, {0, -600}));
    }

    /// What leaves comes back on the other side, unless it is a shot.
    void keep_on_screen(thud::BodyId body) {
        const Vec2 offset = world_.position(body) - middle;
        const Vec2 wrapped{std::remainder(offset.x, 920.0F), std::remainder(offset.y, 720.0F)};
        if (wrapped == offset) return;
        if (world_.filter(body).category == bolts) {
            world_.destroy(body);
        } else {
            world_.teleport(body, middle + wrapped);
        }
    }

    void draw() {
        window_.draw(space_);
        for (const Sprite& sprite : sprites_) window_.draw(sprite);
        blasts_.remove_if([](const Sprite& blast) { return blast.rect.w > blast_size; });
        for (Sprite& blast : blasts_) {
            const auto [x, y, w, h] = blast.rect;
            const auto growth = static_cast<float>(300 * window_.frame_seconds());
            blast.rect = {x - growth / 2, y - growth / 2, w + growth, h + growth};
            const float opacity = std::min(1.0F, 2 - 2 * w / blast_size);
            SDL_SetTextureAlphaMod(blast_, static_cast<Uint8>(255 * opacity));
            window_.draw(blast);
        }
        std::string title = "Thud on " + world_.backend_name() + ": score " +
                            std::to_string(score_) + ", crashes " + std::to_string(crashes_);
        if (score_ + crashes_ > 0) {
            title += ", last blast at " + std::to_string(std::lround(last_blast_.x)) + " " +
                     std::to_string(std::lround(last_blast_.y));
        }
        window_.set_title(title);
    }

    std::filesystem::path folder_ = SAMPLE_FOLDER;
    sample::Window window_{"Thud", 800, 600};
    Sprite space_ = sample::sprite_centered_at(window_.load(folder_ / "space.png"), {400, 300});
    SDL_Texture* blast_ = window_.load(folder_ / "blast.png");
    Kind ship_kind_ = load("ship.png", ships, rocks | pebbles);
    Kind bolt_ = load("bolt.png", bolts, rocks | pebbles);
    Kind rock_ = load("rock.png", rocks, ships | bolts);
    Kind crescent_ = load("crescent.png", rocks, ships | bolts);
    Kind pebble_ = load("pebble.png", pebbles, ships | bolts);

    std::vector<Actor> sprites_;
    std::list<Sprite> blasts_;
    thud::World world_ = thud::make_world(thud::load_config(folder_ / "thud.toml"));
    thud::SpriteSync<Actor> sync_{world_};
    thud::BodyId ship_;
    int rocks_left_ = 0;
    int score_ = 0;
    int crashes_ = 0;
    float drift_ = 0;
    Vec2 last_blast_;
};

}  // namespace

int main(int argc, char** argv) {
    return sample::launch([] { return Shooter{}.play(); }, argc, argv);
}
