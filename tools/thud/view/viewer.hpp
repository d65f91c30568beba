#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "session.hpp"

namespace thud::command {

/// What a key can ask for.
enum class Request : std::uint8_t {
    pause,
    step,
    step_a_second,
    slow_motion,
    restart,
    next_backend,
    contacts,
    fit,
    zoom_in,
    zoom_out,
    look_left,
    look_right,
    look_up,
    look_down,
    help,
};

/// What the window does with input and time, and what it shows. Points are in the window's pixels.
class Viewer {
public:
    Viewer(Session& session, Vec2 window_size, bool paused);

    void resize(Vec2 window_size);
    void handle(Request request);
    void move_pointer(Vec2 point);
    /// Takes the body under the pointer if there is one and `may_grab`; otherwise starts to pan.
    void press(bool may_grab);
    void release();
    /// Keeps the point under the pointer still.
    void zoom_at_pointer(float notches);

    /// Lets real time pass. Returns whether the picture has changed.
    bool advance(double seconds);

    void draw(Canvas& canvas) const;
    [[nodiscard]] std::string title() const;

private:
    void step(std::uint64_t count);
    void run_for(double seconds);
    void pan(Vec2 picture_offset);
    void zoom(Vec2 about, float notches);
    [[nodiscard]] BodyId pointed_body() const;
    [[nodiscard]] std::string state_text() const;
    [[nodiscard]] std::string pointer_text() const;

    Session& session_;
    Camera camera_;
    std::optional<Vec2> pointer_;
    /// Of the scene's time, not yet stepped.
    double seconds_owed_ = 0;
    double seconds_since_file_check_ = 0;
    int slowdown_ = 1;
    bool paused_;
    bool panning_ = false;
    bool show_contacts_ = true;
    bool show_help_ = false;
};

}  // namespace thud::command
