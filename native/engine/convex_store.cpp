#include "engine/convex_store.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

namespace thud::native {
namespace {

// Bits rather than values, since the sign of a zero can reach the results.
std::uint64_t bits_of(Vec2 v) {
    return std::bit_cast<std::uint64_t>(v);
}

std::size_t hash_of(const ConvexView& shape) {
    std::uint64_t hash = std::bit_cast<std::uint32_t>(shape.radius);
    for (const Vec2 vertex : shape.vertices) {
        hash = (hash + bits_of(vertex)) * 0x9E3779B97F4A7C15ULL;
        hash ^= hash >> 32U;
    }
    return static_cast<std::size_t>(hash * 0x9E3779B97F4A7C15ULL >> 40U);
}

bool identical(const ConvexView& a, const ConvexView& b) {
    return bits_of({a.radius, 0}) == bits_of({b.radius, 0}) &&
           std::ranges::equal(a.vertices, b.vertices, {}, bits_of, bits_of) &&
           std::ranges::equal(a.normals, b.normals, {}, bits_of, bits_of);
}

Convex with_padding(Convex convex) {
    for (std::size_t i = convex.count; i < max_wide_vertices; ++i) {
        convex.vertices[i] = convex.vertices[0];
        convex.normals[i] = convex.normals[0];
    }
    return convex;
}

}  // namespace

std::uint32_t ConvexStore::acquire(const Convex& convex) {
    std::uint32_t& id = latest_[hash_of(convex.view()) % latest_.size()];
    const bool in_use = id < entries_.index_limit() && entries_[id].users > 0;
    if (!in_use || !identical((*this)[id], convex.view()))
        id = entries_.add({with_padding(convex)});
    ++entries_[id].users;
    return id;
}

void ConvexStore::release(std::uint32_t id) {
    assert(entries_[id].users > 0);
    if (--entries_[id].users == 0) entries_.remove(id);
}

}  // namespace thud::native
