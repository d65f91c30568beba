// This must not compile; the test reads the messages.

#include <thud/sprite_sync.hpp>

struct Unknown {};

struct BareNumberAngle {
    static thud::Vec2 position(const Unknown&);
    static void set_position(Unknown&, thud::Vec2);
    static thud::Vec2 anchor(const Unknown&);
    static float angle(const Unknown&);
};

void bind(thud::World& world) {
    thud::SpriteSync<Unknown> without_traits{world};
    thud::SpriteSync<Unknown, BareNumberAngle> with_bad_traits{world};
}
