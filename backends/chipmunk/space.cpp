#include "backends/chipmunk/space.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

namespace thud::chipmunk {
namespace {

/// How deep skins rest in each other, in meters. It keeps a contact from flickering.
constexpr cpFloat resting_overlap = 0.001;
/// The share of an overlap that is left after a sixtieth of a second; near to Box2D's.
constexpr cpFloat overlap_kept = 0.6;
/// Bounds the memory that a world holds if it is edited but never stepped.
constexpr std::size_t max_removed = 4096;

/// Chipmunk moves bodies before it solves, so a velocity that a game sets at every step would
/// carry a body through walls. `Space::step` moves them afterwards instead.
void stay_put(cpBody* /*body*/, cpFloat /*seconds*/) {}

template <class Object, class Predicate>
void erase_from(cpArray& array, Predicate gone) {
    void** end = std::remove_if(array.arr, array.arr + array.num,
                                [&](void* each) { return gone(*static_cast<Object*>(each)); });
    array.num = static_cast<int>(end - array.arr);
}

bool lost_a_shape(const cpArbiter& arbiter) {
    return arbiter.a->space == nullptr || arbiter.b->space == nullptr;
}

cpBool keep_or_recycle(void* element, void* pool) {
    auto* arbiter = static_cast<cpArbiter*>(element);
    if (!lost_a_shape(*arbiter)) return cpTrue;
    cpArbiterUnthread(arbiter);
    cpArrayPush(static_cast<cpArray*>(pool), arbiter);
    return cpFalse;
}

}  // namespace

Space::Space(const SimulationSettings& settings, int iterations) : space_(cpSpaceNew()) {
    cpSpaceSetIterations(get(), iterations);
    cpSpaceSetGravity(get(), to_engine(settings.gravity));
    cpSpaceSetCollisionSlop(get(), resting_overlap * settings.pixels_per_meter);
    cpSpaceSetCollisionBias(get(), std::pow(overlap_kept, 60));
    if (settings.sleep) {
        cpSpaceSetIdleSpeedThreshold(get(), settings.sleep_speed());
        cpSpaceSetSleepTimeThreshold(get(), SimulationSettings::seconds_to_sleep);
    }
}

Space::~Space() {
    // cpSpaceFree wakes every body too, but in quadratic time.
    const cpArray& sleeping = *space_->sleepingComponents;
    while (sleeping.num > 0) cpBodyActivate(static_cast<cpBody*>(sleeping.arr[0]));
}

void Space::add(cpBody* body) {
    cpBodySetPositionUpdateFunc(body, stay_put);
    cpSpaceAddBody(space_.get(), body);
}

void Space::add(cpShape* shape) {
    cpBody* body = shape->body;
    if (cpBodyIsSleeping(body) == cpFalse) {
        cpSpaceAddShape(get(), shape);
        return;
    }
    shape->space = get();
    shape->hashid = space_->shapeIDCounter++;
    cpBodyAddShape(body, shape);
    cpShapeCacheBB(shape);
    cpSpatialIndexInsert(index_for(body), shape, shape->hashid);
}

void Space::remove(std::span<Owned<cpShape>> shapes) {
    if (shapes.empty()) return;
    cpBody* body = shapes.front()->body;
    cpBodyActivate(body);
    for (Owned<cpShape>& shape : shapes) {
        assert(shape->body == body && shape->space == get());
        cpSpatialIndexRemove(index_for(body), shape.get(), shape->hashid);
        cpBodyRemoveShape(body, shape.get());
        shape->space = nullptr;
        removed_shapes_.push_back(std::move(shape));
    }
    // Sleeping contacts are out of the cache, where `forget_removed` would not find them.
    CP_BODY_FOREACH_ARBITER(body, arbiter) {
        if (!lost_a_shape(*arbiter)) continue;
        cpBodyActivate(arbiter->body_a == body ? arbiter->body_b : arbiter->body_a);
    }
    if (removed_shapes_.size() > max_removed) forget_removed();
}

void Space::remove(Owned<cpBody> body) {
    assert(body->shapeList == nullptr);
    cpBodyActivate(body.get());
    body->space = nullptr;
    removed_bodies_.push_back(std::move(body));
}

void Space::step(cpFloat seconds) {
    forget_removed();
    cpSpaceStep(get(), seconds);
    for (void* body : moving_bodies()) cpBodyUpdatePosition(static_cast<cpBody*>(body), seconds);
}

std::span<void* const> Space::moving_bodies() const {
    return {space_->dynamicBodies->arr, static_cast<std::size_t>(space_->dynamicBodies->num)};
}

cpSpatialIndex* Space::index_for(cpBody* body) const {
    const bool resting =
        cpBodyGetType(body) == CP_BODY_TYPE_STATIC || cpBodyIsSleeping(body) != cpFalse;
    return resting ? space_->staticShapes : space_->dynamicShapes;
}

void Space::forget_removed() {
    if (!removed_shapes_.empty()) {
        erase_from<cpArbiter>(*space_->arbiters, lost_a_shape);
        cpHashSetFilter(space_->cachedArbiters, keep_or_recycle, space_->pooledArbiters);
        removed_shapes_.clear();
    }
    if (!removed_bodies_.empty()) {
        const auto removed = [](const cpBody& body) { return body.space == nullptr; };
        erase_from<cpBody>(*space_->dynamicBodies, removed);
        erase_from<cpBody>(*space_->staticBodies, removed);
        removed_bodies_.clear();
    }
}

}  // namespace thud::chipmunk
