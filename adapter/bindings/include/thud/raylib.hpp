#pragma once

// The raylib binding. Link thud::raylib.

#include <thud/detail/standard.hpp>
#ifdef THUD_HAS_CPP20

#include <type_traits>

#include <raylib.h>

#include <thud/thud.hpp>

namespace thud::raylib {

[[nodiscard]] constexpr Vec2 from_raylib(::Vector2 v) {
    return {v.x, v.y};
}
[[nodiscard]] constexpr ::Vector2 to_raylib(Vec2 v) {
    return {v.x, v.y};
}
[[nodiscard]] constexpr ::Color to_raylib(Color color) {
    return {color.red, color.green, color.blue, color.alpha};
}

/// Traits for a bare `Rectangle`, whose body stays upright.
struct RectangleTraits {
    static constexpr YAxis y_axis = YAxis::down;

    static Vec2 position(const ::Rectangle& r) { return {r.x, r.y}; }
    static void set_position(::Rectangle& r, Vec2 to) {
        r.x = to.x;
        r.y = to.y;
    }
    static Vec2 size(const ::Rectangle& r) { return {r.width, r.height}; }
    static Vec2 anchor(const ::Rectangle& /*r*/) { return {0, 0}; }
};

namespace detail {

template <auto member>
inline constexpr bool is_given = !std::is_null_pointer_v<decltype(member)>;

template <auto rotation>
struct RotationTraits {};

template <class Sprite, float Sprite::*rotation>
struct RotationTraits<rotation> {
    static Angle angle(const Sprite& s) { return degrees(s.*rotation); }
    static void set_angle(Sprite& s, Angle to) { s.*rotation = to.degrees(); }
};

template <auto dest, auto origin, auto source>
struct PictureTraits;

template <class Sprite, ::Rectangle Sprite::*dest, auto origin, auto source>
struct PictureTraits<dest, origin, source> {
    static constexpr YAxis y_axis = YAxis::down;

    static Vec2 position(const Sprite& s) { return RectangleTraits::position(s.*dest); }
    static void set_position(Sprite& s, Vec2 to) { RectangleTraits::set_position(s.*dest, to); }
    static Vec2 size(const Sprite& s) {
        const Vec2 pixels = abs_each(signed_size(s));
        return pixels.x > 0 && pixels.y > 0 ? pixels : drawn_size(s);
    }
    static Vec2 scale(const Sprite& s) { return ratio(drawn_size(s), size(s), 1); }
    static Vec2 anchor([[maybe_unused]] const Sprite& s) {
        if constexpr (is_given<origin>) return ratio(from_raylib(s.*origin), drawn_size(s), 0);
        return {0, 0};
    }
    static Flip flip(const Sprite& s) { return {signed_size(s).x < 0, signed_size(s).y < 0}; }

private:
    static Vec2 drawn_size(const Sprite& s) { return abs_each(RectangleTraits::size(s.*dest)); }
    static Vec2 signed_size(const Sprite& s) {
        if constexpr (is_given<source>) return RectangleTraits::size(s.*source);
        return drawn_size(s);
    }
    static Vec2 ratio(Vec2 part, Vec2 whole, float otherwise) {
        return {whole.x > 0 ? part.x / whole.x : otherwise,
                whole.y > 0 ? part.y / whole.y : otherwise};
    }
};

}  // namespace detail

/// Traits for a struct that holds what `DrawTexturePro` takes. Name its members: the destination,
/// and if it has them the rotation, the origin and the source, whose negative sizes flip it.
///
///     template <>
///     struct thud::SpriteTraits<Ship> : thud::raylib::Traits<&Ship::dest, &Ship::rotation,
///     &Ship::origin> {};
///
/// With a source, a given shape is in the source's pixels, and stretches with the picture.
template <auto dest, auto rotation = nullptr, auto origin = nullptr, auto source = nullptr>
struct Traits : detail::PictureTraits<dest, origin, source>, detail::RotationTraits<rotation> {};

/// Draws in raylib's present mode.
class Canvas final : public DebugCanvas {
public:
    void line(Vec2 from, Vec2 to, DebugPart part) override {
        DrawLineV(to_raylib(from), to_raylib(to), to_raylib(color_of(part)));
    }
};

/// Draws what is on the screen, over whatever is there. Between `BeginMode2D` and `EndMode2D`, give
/// it the same camera. Throws as `thud::debug_draw`.
inline void debug_draw(const World& world, const ::Camera2D& camera = {{}, {}, 0, 1},
                       const DebugOptions& options = {}) {
    const Vec2 screen{static_cast<float>(GetScreenWidth()), static_cast<float>(GetScreenHeight())};
    Bounds view = Bounds::empty();
    for (const Vec2 corner : {Vec2{}, Vec2{screen.x, 0}, screen, Vec2{0, screen.y}}) {
        view = merged(view, from_raylib(GetScreenToWorld2D(to_raylib(corner), camera)));
    }
    Canvas canvas;
    thud::debug_draw(world, canvas, view, options);
}

}  // namespace thud::raylib

template <>
struct thud::SpriteTraits<::Rectangle> : thud::raylib::RectangleTraits {};

#endif
