#include <memory>

#include <thud/sdl2.hpp>

#include "sync/sprites.hpp"

namespace thud::test {
namespace {

struct AtlasSprite {
    SDL_Rect source{};
    SDL_FRect rect{};
    double degrees = 0;
    SDL_RendererFlip flip = SDL_FLIP_NONE;
};

using AtlasTraits = sdl2::Traits<&AtlasSprite::rect, &AtlasSprite::degrees, &AtlasSprite::flip,
                                 &AtlasSprite::source>;
using UprightTraits = sdl2::Traits<&AtlasSprite::rect>;

static_assert(!detail::HasScale<UprightTraits, AtlasSprite> &&
              !detail::HasFlip<UprightTraits, AtlasSprite> &&
              !detail::HasAngle<UprightTraits, AtlasSprite>);

THUD_ON_EVERY_BACKEND(Sdl2Binding);

TEST_P(Sdl2Binding, BareRectanglesStackOnWholePixels) {
    World world = new_world();
    add_floor(world);
    SDL_Rect below{100, 300, 33, 31};
    SDL_FRect above{104.5F, 200, 20, 20};
    SpriteSync<SDL_Rect> whole{world};
    SpriteSync<SDL_FRect> fractional{world};
    whole.add(below);
    fractional.add(above);
    play(world, 2);
    EXPECT_EQ(below.x, 100);
    EXPECT_EQ(below.y, 369);
    EXPECT_THAT((Vec2{above.x, above.y}), is_near({104.5F, 349}, tolerance().tower));
}

TEST_P(Sdl2Binding, AHitboxIsStretchedFlippedAndTurnedWithItsPicture) {
    World world = weightless_world();
    AtlasSprite sprite{.source = {64, 0, 32, 16}, .rect = {100, 100, 64, 48}};
    SpriteSync<AtlasSprite, AtlasTraits> sync{world};
    // The top-right quarter.
    const BodyId body = sync.add(sprite, {.shape = Shape::box({16, 8}).moved({8, -4})});
    expect_bounds(world.bounds(body), {132, 100}, {164, 124});
    sprite.flip = SDL_FLIP_HORIZONTAL;
    sprite.degrees = 90;
    world.step();
    expect_bounds(world.bounds(body), {132, 92}, {156, 124});
    world.teleport(body, {32, 24});
    world.step();
    EXPECT_THAT((Vec2{sprite.rect.x, sprite.rect.y}), is_near({0, 0}, tolerance().query));
}

TEST(Sdl2Canvas, DrawsThroughTheCameraAndRestoresTheColour) {
    const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface{
        SDL_CreateRGBSurfaceWithFormat(0, 64, 64, 32, SDL_PIXELFORMAT_ARGB8888), SDL_FreeSurface};
    const std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer{
        SDL_CreateSoftwareRenderer(surface.get()), SDL_DestroyRenderer};
    World world = make_world();
    add_floor(world);
    SDL_SetRenderDrawColor(renderer.get(), 1, 2, 3, 255);
    sdl2::debug_draw(world, renderer.get(), {500, floor_top - 20});
    SDL_RenderDrawPoint(renderer.get(), 0, 0);
    SDL_RenderPresent(renderer.get());

    const auto* pixels = static_cast<const std::uint32_t*>(surface->pixels);
    EXPECT_EQ(pixels[20 * 64 + 30], 0xFFFFFFFFU);
    EXPECT_EQ(pixels[19 * 64 + 30], 0U);
    EXPECT_EQ(pixels[0], 0xFF010203U);
}

}  // namespace
}  // namespace thud::test
