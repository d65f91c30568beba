#pragma once

// What the SDL2 and SDL3 bindings share. Include it after either version's header.

#include <cmath>
#include <type_traits>

#include <thud/sprite_sync.hpp>

namespace thud::detail::sdl {

template <class SdlRect>
concept AnyRect = std::same_as<SdlRect, SDL_Rect> || std::same_as<SdlRect, SDL_FRect>;

/// Traits for a bare `SDL_Rect` or `SDL_FRect`, whose body stays upright.
template <AnyRect SdlRect>
struct RectTraits {
    static constexpr YAxis y_axis = YAxis::down;

    static Vec2 position(const SdlRect& r) { return vector(r.x, r.y); }
    static void set_position(SdlRect& r, Vec2 to) {
        r.x = coordinate(to.x);
        r.y = coordinate(to.y);
    }
    static Vec2 size(const SdlRect& r) { return vector(r.w, r.h); }
    static Vec2 anchor(const SdlRect& /*r*/) { return {0, 0}; }

private:
    using Number = decltype(SdlRect::x);

    static Vec2 vector(Number x, Number y) {
        return {static_cast<float>(x), static_cast<float>(y)};
    }
    static Number coordinate(float value) {
        return static_cast<Number>(std::is_integral_v<Number> ? std::round(value) : value);
    }
};

// Each member that a sprite has adds its traits, and `nullptr` adds none.

template <auto member>
struct AngleTraits {};

template <class Sprite, class Number, Number Sprite::*member>
struct AngleTraits<member> {
    static Angle angle(const Sprite& s) { return degrees(s.*member); }
    static void set_angle(Sprite& s, Angle to) { s.*member = static_cast<Number>(to.degrees()); }
};

template <auto member>
struct FlipTraits {};

template <class Sprite, class Flags, Flags Sprite::*member>
struct FlipTraits<member> {
    static Flip flip(const Sprite& s) {
        return {(s.*member & SDL_FLIP_HORIZONTAL) != 0, (s.*member & SDL_FLIP_VERTICAL) != 0};
    }
};

template <auto rect>
struct DestinationTraits;

template <class Sprite, class SdlRect, SdlRect Sprite::*rect>
struct DestinationTraits<rect> {
    static constexpr YAxis y_axis = YAxis::down;

    static Vec2 position(const Sprite& s) { return RectTraits<SdlRect>::position(s.*rect); }
    static void set_position(Sprite& s, Vec2 to) { RectTraits<SdlRect>::set_position(s.*rect, to); }
    static Vec2 size(const Sprite& s) { return RectTraits<SdlRect>::size(s.*rect); }
    static Vec2 anchor(const Sprite& /*s*/) { return {0, 0}; }
    static Vec2 pivot(const Sprite& /*s*/) { return {0.5F, 0.5F}; }
};

template <auto rect, auto source>
struct PictureTraits : DestinationTraits<rect> {};

template <auto rect, class Sprite, AnyRect SdlRect, SdlRect Sprite::*source>
struct PictureTraits<rect, source> : DestinationTraits<rect> {
    static Vec2 size(const Sprite& s) {
        const bool empty = (s.*source).w <= 0 || (s.*source).h <= 0;
        return empty ? DestinationTraits<rect>::size(s) : RectTraits<SdlRect>::size(s.*source);
    }
    static Vec2 scale(const Sprite& s) {
        const Vec2 drawn = DestinationTraits<rect>::size(s);
        const Vec2 pixels = size(s);
        return drawn == pixels ? Vec2{1, 1} : Vec2{drawn.x / pixels.x, drawn.y / pixels.y};
    }
    /// The position names the corner of the picture as stretched.
    static Vec2 anchor(const Sprite& s) { return (Vec2{1, 1} - scale(s)) * 0.5F; }
};

template <auto rect, auto turn, auto flags, auto source>
struct Traits : PictureTraits<rect, source>, AngleTraits<turn>, FlipTraits<flags> {};

}  // namespace thud::detail::sdl

template <thud::detail::sdl::AnyRect SdlRect>
struct thud::SpriteTraits<SdlRect> : thud::detail::sdl::RectTraits<SdlRect> {};
