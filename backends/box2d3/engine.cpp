#include "backends/box2d3/engine.hpp"

#include <mutex>

#include <thud/error.hpp>

namespace thud::box2d3 {
namespace {

/// Box2D does not guard its table of worlds.
std::mutex& table_mutex() {
    static std::mutex mutex;
    return mutex;
}

}  // namespace

EngineWorld::EngineWorld(const b2WorldDef& def) {
    const std::scoped_lock lock(table_mutex());
    id_ = b2CreateWorld(&def);
    if (B2_IS_NULL(id_)) {
        throw Error(
            "Box2D 3 has no room for another world (it holds 128 unless built for more); destroy "
            "a box2d3 world that has had a dynamic body, or use another backend");
    }
}

EngineWorld::~EngineWorld() {
    const std::scoped_lock lock(table_mutex());
    b2DestroyWorld(id_);
}

}  // namespace thud::box2d3
