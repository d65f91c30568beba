#include "backends/box2d3/manifold.hpp"

#include <cmath>
#include <limits>

namespace thud::box2d3 {
namespace {

template <class Value>
void draw_together(Value& first, Value& second, float kept) {
    const Value shift = (second - first) * ((1 - kept) / 2);
    first += shift;
    second -= shift;
}

}  // namespace

float sliver_of(const Convex& piece, Units units) {
    const float widest = 1e-3F * engine_meter();
    if (piece.count < 3) return 0;
    float shortest = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i < piece.count; ++i) {
        const Vec2 edge = piece.vertices[(i + 1) % piece.count] - piece.vertices[i];
        shortest = std::min(shortest, max_norm(edge));
    }
    return std::min(units.meters(shortest) / 2, widest);
}

void decouple_points(b2Manifold& manifold, const Body& a, const Body& b, float level,
                     bool landing) {
    auto& [first, second] = manifold.points;
    if (manifold.pointCount < 2 || magnitude(first.separation - second.separation) > level) return;
    const auto lever = [&](b2Vec2 one, b2Vec2 other) {
        return b2Cross(one + other, manifold.normal) / 2;
    };
    // A push at one point moves the other by `shift - rocking * kept²`.
    const float shift = a.inverse_effective_mass(lever(first.anchorA, second.anchorA)) +
                        b.inverse_effective_mass(lever(first.anchorB, second.anchorB));
    const float half_span = lever(first.anchorA, -second.anchorA);
    const float rocking = (a.inverse_inertia() + b.inverse_inertia()) * half_span * half_span;
    if (rocking <= shift && !landing) return;
    const float kept = rocking > shift ? std::sqrt(shift / rocking) : 0;
    draw_together(first.anchorA, second.anchorA, kept);
    draw_together(first.anchorB, second.anchorB, kept);
    draw_together(first.separation, second.separation, kept);
}

}  // namespace thud::box2d3
