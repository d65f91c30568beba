#pragma once

#include <bitset>
#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <SDL.h>

// What a small SDL game would have before it had collisions. Nothing here knows of Thud.
namespace sample {

struct Sprite {
    SDL_Texture* texture = nullptr;
    /// From the top-left corner, before turning.
    SDL_FRect rect{};
    /// Clockwise, about the middle of `rect`.
    double degrees = 0;
};

/// A sprite of the texture's own size.
[[nodiscard]] Sprite sprite_centered_at(SDL_Texture* texture, SDL_FPoint center);

/// A window, its textures and its frame clock. Failures throw `std::runtime_error`.
class Window {
public:
    Window(const std::string& title, int width, int height);

    /// The texture lives as long as the window.
    [[nodiscard]] SDL_Texture* load(const std::filesystem::path& png);

    /// Shows what has been drawn and gathers input. False once the window is closed or Escape is
    /// pressed.
    [[nodiscard]] bool next_frame();
    /// The length of the last frame.
    [[nodiscard]] double frame_seconds() const { return frame_time_.count(); }
    /// Where the left button went down during it.
    [[nodiscard]] std::span<const SDL_FPoint> clicks() const { return clicks_; }
    /// Where the pointer is, while the left button is down.
    [[nodiscard]] std::optional<SDL_FPoint> dragging() const;
    /// Whether the key went down during it. A key that repeats counts once.
    [[nodiscard]] bool pressed(SDL_Scancode key) const { return pressed_[key]; }
    /// Whether the key is down. A tap that was shorter than the frame counts too.
    [[nodiscard]] bool held(SDL_Scancode key) const { return held_[key] || pressed_[key]; }

    void draw(const Sprite& sprite);
    [[nodiscard]] SDL_Renderer* renderer() const { return renderer_.get(); }
    void set_title(const std::string& title);

private:
    using Clock = std::chrono::steady_clock;

    template <class T>
    using Owned = std::unique_ptr<T, void (*)(T*)>;

    struct Video {
        Video();
        Video(const Video&) = delete;
        Video& operator=(const Video&) = delete;
        ~Video();
    };

    [[nodiscard]] bool read_input();

    Video video_;
    Owned<SDL_Window> window_;
    Owned<SDL_Renderer> renderer_;
    std::vector<Owned<SDL_Texture>> textures_;
    std::vector<SDL_FPoint> clicks_;
    std::bitset<SDL_NUM_SCANCODES> held_;
    std::bitset<SDL_NUM_SCANCODES> pressed_;
    Clock::time_point frame_start_{};
    std::chrono::duration<double> frame_time_{};
};

}  // namespace sample
