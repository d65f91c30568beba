// stacking [SCENE]: a stand-in for a user's game. It stacks ten crates on each backend, and prints
// the names of those on which the tower stands. Given the same tower as a scene file, it also plays
// that, which takes the file readers and the comparison.

#include <array>
#include <cmath>
#include <iostream>
#include <limits>

#include <thud/compare.hpp>
#include <thud/thud.hpp>

struct Sprite {
    thud::Vec2 corner;
    thud::Vec2 size;
};

template <>
struct thud::SpriteTraits<Sprite> {
    static Vec2 position(const Sprite& sprite) { return sprite.corner; }
    static void set_position(Sprite& sprite, Vec2 to) { sprite.corner = to; }
    static Vec2 size(const Sprite& sprite) { return sprite.size; }
    static Vec2 anchor(const Sprite& /*sprite*/) { return {0, 0}; }
};

namespace {

bool tower_stands(const std::string& backend) {
    Sprite ground{{0, 400}, {800, 50}};
    std::array<Sprite, 10> crates{};
    thud::World world = thud::make_world({.backend = backend});
    thud::SpriteSync<Sprite> sync{world};
    sync.add(ground, {.motion = thud::Motion::fixed});
    float y = 400;
    for (Sprite& crate : crates) {
        y -= 34;
        crate = {{100, y}, {32, 32}};
        sync.add(crate);
    }
    for (int frame = 0; frame < 180; ++frame) sync.advance(1.0 / 60);

    const thud::Vec2 top = crates.back().corner;
    if (std::abs(top.x - 100) < 1 && std::abs(top.y - 80) < 2) return true;
    std::cerr << backend << ": the top crate is at " << top.x << ", " << top.y << '\n';
    return false;
}

// Shows that errors cross the library's boundary, and that no flag has removed its checks.
bool nan_is_refused() {
    try {
        thud::make_world().create({.shape = thud::Shape::circle(1),
                                   .position = {std::numeric_limits<float>::quiet_NaN(), 0}});
    } catch (const thud::Error&) {
        return true;
    }
    std::cerr << "A position of NaN was accepted\n";
    return false;
}

bool scene_repeats([[maybe_unused]] const char* path) {
#ifdef THUD_HAS_FILES
    const thud::Backend native = thud::BackendRegistry{}.find("native");
    const std::array twice{native, native};
    return thud::compare(thud::load_scene(path), twice, {.steps = 30}).agrees();
#else
    std::cerr << "THUD_HAS_FILES is not defined\n";
    return false;
#endif
}

}  // namespace

int main(int argc, char** argv) {
    const thud::BackendRegistry registry;
    for (const thud::Backend& backend : registry.all()) {
        if (!tower_stands(backend.schema.name)) return 1;
        std::cout << "It stands on " << backend.schema.name << '\n';
    }
    return nan_is_refused() && (argc < 2 || scene_repeats(argv[1])) ? 0 : 1;
}
