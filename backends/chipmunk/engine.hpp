#pragma once

#include <array>
#include <memory>

#include <chipmunk/chipmunk.h>
// Every public setter wakes a body, and every public removal searches the whole space. Going
// around them takes this header, which Chipmunk installs with the others.
extern "C" {
#include <chipmunk/chipmunk_private.h>
}

#include <thud/geometry/convex.hpp>

// Chipmunk has no units, so it works in pixels.
namespace thud::chipmunk {

[[nodiscard]] inline cpVect to_engine(Vec2 v) {
    return {v.x, v.y};
}
[[nodiscard]] inline Vec2 from_engine(cpVect v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

[[nodiscard]] inline std::array<cpVect, Convex::max_vertices> vertices_of(const Convex& shape) {
    std::array<cpVect, Convex::max_vertices> vertices{};
    for (std::size_t i = 0; i < shape.count; ++i) vertices[i] = to_engine(shape.vertices[i]);
    return vertices;
}

struct Free {
    void operator()(cpBody* body) const { cpBodyFree(body); }
    void operator()(cpConstraint* constraint) const { cpConstraintFree(constraint); }
    void operator()(cpShape* shape) const { cpShapeFree(shape); }
    void operator()(cpSpace* space) const { cpSpaceFree(space); }
    void operator()(cpSpatialIndex* index) const { cpSpatialIndexFree(index); }
};

template <class Object>
using Owned = std::unique_ptr<Object, Free>;

}  // namespace thud::chipmunk
