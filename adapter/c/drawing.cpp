// Debug drawing through a game's functions.

#include <thud/debug_draw.hpp>

#include "c/owned_world.hpp"

namespace thud::c {
namespace {

class CallbackCanvas final : public DebugCanvas {
public:
    explicit CallbackCanvas(const ThudDebugCanvas& canvas) : canvas_(canvas) {}

    void line(Vec2 from, Vec2 to, DebugPart part) override {
        canvas_.line(to_c(from), to_c(to), color(part), canvas_.context);
    }

    void polygon(std::span<const Vec2> corners, DebugPart part) override {
        if (canvas_.polygon == nullptr) return DebugCanvas::polygon(corners, part);
        corners_.clear();
        for (const Vec2 corner : corners) corners_.push_back(to_c(corner));
        canvas_.polygon(corners_.data(), corners_.size(), color(part), canvas_.context);
    }

    void circle(Vec2 center, float radius, DebugPart part) override {
        if (canvas_.circle == nullptr) return DebugCanvas::circle(center, radius, part);
        canvas_.circle(to_c(center), radius, color(part), canvas_.context);
    }

private:
    static ThudColor color(DebugPart part) {
        const Color given = color_of(part);
        return {given.red, given.green, given.blue, given.alpha};
    }

    ThudDebugCanvas canvas_;
    std::vector<ThudVec2> corners_;
};

}  // namespace

}  // namespace thud::c

using namespace thud;
using namespace thud::c;

ThudDebugCanvas thud_default_canvas() {
    const DebugOptions o;
    return {struct_version, nullptr,    nullptr,  nullptr,     nullptr,
            o.shapes,       o.contacts, o.joints, o.mark_size, {}};
}

ThudStatus thud_debug_draw(ThudWorld world, const ThudDebugCanvas* canvas, ThudBounds view) {
    return with_owned(world, [&](OwnedWorld& owned, const char* /*function*/) {
        const ThudDebugCanvas& c = definition(canvas, "the canvas", "thud_default_canvas");
        required(c.line, "the canvas's line");
        const Busy busy{owned};
        CallbackCanvas callbacks{c};
        debug_draw(owned.world, callbacks, from_c(view),
                   {c.shapes, c.contacts, c.joints, c.mark_size});
    });
}
