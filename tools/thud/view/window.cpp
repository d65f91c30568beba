#include "window.hpp"

#include <array>
#include <chrono>
#include <memory>
#include <optional>
#include <string_view>
#include <thread>

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "../muted_stdout.hpp"
#include "../reports.hpp"
#include "viewer.hpp"

namespace thud::command {
namespace {

[[noreturn]] void fail(const std::string& what) {
    throw Error("cannot " + what + ": " + SDL_GetError());
}

Vec2 point_at(int x, int y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

class Display {
public:
    Display() {
        SDL_SetMainReady();
        SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
        // These two suit a game, but not a tool that stays open beside an editor.
        SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
        SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
        const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
        if (started && !fell_back_to_no_screen()) return;
        const std::string cause = started ? "there is no display" : SDL_GetError();
        SDL_Quit();
        throw Error("cannot open a window: " + cause +
                    "; set DISPLAY or WAYLAND_DISPLAY, or use 'thud run' with --png or --gif");
    }
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    ~Display() { SDL_Quit(); }

private:
    /// With no display, SDL opens a window that nobody can see or close, and reports no error.
    static bool fell_back_to_no_screen() {
        const std::string_view driver = SDL_GetCurrentVideoDriver();
        const char* const asked_for = SDL_getenv("SDL_VIDEODRIVER");
        if (asked_for != nullptr && driver == asked_for) return false;
        return driver == "offscreen" || driver == "dummy" || driver == "evdev";
    }
};

class Window {
public:
    Window()
        : window_(SDL_CreateWindow("Thud", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1000,
                                   700, SDL_WINDOW_RESIZABLE),
                  SDL_DestroyWindow) {
        if (!window_) fail("open a window");
        SDL_SetWindowMinimumSize(window_.get(), 480, 360);
        // Keys are commands here, so an input method must not take them for typing.
        SDL_StopTextInput();
    }

    [[nodiscard]] Vec2 size() const {
        const SDL_Surface& target = surface();
        return point_at(target.w, target.h);
    }

    void show(Viewer& viewer) {
        SDL_Surface& target = surface();
        if (!canvas_ || canvas_->size() != size()) canvas_.emplace(target.w, target.h);
        viewer.resize(size());
        viewer.draw(*canvas_);
        const int pitch = target.w * int{sizeof(std::uint32_t)};
        if (SDL_ConvertPixels(target.w, target.h, SDL_PIXELFORMAT_RGB888, canvas_->pixels().data(),
                              pitch, target.format->format, target.pixels, target.pitch) != 0) {
            fail("draw in the window");
        }
        // This fails if the window has just been resized, and another frame follows that.
        static_cast<void>(SDL_UpdateWindowSurface(window_.get()));

        if (viewer.title() == title_) return;
        title_ = viewer.title();
        SDL_SetWindowTitle(window_.get(), title_.c_str());
    }

private:
    [[nodiscard]] SDL_Surface& surface() const {
        SDL_Surface* const target = SDL_GetWindowSurface(window_.get());
        if (target == nullptr) fail("draw in the window");
        return *target;
    }

    Display display_;
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_;
    std::optional<Canvas> canvas_;
    std::string title_;
};

struct Binding {
    SDL_Keycode key;
    Request request;
    /// Whether holding the key down asks again.
    bool repeats = false;
};

constexpr auto bindings = std::to_array<Binding>({
    {SDLK_SPACE, Request::pause},
    {SDLK_n, Request::step, true},
    {SDLK_s, Request::slow_motion},
    {SDLK_r, Request::restart},
    {SDLK_b, Request::next_backend},
    {SDLK_c, Request::contacts},
    {SDLK_f, Request::fit},
    {SDLK_h, Request::help},
    {SDLK_F1, Request::help},
    {SDLK_PLUS, Request::zoom_in, true},
    {SDLK_EQUALS, Request::zoom_in, true},
    {SDLK_KP_PLUS, Request::zoom_in, true},
    {SDLK_MINUS, Request::zoom_out, true},
    {SDLK_KP_MINUS, Request::zoom_out, true},
    {SDLK_LEFT, Request::look_left, true},
    {SDLK_RIGHT, Request::look_right, true},
    {SDLK_UP, Request::look_up, true},
    {SDLK_DOWN, Request::look_down, true},
});

void press_key(const SDL_KeyboardEvent& event, Viewer& viewer) {
    const bool shift = (event.keysym.mod & KMOD_SHIFT) != 0;
    for (const Binding& binding : bindings) {
        if (binding.key != event.keysym.sym) continue;
        const bool leap = binding.request == Request::step && shift;
        if (event.repeat != 0 && (leap || !binding.repeats)) return;
        viewer.handle(leap ? Request::step_a_second : binding.request);
    }
}

/// Returns false if the event closes the window.
bool deliver(const SDL_Event& event, Viewer& viewer) {
    switch (event.type) {
        case SDL_QUIT:
            return false;
        case SDL_KEYDOWN:
            press_key(event.key, viewer);
            return event.key.keysym.sym != SDLK_ESCAPE;
        case SDL_MOUSEMOTION:
            viewer.move_pointer(point_at(event.motion.x, event.motion.y));
            break;
        case SDL_MOUSEBUTTONDOWN:
            viewer.move_pointer(point_at(event.button.x, event.button.y));
            viewer.press(event.button.button == SDL_BUTTON_LEFT);
            break;
        case SDL_MOUSEBUTTONUP:
            viewer.release();
            break;
        case SDL_MOUSEWHEEL:
            viewer.zoom_at_pointer(static_cast<float>(event.wheel.y));
            break;
        default:
            break;
    }
    return true;
}

}  // namespace

std::string play_in_window(const ViewOptions& options) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::microseconds frame_time{1'000'000 / 60};

    const MutedStdout muted;
    Session session(options.input);
    Window window;
    Viewer viewer(session, window.size(), options.paused);
    window.show(viewer);
    for (Clock::time_point last = Clock::now();;) {
        std::this_thread::sleep_until(last + frame_time);
        const Clock::time_point now = Clock::now();
        bool changed = viewer.advance(std::chrono::duration<double>(now - last).count());
        last = now;
        for (SDL_Event event; SDL_PollEvent(&event) != 0; changed = true) {
            if (!deliver(event, viewer)) return table_report(session.player());
        }
        if (changed) window.show(viewer);
    }
}

}  // namespace thud::command
