// SDL3 textures that tumble and can be dragged. F1 shows their bodies.

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

#include <SDL3/SDL.h>

#include <thud/sdl3.hpp>

#include "harness.hpp"

namespace {

struct Sprite {
    SDL_Texture* texture = nullptr;
    SDL_FRect rect{};
    double degrees = 0;
};

}  // namespace

template <>
struct thud::SpriteTraits<Sprite> : thud::sdl3::Traits<&Sprite::rect, &Sprite::degrees> {};

namespace {

/// A square or a disc of one colour. The renderer owns it.
SDL_Texture* paint(SDL_Renderer* renderer, std::uint32_t rgba, bool round = false) {
    constexpr int side = 48;
    std::vector<std::uint32_t> pixels;
    for (int y = 1 - side; y < side; y += 2) {
        for (int x = 1 - side; x < side; x += 2)
            pixels.push_back(round && x * x + y * y > side * side ? 0 : rgba);
    }
    SDL_Texture* texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA8888, SDL_TEXTUREACCESS_STATIC, side, side);
    if (!SDL_UpdateTexture(texture, nullptr, pixels.data(), 4 * side))
        throw std::runtime_error(SDL_GetError());
    return texture;
}

/// Returns false once the user quits.
bool read_events(sample::Hand& hand, bool& show_bodies) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const SDL_Keycode key = event.type == SDL_EVENT_KEY_DOWN ? event.key.key : SDLK_UNKNOWN;
        if (event.type == SDL_EVENT_QUIT || key == SDLK_ESCAPE) return false;
        if (key == SDLK_F1) show_bodies = !show_bodies;
        if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN) hand.press({event.button.x, event.button.y});
        if (event.type == SDL_EVENT_MOUSE_MOTION) hand.move({event.motion.x, event.motion.y});
        if (event.type == SDL_EVENT_MOUSE_BUTTON_UP) hand.release();
    }
    return true;
}

void play(bool report) {
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    // Or the click that gives the window the focus would be swallowed.
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (!SDL_Init(SDL_INIT_VIDEO) ||
        !SDL_CreateWindowAndRenderer("Thud", 800, 580, 0, &window, &renderer)) {
        throw std::runtime_error(SDL_GetError());
    }
    SDL_SetRenderVSync(renderer, 1);

    SDL_Texture* stone = paint(renderer, 0x4a5568ff);
    std::array walls{Sprite{stone, {0, 560, 800, 20}}, Sprite{stone, {500, 300, 8, 260}},
                     Sprite{stone, {-20, -20, 20, 600}}, Sprite{stone, {800, -20, 20, 600}},
                     Sprite{stone, {0, -20, 800, 20}}};
    std::array things{Sprite{paint(renderer, 0xb5793fff), {60, 400, 64, 64}},
                      Sprite{paint(renderer, 0x8391a3ff), {600, 300, 96, 96}},
                      Sprite{paint(renderer, 0xe8b04aff), {250, 40, 56, 56}, 25},
                      Sprite{paint(renderer, 0xd9534fff, true), {730, 100, 48, 48}}};

    thud::World world = thud::make_world(thud::load_config(sample::config_file));
    thud::SpriteSync<Sprite> sync{world};
    for (Sprite& wall : walls) sync.add(wall, {.motion = thud::Motion::fixed});
    for (Sprite& box : std::span{things}.first(3)) sync.add(box);
    sync.add(things.back(), thud::Fit::inscribed_circle,
             {.restitution = 0.4F, .angular_damping = 2});

    const auto draw = [&](const Sprite& sprite) {
        SDL_RenderTextureRotated(renderer, sprite.texture, nullptr, &sprite.rect, sprite.degrees,
                                 nullptr, SDL_FLIP_NONE);
    };
    sample::Hand hand{world};
    bool show_bodies = false;
    for (Uint64 before = SDL_GetTicksNS(); read_events(hand, show_bodies);) {
        const Uint64 now = SDL_GetTicksNS();
        world.advance(1e-9 * static_cast<double>(now - std::exchange(before, now)));

        SDL_SetRenderDrawColor(renderer, 0xb9, 0xcf, 0xdf, SDL_ALPHA_OPAQUE);
        SDL_RenderClear(renderer);
        std::ranges::for_each(walls, draw);
        std::ranges::for_each(things, draw);
        if (show_bodies) thud::sdl3::debug_draw(world, renderer);
        SDL_RenderPresent(renderer);
        SDL_SetWindowTitle(window, sample::title_of(world).c_str());
    }
    SDL_DestroyRenderer(renderer);
    SDL_Quit();

    if (!report) return;
    for (const auto& [texture, rect, degrees] : things)
        sample::report(rect.x, rect.y, rect.w, rect.h, degrees);
}

}  // namespace

int main(int argc, char** argv) {
    return sample::run(play, argc, argv);
}
