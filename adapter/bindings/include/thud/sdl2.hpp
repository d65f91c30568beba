#pragma once

// The SDL2 binding. Link thud::sdl2.

#include <thud/detail/standard.hpp>
#ifdef THUD_HAS_CPP20

#include <cmath>
#include <type_traits>

#include <SDL_render.h>

#include <thud/detail/sdl_traits.hpp>
#include <thud/thud.hpp>

namespace thud::sdl2 {

using thud::detail::sdl::AnyRect;
using thud::detail::sdl::RectTraits;

/// Traits for a struct that holds what `SDL_RenderCopyEx` takes. Name its members: the destination
/// rectangle, and if it has them the angle, the `SDL_RendererFlip` and the source rectangle.
///
///     template <>
///     struct thud::SpriteTraits<Ship> : thud::sdl2::Traits<&Ship::rect, &Ship::degrees> {};
///
/// The sprite turns about its middle. With a source, a given shape is in the source's pixels, and
/// stretches with the picture.
template <auto rect, auto turn = nullptr, auto flags = nullptr, auto source = nullptr>
struct Traits : thud::detail::sdl::Traits<rect, turn, flags, source> {};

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

#endif
