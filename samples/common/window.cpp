#include "common/window.hpp"

#include <stdexcept>
#include <string_view>
#include <thread>

#include <SDL_image.h>

namespace sample {
namespace {

/// Keeps the loop from spinning where the display gives no vertical sync.
constexpr std::chrono::milliseconds shortest_frame{4};

[[noreturn]] void fail(const std::string& action) {
    throw std::runtime_error("cannot " + action + ": " + SDL_GetError());
}

template <class T>
T* checked(T* made, const std::string& action) {
    if (made == nullptr) fail(action);
    return made;
}

}  // namespace

Sprite sprite_centered_at(SDL_Texture* texture, SDL_FPoint center) {
    SDL_Point pixels{};
    if (SDL_QueryTexture(texture, nullptr, nullptr, &pixels.x, &pixels.y) != 0) {
        fail("measure a texture");
    }
    const auto width = static_cast<float>(pixels.x);
    const auto height = static_cast<float>(pixels.y);
    return {texture, {center.x - width / 2, center.y - height / 2, width, height}};
}

Window::Video::Video() {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) fail("open a display");
    // With no display SDL falls back on a driver that shows nothing, and the game would hang.
    if (std::string_view{SDL_GetCurrentVideoDriver()} == "offscreen") {
        SDL_Quit();
        throw std::runtime_error("cannot open a window: there is no display");
    }
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
}

Window::Video::~Video() {
    IMG_Quit();
    SDL_Quit();
}

Window::Window(const std::string& title, int width, int height)
    : window_(checked(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED,
                                       SDL_WINDOWPOS_CENTERED, width, height, 0),
                      "open a window"),
              SDL_DestroyWindow),
      renderer_(checked(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC),
                        "draw in the window"),
                SDL_DestroyRenderer) {
    SDL_RenderClear(renderer_.get());
}

SDL_Texture* Window::load(const std::filesystem::path& png) {
    const std::string path = png.string();
    SDL_Texture* texture = checked(IMG_LoadTexture(renderer_.get(), path.c_str()), "load " + path);
    return textures_.emplace_back(texture, SDL_DestroyTexture).get();
}

bool Window::next_frame() {
    SDL_RenderPresent(renderer_.get());
    SDL_RenderClear(renderer_.get());

    // The first frame starts now, so that loading does not count as game time.
    if (frame_start_ == Clock::time_point{}) frame_start_ = Clock::now();
    std::this_thread::sleep_until(frame_start_ + shortest_frame);
    const Clock::time_point now = Clock::now();
    frame_time_ = now - frame_start_;
    frame_start_ = now;
    return read_input();
}

bool Window::read_input() {
    clicks_.clear();
    pressed_.reset();
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE) return false;
        if ((event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) && event.key.repeat == 0) {
            const bool down = event.type == SDL_KEYDOWN;
            held_.set(event.key.keysym.scancode, down);
            if (down) pressed_.set(event.key.keysym.scancode);
        }
        if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT) {
            clicks_.push_back(
                {static_cast<float>(event.button.x), static_cast<float>(event.button.y)});
        }
    }
    return true;
}

std::optional<SDL_FPoint> Window::dragging() const {
    int x = 0;
    int y = 0;
    if ((SDL_GetMouseState(&x, &y) & SDL_BUTTON_LMASK) == 0) return std::nullopt;
    return SDL_FPoint{static_cast<float>(x), static_cast<float>(y)};
}

void Window::draw(const Sprite& sprite) {
    // SDL's software renderer cuts off fractions, which would show as gaps between sprites.
    SDL_FRect rect = sprite.rect;
    rect.x = SDL_floorf(rect.x + 0.5F);
    rect.y = SDL_floorf(rect.y + 0.5F);
    constexpr double smallest_visible_turn = 0.2;
    const double degrees = SDL_fabs(sprite.degrees) < smallest_visible_turn ? 0 : sprite.degrees;
    SDL_RenderCopyExF(renderer_.get(), sprite.texture, nullptr, &rect, degrees, nullptr,
                      SDL_FLIP_NONE);
}

void Window::set_title(const std::string& title) {
    if (title != SDL_GetWindowTitle(window_.get()))
        SDL_SetWindowTitle(window_.get(), title.c_str());
}

}  // namespace sample
