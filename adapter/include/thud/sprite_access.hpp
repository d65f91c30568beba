#pragma once

#include <optional>

#include <thud/sprite_traits.hpp>

// Turns a set of traits into plain functions, so that the sync itself need not be a template.
namespace thud::detail {

/// A sprite's rectangle, before it is scaled or turned. All zero for a sprite with no size.
struct SpriteFrame {
    Vec2 size{};
    /// From the pivot.
    Vec2 center{};
    Vec2 anchor_to_pivot{};

    friend constexpr bool operator==(const SpriteFrame&, const SpriteFrame&) = default;
};

/// What every sprite has, in its parent's coordinates and its own direction of turning.
struct SpriteReading {
    /// Of the pivot.
    Vec2 position{};
    Angle angle{};
    SpriteFrame frame{};

    friend constexpr bool operator==(const SpriteReading&, const SpriteReading&) = default;
};

/// What only some sprite types have.
struct SpriteLook {
    Vec2 scale{1, 1};
    Flip flip{};
    std::optional<Bounds> trim{};
    Affine parent{};

    friend constexpr bool operator==(const SpriteLook&, const SpriteLook&) = default;
};

struct SpriteAccess {
    SpriteReading (*read)(const void* sprite) = nullptr;
    /// Whether `read` would give `seen`. Far quicker than calling it, for a sprite at rest.
    bool (*reads_as)(const void* sprite, const SpriteReading& seen) = nullptr;
    void (*set_pivot)(void* sprite, Vec2 position) = nullptr;
    /// These two are null for a type without the traits.
    void (*set_angle)(void* sprite, Angle angle) = nullptr;
    SpriteLook (*look)(const void* sprite) = nullptr;
    bool has_size = false;
    bool has_parent = false;
    std::optional<Turn> positive_turn{};
    std::optional<YAxis> y_axis{};
};

template <class Sprite, class Traits>
class TraitsAccess {
public:
    static SpriteAccess make() {
        SpriteAccess access{.read = read,
                            .reads_as = reads_as,
                            .set_pivot = set_pivot,
                            .has_size = HasSize<Traits, Sprite>,
                            .has_parent = HasParent<Traits, Sprite>};
        if constexpr (HasAngle<Traits, Sprite>) access.set_angle = set_angle;
        if constexpr (HasScale<Traits, Sprite> || HasFlip<Traits, Sprite> ||
                      HasTrim<Traits, Sprite> || HasParent<Traits, Sprite>) {
            access.look = look;
        }
        if constexpr (HasPositiveTurn<Traits>) access.positive_turn = Traits::positive_turn;
        if constexpr (HasYAxis<Traits>) access.y_axis = Traits::y_axis;
        return access;
    }

private:
    static SpriteFrame frame(const Sprite& sprite) {
        SpriteFrame result;
        if constexpr (HasSize<Traits, Sprite>) {
            constexpr Vec2 middle{0.5F, 0.5F};
            Vec2 anchor = middle;
            if constexpr (HasAnchor<Traits, Sprite>) anchor = Traits::anchor(sprite);
            Vec2 pivot = anchor;
            result.size = Traits::size(sprite);
            if constexpr (HasPivot<Traits, Sprite>) {
                pivot = Traits::pivot(sprite);
                result.anchor_to_pivot = multiply_each(pivot - anchor, result.size);
            }
            result.center = multiply_each(middle - pivot, result.size);
        }
        return result;
    }

    static SpriteReading read(const void* erased) {
        const Sprite& sprite = *static_cast<const Sprite*>(erased);
        SpriteReading reading{.position = Traits::position(sprite), .frame = frame(sprite)};
        reading.position += reading.frame.anchor_to_pivot;
        if constexpr (HasAngle<Traits, Sprite>) reading.angle = Traits::angle(sprite);
        return reading;
    }

    static bool reads_as(const void* erased, const SpriteReading& seen) {
        return read(erased) == seen;
    }

    static void set_pivot(void* erased, Vec2 position) {
        Sprite& sprite = *static_cast<Sprite*>(erased);
        if constexpr (HasPivot<Traits, Sprite>) position -= frame(sprite).anchor_to_pivot;
        Traits::set_position(sprite, position);
    }

    static void set_angle(void* erased, Angle angle) {
        Traits::set_angle(*static_cast<Sprite*>(erased), angle);
    }

    static SpriteLook look(const void* erased) {
        const Sprite& sprite = *static_cast<const Sprite*>(erased);
        SpriteLook result;
        if constexpr (HasScale<Traits, Sprite>) result.scale = Traits::scale(sprite);
        if constexpr (HasFlip<Traits, Sprite>) result.flip = Traits::flip(sprite);
        if constexpr (HasTrim<Traits, Sprite>) result.trim = Traits::trim(sprite);
        if constexpr (HasParent<Traits, Sprite>) result.parent = Traits::parent(sprite);
        return result;
    }
};

}  // namespace thud::detail
