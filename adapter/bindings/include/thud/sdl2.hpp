#pragma once

// The SDL2 binding. Link thud::sdl2.

#include <cmath>
#include <type_traits>

#include <SDL_render.h>

#include <thud/thud.hpp>

namespace thud::sdl2 {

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

namespace detail {

// Each member that a sprite has adds its traits, and `nullptr` adds none.

template <auto member>
struct AngleTraits {};

template <class Sprite, class Number, Number Sprite::*member>
struct AngleTraits<member> {
    static Angle angle(const Sprite& s) { return degrees(s.*member); }
    static void set_angle(Sprite& s, Angle to) { s.*member = to.degrees(); }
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

template <auto rect, class Sprite, SDL_Rect Sprite::*source>
struct PictureTraits<rect, source> : DestinationTraits<rect> {
    static Vec2 size(const Sprite& s) {
        const bool empty = SDL_RectEmpty(&(s.*source)) == SDL_TRUE;
        return empty ? DestinationTraits<rect>::size(s) : RectTraits<SDL_Rect>::size(s.*source);
    }
    static Vec2 scale(const Sprite& s) {
        const Vec2 drawn = DestinationTraits<rect>::size(s);
        const Vec2 pixels = size(s);
        return drawn == pixels ? Vec2{1, 1} : Vec2{drawn.x / pixels.x, drawn.y / pixels.y};
    }
    /// The position names the corner of the picture as stretched.
    static Vec2 anchor(const Sprite& s) { return (Vec2{1, 1} - scale(s)) * 0.5F; }
};

}  // namespace detail

/// Traits for a struct that holds what `SDL_RenderCopyEx` takes. Name its members: the destination
/// rectangle, and if it has them the angle, the `SDL_RendererFlip` and the source rectangle.
///
///     template <>
///     struct thud::SpriteTraits<Ship> : thud::sdl2::Traits<&Ship::rect, &Ship::degrees> {};
///
/// The sprite turns about its middle. With a source, a given shape is in the source's pixels, and
/// stretches with the picture.
template <auto rect, auto turn = nullptr, auto flags = nullptr, auto source = nullptr>
struct Traits : detail::PictureTraits<rect, source>,
                detail::AngleTraits<turn>,
                detail::FlipTraits<flags> {};

/// Draws with a renderer, and puts its draw colour back when it goes.
class Canvas final : public DebugCanvas {
public:
    /// `camera` is the point of the world at the top-left corner of the viewport. The renderer
    /// must outlive the canvas. Throws `Error` if it is null.
    explicit Canvas(SDL_Renderer* renderer, Vec2 camera = {})
        : renderer_(renderer), camera_(camera) {
        if (renderer == nullptr) throw Error("renderer must not be null");
        SDL_GetRenderDrawColor(renderer, &before_.r, &before_.g, &before_.b, &before_.a);
    }
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas() override {
        SDL_SetRenderDrawColor(renderer_, before_.r, before_.g, before_.b, before_.a);
    }

    void line(Vec2 from, Vec2 to, DebugPart part) override {
        const Color color = color_of(part);
        SDL_SetRenderDrawColor(renderer_, color.red, color.green, color.blue, SDL_ALPHA_OPAQUE);
        // SDL cuts off fractions, and spends time on the part of a line that is out of sight.
        SDL_Point a = pixel(from);
        SDL_Point b = pixel(to);
        SDL_Rect visible{};
        SDL_RenderGetViewport(renderer_, &visible);
        visible.x = visible.y = 0;
        if (SDL_IntersectRectAndLine(&visible, &a.x, &a.y, &b.x, &b.y) == SDL_TRUE) {
            SDL_RenderDrawLine(renderer_, a.x, a.y, b.x, b.y);
        }
    }

private:
    [[nodiscard]] SDL_Point pixel(Vec2 point) const {
        point -= camera_;
        return {static_cast<int>(std::lround(point.x)), static_cast<int>(std::lround(point.y))};
    }

    SDL_Renderer* renderer_;
    Vec2 camera_;
    SDL_Color before_{};
};

/// Draws what is in the renderer's viewport, over whatever is there. `camera` and failures
/// are as for `Canvas`.
inline void debug_draw(const World& world, SDL_Renderer* renderer, Vec2 camera = {},
                       const DebugOptions& options = {}) {
    Canvas canvas{renderer, camera};
    SDL_Rect viewport{};
    SDL_RenderGetViewport(renderer, &viewport);
    thud::debug_draw(world, canvas, {camera, camera + RectTraits<SDL_Rect>::size(viewport)},
                     options);
}

}  // namespace thud::sdl2

template <thud::sdl2::AnyRect SdlRect>
struct thud::SpriteTraits<SdlRect> : thud::sdl2::RectTraits<SdlRect> {};
