#pragma once

// The SDL3 binding. Link thud::sdl3.

#include <thud/detail/standard.hpp>
#ifdef THUD_HAS_CPP20

#include <SDL3/SDL_render.h>

#include <thud/detail/sdl_traits.hpp>
#include <thud/thud.hpp>

namespace thud::sdl3 {

using thud::detail::sdl::RectTraits;

/// Traits for a struct that holds what `SDL_RenderTextureRotated` takes. Name its members: the
/// destination rectangle, and if it has them the angle, the `SDL_FlipMode` and the source
/// rectangle.
///
///     template <>
///     struct thud::SpriteTraits<Ship> : thud::sdl3::Traits<&Ship::rect, &Ship::degrees> {};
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
        SDL_GetRenderDrawColorFloat(renderer, &before_.r, &before_.g, &before_.b, &before_.a);
        SDL_Rect viewport{};
        SDL_GetRenderViewport(renderer, &viewport);
        size_ = RectTraits<SDL_Rect>::size(viewport);
    }
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas() override {
        SDL_SetRenderDrawColorFloat(renderer_, before_.r, before_.g, before_.b, before_.a);
    }

    /// The part of the world that is in the viewport.
    [[nodiscard]] Bounds view() const { return {camera_, camera_ + size_}; }

    void line(Vec2 from, Vec2 to, DebugPart part) override {
        const Color color = color_of(part);
        SDL_SetRenderDrawColor(renderer_, color.red, color.green, color.blue, SDL_ALPHA_OPAQUE);
        // SDL spends time on the part of a line that is out of sight.
        const SDL_FRect visible{0, 0, size_.x, size_.y};
        from -= camera_;
        to -= camera_;
        if (SDL_GetRectAndLineIntersectionFloat(&visible, &from.x, &from.y, &to.x, &to.y)) {
            SDL_RenderLine(renderer_, from.x, from.y, to.x, to.y);
        }
    }

private:
    SDL_Renderer* renderer_;
    Vec2 camera_;
    Vec2 size_{};
    SDL_FColor before_{};
};

/// Draws what is in the renderer's viewport, over whatever is there. `camera` and failures are as
/// for `Canvas`.
inline void debug_draw(const World& world, SDL_Renderer* renderer, Vec2 camera = {},
                       const DebugOptions& options = {}) {
    Canvas canvas{renderer, camera};
    thud::debug_draw(world, canvas, canvas.view(), options);
}

}  // namespace thud::sdl3

#endif
