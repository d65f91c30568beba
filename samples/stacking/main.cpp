// Crates drop and stack. Drag one, or click beside them to add one. F1 shows their bodies.
// thud.toml, beside this file, picks the engine.

#include <algorithm>
#include <array>
#include <filesystem>
#include <list>
#include <string>
#include <utility>
#include <vector>

#include <thud/sdl2.hpp>

#include "common/launch.hpp"
#include "common/window.hpp"

using sample::Sprite;
using sample::sprite_centered_at;

/// The ground is one too.
struct Crate : Sprite {
    thud::SpriteBody body{};
};

template <>
struct thud::SpriteTraits<Crate> : thud::sdl2::Traits<&Sprite::rect, &Sprite::degrees> {};

namespace {

std::vector<Crate> pyramid_in_the_air(SDL_Texture* texture) {
    constexpr int rows = 4;
    std::vector<Crate> crates;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < rows - row; ++column) {
            const auto x = static_cast<float>(140 + 35 * row + 70 * column);
            const auto y = static_cast<float>(400 - 100 * row);
            crates.push_back({sprite_centered_at(texture, {x, y})});
        }
    }
    return crates;
}

/// Null if there is none.
thud::BodyId crate_at(const thud::World& world, thud::Vec2 point) {
    for (const thud::BodyId body : world.bodies_at(point)) {
        if (world.motion(body) == thud::Motion::dynamic) return body;
    }
    return {};
}

std::list<Sprite> play() {
    const std::filesystem::path folder = SAMPLE_FOLDER;
    sample::Window window{"Thud", 800, 600};
    const Sprite sky = sprite_centered_at(window.load(folder / "sky.png"), {400, 300});
    Crate ground{sprite_centered_at(window.load(folder / "ground.png"), {400, 564})};
    const std::array kinds{window.load(folder / "crate.png"),
                           window.load(folder / "long_crate.png"),
                           window.load(folder / "steel_crate.png")};
    std::vector<Crate> crates = pyramid_in_the_air(kinds[0]);
    std::size_t clicks = 0;

    thud::World world = thud::make_world(thud::load_config(folder / "thud.toml"));
    thud::SpriteSync<Crate> sync{world};
    sync.attach(ground, {.motion = thud::Motion::fixed});
    for (Crate& crate : crates) sync.attach(crate);

    const auto fell_off = [](const Crate& c) { return c.rect.y > 700; };
    const auto asleep = [&](const Crate& c) { return world.asleep(c.body.id()); };

    bool show_bodies = false;
    thud::BodyId held;

    while (window.next_frame()) {
        if (window.pressed(SDL_SCANCODE_F1)) show_bodies = !show_bodies;
        for (const SDL_FPoint click : window.clicks()) {
            world.release(held);
            held = crate_at(world, {click.x, click.y});
            if (held) {
                world.grab(held, {click.x, click.y});
            } else {
                crates.push_back({sprite_centered_at(kinds[clicks++ % kinds.size()], click)});
                thud::push_apart(world, std::array{sync.attach(crates.back())});
            }
        }
        if (const auto pointer = window.dragging(); pointer && world.contains(held)) {
            world.drag(held, {pointer->x, pointer->y});
        } else {
            world.release(std::exchange(held, {}));
        }
        sync.advance(window.frame_seconds());
        std::erase_if(crates, fell_off);  // Their bodies go with them.

        window.draw(sky);
        window.draw(ground);
        for (const Sprite& crate : crates) window.draw(crate);
        if (show_bodies) thud::sdl2::debug_draw(world, window.renderer());
        window.set_title("Thud on " + world.backend_name() + ": " + std::to_string(crates.size()) +
                         (std::ranges::all_of(crates, asleep) ? " crates at rest" : " crates"));
    }
    return {crates.begin(), crates.end()};
}

}  // namespace

int main(int argc, char** argv) {
    return sample::launch(play, argc, argv);
}
