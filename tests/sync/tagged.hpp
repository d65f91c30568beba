#pragma once

#include "support/random_calls.hpp"
#include "support/support.hpp"

// Sprites that drift each at a speed of its own, so that one with another's body shows at once.
namespace thud::test {

struct Tagged {
    Vec2 at{};
    std::uint64_t tag = 0;
};

inline Tagged tagged(std::uint64_t tag) {
    return {{0, 40 * static_cast<float>(tag % 500)}, tag};
}

inline BodyDef def_for(const Tagged& sprite) {
    return {.velocity = {1 + static_cast<float>(sprite.tag % 97), 0},
            .filter = {.mask = 0},
            .user = UserData::from_id(sprite.tag)};
}

inline testing::AssertionResult has_own_body(const World& world, const Tagged& sprite,
                                             BodyId body) {
    if (!world.contains(body) || world.user(body).id() != sprite.tag) {
        return testing::AssertionFailure() << "sprite " << sprite.tag << " lacks its body";
    }
    return testing::AssertionResult{sprite.at == world.drawn_pose(body).position}
           << "sprite " << sprite.tag << " is not at its body";
}

}  // namespace thud::test

template <std::derived_from<thud::test::Tagged> Sprite>
struct thud::SpriteTraits<Sprite> {
    static Vec2 position(const Sprite& sprite) { return sprite.at; }
    static void set_position(Sprite& sprite, Vec2 to) { sprite.at = to; }
    static Vec2 size(const Sprite& /*sprite*/) { return {16, 16}; }
};
