#pragma once

#include <concepts>
#include <cstdint>

#include <thud/config.hpp>
#include <thud/geometry/affine.hpp>
#include <thud/geometry/bounds.hpp>
#include <thud/math.hpp>

namespace thud {

/// A direction of turning, as seen on screen.
enum class Turn : std::uint8_t { clockwise, counterclockwise };

/// Flags that mirror a sprite's picture within its rectangle, which stays where it is.
struct Flip {
    /// Left and right change places.
    bool x = false;
    bool y = false;

    friend constexpr bool operator==(Flip, Flip) = default;
};

/// Specialise this to tell `SpriteSync` about your sprite type. Every member is static, lengths
/// are pixels, and only the first two are required.
///
///     Vec2 position(const Sprite&)
///     void set_position(Sprite&, Vec2)
///     Vec2 size(const Sprite&)        Without it, each body must be given a shape.
///     Vec2 anchor(const Sprite&)      The point that `position` names, as a fraction of the size
///                                     from the lowest x and y. Without it, the centre.
///     Vec2 pivot(const Sprite&)       The point that the sprite turns about, in the same terms.
///                                     Without it, the anchor.
///     Angle angle(const Sprite&)      Without these two, bodies stay upright.
///     void set_angle(Sprite&, Angle)
///     Vec2 scale(const Sprite&)       About the pivot, before turning. Negative mirrors.
///     Flip flip(const Sprite&)
///     Bounds trim(const Sprite&)      The part of `size` that a trimmed atlas frame keeps, from
///                                     the lowest x and y, before any flip.
///     Affine parent(const Sprite&)    From the coordinates that `position` is in to the world's.
///     Turn positive_turn              Without it, a positive angle turns +x toward +y.
///     YAxis y_axis                    If given, a world with the other axis is refused.
template <class Sprite>
struct SpriteTraits {};

namespace detail {

// An optional trait is detected by its name as well as by a call, so that one with the wrong
// signature stops the build and is not passed over.
// clang-format off
template <class Traits, class Sprite>
concept HasSize = requires { &Traits::size; } || requires(Sprite& s) { Traits::size(s); };
template <class Traits, class Sprite>
concept HasAnchor = requires { &Traits::anchor; } || requires(Sprite& s) { Traits::anchor(s); };
template <class Traits, class Sprite>
concept HasPivot = requires { &Traits::pivot; } || requires(Sprite& s) { Traits::pivot(s); };
template <class Traits, class Sprite>
concept HasAngle = requires { &Traits::angle; } || requires { &Traits::set_angle; } ||
                   requires(Sprite& s) { Traits::angle(s); };
template <class Traits, class Sprite>
concept HasScale = requires { &Traits::scale; } || requires(Sprite& s) { Traits::scale(s); };
template <class Traits, class Sprite>
concept HasFlip = requires { &Traits::flip; } || requires(Sprite& s) { Traits::flip(s); };
template <class Traits, class Sprite>
concept HasTrim = requires { &Traits::trim; } || requires(Sprite& s) { Traits::trim(s); };
template <class Traits, class Sprite>
concept HasParent = requires { &Traits::parent; } || requires(Sprite& s) { Traits::parent(s); };
template <class Traits>
concept HasPositiveTurn = requires { Traits::positive_turn; };
template <class Traits>
concept HasYAxis = requires { Traits::y_axis; };

template <class Traits, class Sprite>
consteval bool check_traits() {
    static_assert(requires(const Sprite& s) { { Traits::position(s) } -> std::convertible_to<Vec2>; },
        "thud::SpriteTraits<Sprite> needs: static thud::Vec2 position(const Sprite&)");
    static_assert(requires(Sprite& s) { Traits::set_position(s, Vec2{}); },
        "thud::SpriteTraits<Sprite> needs: static void set_position(Sprite&, thud::Vec2)");
    if constexpr (HasSize<Traits, Sprite> || HasAnchor<Traits, Sprite> || HasPivot<Traits, Sprite> ||
                  HasTrim<Traits, Sprite>) {
        static_assert(requires(const Sprite& s) { { Traits::size(s) } -> std::convertible_to<Vec2>; },
            "thud::SpriteTraits<Sprite> needs: static thud::Vec2 size(const Sprite&)");
    }
    if constexpr (HasAnchor<Traits, Sprite>) {
        static_assert(requires(const Sprite& s) { { Traits::anchor(s) } -> std::convertible_to<Vec2>; },
            "thud::SpriteTraits<Sprite> needs: static thud::Vec2 anchor(const Sprite&)");
    }
    if constexpr (HasPivot<Traits, Sprite>) {
        static_assert(requires(const Sprite& s) { { Traits::pivot(s) } -> std::convertible_to<Vec2>; },
            "thud::SpriteTraits<Sprite> needs: static thud::Vec2 pivot(const Sprite&)");
    }
    if constexpr (HasAngle<Traits, Sprite>) {
        static_assert(requires(const Sprite& s) { { Traits::angle(s) } -> std::convertible_to<Angle>; },
            "thud::SpriteTraits<Sprite> needs: static thud::Angle angle(const Sprite&), "
            "which returns thud::degrees(...) or thud::radians(...)");
        static_assert(requires(Sprite& s) { Traits::set_angle(s, Angle{}); },
            "thud::SpriteTraits<Sprite> needs: static void set_angle(Sprite&, thud::Angle)");
    }
    if constexpr (HasScale<Traits, Sprite>) {
        static_assert(requires(const Sprite& s) { { Traits::scale(s) } -> std::convertible_to<Vec2>; },
            "thud::SpriteTraits<Sprite> needs: static thud::Vec2 scale(const Sprite&)");
    }
    if constexpr (HasFlip<Traits, Sprite>) {
        static_assert(requires(const Sprite& s) { { Traits::flip(s) } -> std::convertible_to<Flip>; },
            "thud::SpriteTraits<Sprite> needs: static thud::Flip flip(const Sprite&)");
    }
    if constexpr (HasTrim<Traits, Sprite>) {
        static_assert(requires(const Sprite& s) { { Traits::trim(s) } -> std::convertible_to<Bounds>; },
            "thud::SpriteTraits<Sprite> needs: static thud::Bounds trim(const Sprite&)");
    }
    if constexpr (HasParent<Traits, Sprite>) {
        static_assert(requires(const Sprite& s) { { Traits::parent(s) } -> std::convertible_to<Affine>; },
            "thud::SpriteTraits<Sprite> needs: static thud::Affine parent(const Sprite&)");
    }
    return true;
}
// clang-format on

}  // namespace detail
}  // namespace thud
