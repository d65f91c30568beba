// What both kinds of stage do: the timer, the walls and the drag.

#include <thud/qt.hpp>

#include <utility>

namespace thud::qt {
namespace {

constexpr float wall_thickness = 1000;

}  // namespace

Stage::Stage(World world, const StageOptions& options)
    : world_(std::move(world)), options_(options) {
    constexpr int frame_milliseconds = 16;
    startTimer(frame_milliseconds, Qt::PreciseTimer);
}

Stage::~Stage() {
    delete overlay_.data();
}

void Stage::timerEvent(QTimerEvent* /*event*/) {
    const double seconds =
        frame_clock_.isValid() ? 1e-9 * static_cast<double>(frame_clock_.nsecsElapsed()) : 0;
    frame_clock_.start();
    try {
        advance(seconds);
        last_failure_.clear();
    } catch (const std::exception& failure) {
        if (std::exchange(last_failure_, failure.what()) != failure.what()) {
            qWarning("Thud: %s", failure.what());
        }
    }
}

void Stage::advance(double frame_seconds) {
    const std::optional<Bounds> inside = area();
    if (!inside) return;
    if (options_.walls && *inside != walled_) place_walls(*inside);
    follow_visibility();
    world_.advance(frame_seconds);
    if (overlay_) refresh_overlay(*overlay_);
}

void Stage::place_walls(const Bounds& inside) {
    const Bounds outside = grown(inside, wall_thickness);
    const std::array<Bounds, 4> slabs{{{outside.min, {inside.min.x, outside.max.y}},
                                       {outside.min, {outside.max.x, inside.min.y}},
                                       {{inside.max.x, outside.min.y}, outside.max},
                                       {{outside.min.x, inside.max.y}, outside.max}}};
    for (std::size_t side = 0; side < slabs.size(); ++side) {
        BodyId& wall = walls_[side];
        if (!world_.contains(wall)) wall = world_.create({.motion = Motion::fixed});
        world_.teleport(wall, slabs[side].center());
        world_.set_shape(wall, Shape::box(slabs[side].size()));
    }
    walled_ = inside;

    // A window that shrinks must not leave anything behind its walls.
    for (const BodyId body : world_.bodies()) {
        if (world_.motion(body) != Motion::dynamic) continue;
        const Bounds bounds = world_.bounds(body);
        const Vec2 shift = min_each(max_each(inside.min - bounds.min, {}), inside.max - bounds.max);
        if (max_norm(shift) > world_.contact_tolerance()) {
            world_.teleport(body, world_.position(body) + shift);
        }
    }
    make_room(world_.bodies());
}

bool Stage::make_room(std::span<const BodyId> bodies) {
    std::vector<BodyId> loose;
    std::vector<Vec2> before;
    for (const BodyId body : bodies) {
        const BodyDef def = world_.definition(body);
        if (def.motion != Motion::dynamic || def.sensor || def.one_way) continue;
        loose.push_back(body);
        before.push_back(def.position);
    }
    // What has no room on its side of a divider is better off on the other than inside it.
    push_apart(world_, push_apart(world_, loose), {.reach = wall_thickness, .through_walls = true});
    return !std::ranges::equal(loose, before, {},
                               [&](BodyId body) { return world_.position(body); });
}

void Stage::follow_visibility() {
    std::erase_if(hidden_, [&](BodyId body) {
        if (!world_.contains(body)) return true;
        if (hidden(body)) return false;
        world_.set_enabled(body, true);
        return true;
    });
    for (const BodyId body : world_.bodies()) {
        if (!world_.enabled(body) || !hidden(body)) continue;
        world_.set_enabled(body, false);
        hidden_.insert(body);
    }
}

BodyId Stage::dragged() const {
    return world_.contains(dragged_) && world_.held(dragged_) ? dragged_ : BodyId{};
}

void Stage::press(BodyId body, Vec2 pointer) {
    if (!options_.dragging || !world_.contains(body)) return;
    if (world_.motion(body) != Motion::dynamic || !world_.enabled(body)) return;
    let_go();
    world_.grab(body, pointer, options_.drag_mode);
    dragged_ = body;
}

bool Stage::move_pointer(Vec2 pointer, bool button_down) {
    // The release goes elsewhere if a menu or a dialog opens during the drag.
    if (!button_down) let_go();
    if (!dragged()) return false;
    world_.drag(dragged_, pointer);
    return true;
}

void Stage::let_go() {
    if (dragged()) world_.release(dragged_);
    dragged_ = {};
}

void Stage::set_debug_drawing(bool on) {
    if (!on) {
        delete overlay_.data();
    } else if (!overlay_) {
        overlay_ = make_overlay();
    }
}

}  // namespace thud::qt
