// The stacking sample in a browser. Drag a crate, or click beside them to add one.

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <emscripten/bind.h>
#include <emscripten/html5.h>
#include <emscripten/val.h>

#include <thud/thud.hpp>

namespace {

using emscripten::val;

val element(const char* id) {
    return val::global("document").call<val>("getElementById", std::string(id));
}

struct Sprite {
    val image;
    thud::Vec2 center{};
    thud::Angle angle{};
    thud::Vec2 size{image["naturalWidth"].as<float>(), image["naturalHeight"].as<float>()};
    thud::SpriteBody body{};
};

struct Traits {
    static thud::Vec2 position(const Sprite& s) { return s.center; }
    static void set_position(Sprite& s, thud::Vec2 to) { s.center = to; }
    static thud::Angle angle(const Sprite& s) { return s.angle; }
    static void set_angle(Sprite& s, thud::Angle to) { s.angle = to; }
    static thud::Vec2 size(const Sprite& s) { return s.size; }
    static thud::Vec2 anchor(const Sprite& /*s*/) { return {0.5F, 0.5F}; }
};

class Game {
public:
    Game() {
        sync_.attach(ground_, {.motion = thud::Motion::fixed});
        for (int row = 0; row < 4; ++row) {
            for (int column = 0; column < 4 - row; ++column) {
                add("crate", {static_cast<float>(140 + 35 * row + 70 * column),
                              static_cast<float>(400 - 100 * row)});
            }
        }
    }

    void press(thud::Vec2 pointer) {
        release();
        for (const thud::BodyId body : world_.bodies_at(pointer)) {
            if (world_.motion(body) == thud::Motion::dynamic) held_ = body;
        }
        constexpr std::array kinds{"crate", "long_crate", "steel_crate"};
        if (held_) {
            world_.grab(held_, pointer);
        } else {
            add(kinds[clicks_++ % kinds.size()], pointer);
        }
    }
    void move(thud::Vec2 pointer) {
        if (world_.contains(held_)) world_.drag(held_, pointer);
    }
    void release() { world_.release(std::exchange(held_, {})); }

    void frame(double milliseconds) {
        sync_.advance(std::max(milliseconds - std::exchange(last_frame_, milliseconds), 0.0) /
                      1000);
        std::erase_if(crates_, [](const Sprite& s) { return s.center.y > 750; });

        draw(sky_);
        draw(ground_);
        float top = ground_.center.y;
        for (const Sprite& crate : crates_) {
            draw(crate);
            top = std::min(top, crate.center.y - crate.size.y / 2);
        }
        const auto asleep = [&](const Sprite& s) { return world_.asleep(sync_.body(s)); };
        std::string title = "Thud: " + std::to_string(crates_.size()) + " crates";
        if (std::ranges::all_of(crates_, asleep)) {
            title += " at rest, " +
                     std::to_string(std::lround(ground_.center.y - ground_.size.y / 2 - top)) +
                     " px high";
        }
        val::global("document").set("title", title);
    }

private:
    void add(const char* picture, thud::Vec2 center) {
        crates_.push_back({element(picture), center});
        thud::push_apart(world_, std::array{sync_.attach(crates_.back())});
    }

    void draw(const Sprite& sprite) {
        const thud::Rotation turn = sprite.angle.rotation();
        context_.call<void>("setTransform", turn.cos, turn.sin, -turn.sin, turn.cos,
                            sprite.center.x, sprite.center.y);
        context_.call<void>("drawImage", sprite.image, -sprite.size.x / 2, -sprite.size.y / 2);
    }

    val context_ = element("view").call<val>("getContext", std::string("2d"));
    Sprite sky_{element("sky"), {400, 300}};
    Sprite ground_{element("ground"), {400, 564}};
    std::vector<Sprite> crates_;
    thud::World world_ = thud::make_world();
    thud::SpriteSync<Sprite, Traits> sync_{world_};
    thud::BodyId held_;
    std::size_t clicks_ = 0;
    double last_frame_ = emscripten_performance_now();
};

Game& game() {
    static Game one;
    return one;
}

bool on_mouse(int type, const EmscriptenMouseEvent* event, void* /*user*/) {
    const thud::Vec2 pointer{static_cast<float>(event->targetX),
                             static_cast<float>(event->targetY)};
    if (type == EMSCRIPTEN_EVENT_MOUSEDOWN) game().press(pointer);
    if (type == EMSCRIPTEN_EVENT_MOUSEMOVE) game().move(pointer);
    if (type == EMSCRIPTEN_EVENT_MOUSEUP) game().release();
    return true;
}

// A sprite takes its size from its picture, so nothing starts until the page has loaded.
bool on_frame(double milliseconds, void* /*user*/) {
    static bool started = false;
    if (val::global("document")["readyState"].as<std::string>() != "complete") return true;
    if (!std::exchange(started, true)) {
        emscripten_set_mousedown_callback("#view", nullptr, false, on_mouse);
        emscripten_set_mousemove_callback("#view", nullptr, false, on_mouse);
        emscripten_set_mouseup_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, nullptr, false, on_mouse);
    }
    game().frame(milliseconds);
    return true;
}

}  // namespace

int main() {
    emscripten_request_animation_frame_loop(on_frame, nullptr);
}
