#pragma once

#include <optional>

#include <thud/sprite_traits.hpp>

// Turns a set of traits into plain functions, so that the sync itself need not be a template.
namespace thud::detail {

/// Where a sprite's pivot is, and its angle in the sprite's own direction of turning.
struct SpritePose {
    Vec2 position{};
    Angle angle{};
};

/// A sprite's rectangle, before it is turned.
struct SpriteFrame {
    Vec2 size{};
    /// From the pivot.
    Vec2 center{};
};

struct SpriteAccess {
    SpritePose (*read)(const void* sprite) = nullptr;
    void (*write)(void* sprite, SpritePose pose) = nullptr;
    /// Null for sprites that have no size.
    SpriteFrame (*frame)(const void* sprite) = nullptr;
    bool turns = false;
    std::optional<Turn> positive_turn{};
    std::optional<YAxis> y_axis{};
};

template <class Sprite, class Traits>
class TraitsAccess {
public:
    static SpriteAccess make() {
        SpriteAccess access{.read = read, .write = write, .turns = HasAngle<Traits, Sprite>};
        if constexpr (HasSize<Traits, Sprite>) access.frame = frame;
        if constexpr (HasPositiveTurn<Traits>) access.positive_turn = Traits::positive_turn;
        if constexpr (HasYAxis<Traits>) access.y_axis = Traits::y_axis;
        return access;
    }

private:
    static constexpr Vec2 middle{0.5F, 0.5F};

    static Vec2 anchor(const Sprite& sprite) {
        if constexpr (HasAnchor<Traits, Sprite>) return Traits::anchor(sprite);
        return middle;
    }

    static Vec2 pivot(const Sprite& sprite) {
        if constexpr (HasPivot<Traits, Sprite>) return Traits::pivot(sprite);
        return anchor(sprite);
    }

    static Vec2 anchor_to_pivot(const Sprite& sprite) {
        if constexpr (HasPivot<Traits, Sprite>) {
            return multiply_each(pivot(sprite) - anchor(sprite), Traits::size(sprite));
        }
        return {};
    }

    static SpritePose read(const void* erased) {
        const Sprite& sprite = *static_cast<const Sprite*>(erased);
        SpritePose pose{.position = Traits::position(sprite) + anchor_to_pivot(sprite)};
        if constexpr (HasAngle<Traits, Sprite>) pose.angle = Traits::angle(sprite);
        return pose;
    }

    static void write(void* erased, SpritePose pose) {
        Sprite& sprite = *static_cast<Sprite*>(erased);
        Traits::set_position(sprite, pose.position - anchor_to_pivot(sprite));
        if constexpr (HasAngle<Traits, Sprite>) Traits::set_angle(sprite, pose.angle);
    }

    static SpriteFrame frame(const void* erased) {
        const Sprite& sprite = *static_cast<const Sprite*>(erased);
        const Vec2 size = Traits::size(sprite);
        return {.size = size, .center = multiply_each(middle - pivot(sprite), size)};
    }
};

}  // namespace thud::detail
