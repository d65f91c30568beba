#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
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

struct SpriteWatch {
    void* sprite = nullptr;
    /// The sprite when the sync last read or wrote it. A difference is the game's doing.
    SpriteReading seen{};
};

/// Watches that are each part of something larger, in an array of those.
struct SpriteWatches {
    const SpriteWatch* first = nullptr;
    /// In bytes.
    std::size_t stride = 0;
    std::uint32_t count = 0;

    const SpriteWatch& operator[](std::uint32_t index) const {
        return *reinterpret_cast<const SpriteWatch*>(reinterpret_cast<const char*>(first) +
                                                     index * stride);
    }
};

struct SpriteChange {
    Vec2 position{};
    /// Of its watch.
    std::uint32_t index = 0;
    bool position_only = false;
};

struct SpriteAccess {
    SpriteReading (*read)(const void* sprite) = nullptr;
    /// Whether `read` would give `seen`. Far quicker than calling it, for a sprite at rest.
    bool (*reads_as)(const void* sprite, const SpriteReading& seen) = nullptr;
    /// Lists at least the sprites for which it would not, and returns how many. `changes` has room
    /// for them all.
    std::size_t (*find_changes)(SpriteWatches watches, SpriteChange* changes) = nullptr;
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
                            .find_changes = find_changes,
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

    static Vec2 pivot_position(const Sprite& sprite) {
        Vec2 position = Traits::position(sprite);
        if constexpr (HasPivot<Traits, Sprite>) position += frame(sprite).anchor_to_pivot;
        return position;
    }

    static SpriteReading read(const void* erased) {
        const Sprite& sprite = *static_cast<const Sprite*>(erased);
        SpriteReading reading{.position = pivot_position(sprite), .frame = frame(sprite)};
        if constexpr (HasAngle<Traits, Sprite>) reading.angle = Traits::angle(sprite);
        return reading;
    }

    template <class EightBytes>
    static bool same_bits(EightBytes a, EightBytes b) {
        return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
    }

    static bool reads_as(const void* erased, const SpriteReading& seen) {
        const Sprite& sprite = *static_cast<const Sprite*>(erased);
        if constexpr (HasAngle<Traits, Sprite>) {
            if (Angle{Traits::angle(sprite)} != seen.angle) return false;
        }
        return pivot_position(sprite) == seen.position && frame(sprite) == seen.frame;
    }

    // It compares only what the traits can change.
    static std::size_t find_changes(SpriteWatches watches, SpriteChange* changes) {
        std::size_t count = 0;
        for (std::uint32_t index = 0; index < watches.count; ++index) {
            const SpriteReading& seen = watches[index].seen;
            const Sprite& sprite = *static_cast<const Sprite*>(watches[index].sprite);
            bool same = true;
            if constexpr (HasAnchor<Traits, Sprite> || HasPivot<Traits, Sprite>) {
                same = frame(sprite) == seen.frame;
            } else if constexpr (HasSize<Traits, Sprite>) {
                same = same_bits<Vec2>(Traits::size(sprite), seen.frame.size);
            }
            if constexpr (HasAngle<Traits, Sprite>) {
                same = same && same_bits<Angle>(Traits::angle(sprite), seen.angle);
            }
            const Vec2 position = pivot_position(sprite);
            if (same && same_bits(position, seen.position)) continue;
            SpriteChange& change = changes[count++];
            change.position = position;
            change.index = index;
            change.position_only = same;
        }
        return count;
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
