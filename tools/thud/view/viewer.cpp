#include "viewer.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include <fmt/format.h>

#include <thud/limits.hpp>

#include "overlays.hpp"

namespace thud::command {
namespace {

constexpr float least_zoom = 1e-4F;
constexpr float most_zoom = 64;
constexpr float zoom_per_notch = 1.25F;
/// In picture pixels.
constexpr float arrow_pan = 60;
constexpr float pick_reach = 4;
constexpr int most_slowdown = 16;
constexpr double seconds_between_file_checks = 0.1;

}  // namespace

Viewer::Viewer(Session& session, Vec2 window_size, bool paused)
    : session_(session), paused_(paused) {
    resize(window_size);
    handle(Request::fit);
}

void Viewer::resize(Vec2 window_size) {
    // A tiling window manager may ignore the least size that a window asks for.
    camera_.size = max_each(window_size - Vec2{0, status_bar_height}, {200, 200});
}

void Viewer::handle(Request request) {
    switch (request) {
        case Request::pause:
            paused_ = !paused_;
            break;
        case Request::step:
            step(1);
            break;
        case Request::step_a_second:
            step(steps_in(1, session_.world().config()));
            break;
        case Request::slow_motion:
            slowdown_ = slowdown_ == most_slowdown ? 1 : slowdown_ * 4;
            break;
        case Request::restart:
            session_.restart();
            break;
        case Request::next_backend:
            session_.switch_to_next_backend();
            break;
        case Request::contacts:
            show_contacts_ = !show_contacts_;
            break;
        case Request::fit:
            camera_ = frame_scene(session_.player(), camera_.size);
            break;
        case Request::zoom_in:
        case Request::zoom_out:
            zoom(camera_.size / 2, request == Request::zoom_in ? 1 : -1);
            break;
        case Request::look_left:
        case Request::look_right:
            pan({request == Request::look_left ? arrow_pan : -arrow_pan, 0});
            break;
        case Request::look_up:
        case Request::look_down:
            pan({0, request == Request::look_up ? arrow_pan : -arrow_pan});
            break;
        case Request::help:
            show_help_ = !show_help_;
            break;
    }
    camera_.y_axis = session_.world().config().y_axis;
}

void Viewer::move_pointer(Vec2 point) {
    if (pointer_ == point) return;
    if (panning_ && pointer_) pan(point - *pointer_);
    pointer_ = point;
    session_.hand().move_to(camera_.to_world(point));
    if (paused_) session_.hand().place(session_.world());
}

void Viewer::press(bool may_grab) {
    if (!pointer_) return;
    release();
    panning_ = !may_grab ||
               !session_.hand().take(session_.world(), pointed_body(), camera_.to_world(*pointer_));
}

void Viewer::release() {
    panning_ = false;
    session_.hand().let_go(session_.world(), paused_ ? Release::dropped : Release::thrown);
}

void Viewer::zoom_at_pointer(float notches) {
    zoom(pointer_.value_or(camera_.size / 2), notches);
}

bool Viewer::advance(double seconds) {
    const bool running = !paused_;
    if (running) run_for(seconds);

    seconds_since_file_check_ += seconds;
    if (seconds_since_file_check_ < seconds_between_file_checks) return running;
    seconds_since_file_check_ = 0;
    if (!session_.follow_edits()) return running;
    camera_.y_axis = session_.world().config().y_axis;
    return true;
}

void Viewer::draw(Canvas& canvas) const {
    session_.renderer().draw(session_.player(), camera_, canvas, show_contacts_);
    paint_status_bar(state_text(), pointer_text(), canvas);
    if (show_help_) paint_help(canvas);
    if (!session_.error().empty()) paint_error(session_.error(), canvas);
}

std::string Viewer::title() const {
    return fmt::format("Thud on {}: {}, {}{}", session_.world().backend_name(),
                       session_.file_name(), state_text(),
                       session_.error().empty() ? "" : ", with an error");
}

void Viewer::step(std::uint64_t count) {
    paused_ = true;
    while (count > 0 && session_.step()) --count;
}

void Viewer::run_for(double seconds) {
    // A scene that is too heavy for real time runs slowly, and the window keeps answering.
    using Clock = std::chrono::steady_clock;
    const Clock::time_point deadline = Clock::now() + std::chrono::milliseconds(30);
    const double step_seconds = session_.world().step_seconds();
    seconds_owed_ = std::min(seconds_owed_ + seconds / slowdown_, step_seconds + 0.1);
    while (seconds_owed_ >= step_seconds && !paused_ && Clock::now() < deadline) {
        seconds_owed_ -= step_seconds;
        paused_ = !session_.step();
    }
}

void Viewer::pan(Vec2 picture_offset) {
    constexpr Vec2 farthest{limits::coordinate, limits::coordinate};
    const Vec2 center = camera_.to_world(camera_.size / 2 - picture_offset);
    camera_.center = min_each(max_each(center, -farthest), farthest);
}

void Viewer::zoom(Vec2 about, float notches) {
    const Vec2 still = camera_.to_world(about);
    camera_.zoom =
        std::clamp(camera_.zoom * std::pow(zoom_per_notch, notches), least_zoom, most_zoom);
    pan(about - camera_.to_picture(still));
}

BodyId Viewer::pointed_body() const {
    if (session_.hand().holding(session_.world())) return session_.hand().body();
    return pick(session_.world(), camera_.to_world(*pointer_), pick_reach / camera_.zoom);
}

std::string Viewer::state_text() const {
    if (paused_) return fmt::format("paused at step {}", session_.world().step_count());
    return slowdown_ == 1 ? "running" : fmt::format("running at 1/{} speed", slowdown_);
}

std::string Viewer::pointer_text() const {
    if (!pointer_) return {};
    const World& world = session_.world();
    const BodyId body = pointed_body();
    const bool found = world.contains(body);
    const Vec2 at = found ? world.position(body) : camera_.to_world(*pointer_);
    std::string place = fmt::format("({:.1f}, {:.1f})", at.x, at.y);
    if (!found) return place;
    return fmt::format("{} at {}, {:.1f}°, {:.0f} px/s", session_.player().body_of(body).name,
                       place, world.angle(body).degrees(), length(world.velocity(body)));
}

}  // namespace thud::command
