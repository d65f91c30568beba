// A world for compare.mjs to fill and step. Lengths are meters, and y points up.

#include <emscripten/bind.h>

#include <thud/native.hpp>

namespace {

class Pile {
public:
    void add_wall(float x, float y, float width, float height) {
        add({.motion = thud::Motion::fixed, .shape = box(width, height)}, x, y);
    }
    void add_box(float x, float y, float size) { add({.shape = box(size, size)}, x, y); }
    void add_circle(float x, float y, float radius) {
        add({.shape = thud::Shape::circle(radius * scale)}, x, y);
    }
    void step() { world_.step(); }
    [[nodiscard]] float height_of_last() const { return world_.position(last_).y / scale; }

private:
    static constexpr float scale = 50;

    static thud::Shape box(float width, float height) {
        return thud::Shape::box({width * scale, height * scale});
    }
    void add(thud::BodyDef def, float x, float y) {
        def.position = {x * scale, y * scale};
        last_ = world_.create(def);
    }
    static thud::Config config() {
        thud::Config config;
        config.y_axis = thud::YAxis::up;
        config.gravity = thud::Vec2{0, -10 * scale};
        config.pixels_per_meter = scale;
        config.sleep = false;
        return config;
    }

    thud::World world_ = thud::make_native_world(config());
    thud::BodyId last_{};
};

}  // namespace

EMSCRIPTEN_BINDINGS(pile) {
    emscripten::class_<Pile>("Pile")
        .constructor()
        .function("addWall", &Pile::add_wall)
        .function("addBox", &Pile::add_box)
        .function("addCircle", &Pile::add_circle)
        .function("step", &Pile::step)
        .function("heightOfLast", &Pile::height_of_last);
}
