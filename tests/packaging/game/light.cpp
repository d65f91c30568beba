// A minimal game that links thud::native and nothing else, and is compiled without RTTI.

#include <thud/native.hpp>

struct Crate {
    thud::Vec2 center;
    thud::SpriteBody body{};
};

template <>
struct thud::SpriteTraits<Crate> {
    static Vec2 position(const Crate& crate) { return crate.center; }
    static void set_position(Crate& crate, Vec2 to) { crate.center = to; }
    static Vec2 size(const Crate& /*crate*/) { return {32, 32}; }
};

namespace {

bool other_backends_are_refused() {
    try {
        static_cast<void>(thud::make_native_world({.backend = "chipmunk"}));
    } catch (const thud::Error& error) {
        return std::string_view{error.what()}.find("thud::backends") != std::string_view::npos;
    }
    return false;
}

}  // namespace

int main() {
    thud::World world = thud::make_native_world();
    thud::SpriteSync<Crate> sync{world};
    Crate ground{{0, 100}};
    Crate crate{{0, 0}};
    sync.attach(ground, {.motion = thud::Motion::fixed, .user = thud::UserData::from_id(7)});
    sync.attach(crate, {.user = &crate});
    for (int frame = 0; frame < 120; ++frame) sync.advance(1.0 / 60);

    const thud::UserData user = world.user(crate.body.id());
    const bool typed = user.as<Crate>() == &crate && user.as<int>() == nullptr && !user.id() &&
                       world.user(ground.body.id()).id() == 7U;
    return std::abs(crate.center.y - 68) < 1 && typed && other_backends_are_refused() ? 0 : 1;
}
