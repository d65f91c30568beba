#include "laws/kit/trial.hpp"

#include <numbers>
#include <utility>

namespace thud::laws {
namespace {

/// Moments of area about the shape's origin.
struct Moments {
    float area = 0;
    Vec2 first{};
    float second = 0;

    void add(float part, Vec2 center, float spread) {
        area += part;
        first += center * part;
        second += part * (spread + length_squared(center));
    }
};

void add_rounded(Moments& sum, Vec2 a, Vec2 b, float radius) {
    constexpr float pi = std::numbers::pi_v<float>;
    const float span = length(b - a);
    const float to_half_disc = 4 * radius / (3 * pi);
    const Vec2 middle = lerp(a, b, 0.5F);
    sum.add(2 * radius * span, middle, (span * span + 4 * radius * radius) / 12);
    sum.add(pi * radius * radius, middle, radius * radius / 2 + span * (span / 4 + to_half_disc));
}

// Worked out here, so that the laws do not rest on the library's own figures.
MassProperties unit_mass_of(const Shape& shape) {
    Moments sum;
    for (const Convex& piece : shape.pieces()) {
        const auto& corners = piece.vertices;
        if (piece.count < 3) {
            add_rounded(sum, corners[0], corners[piece.count - 1],
                        piece.radius > 0 ? piece.radius : 0.5F);
        }
        for (std::size_t i = 2; i < piece.count; ++i) {
            const Vec2 u = corners[i - 1] - corners[0];
            const Vec2 v = corners[i] - corners[0];
            sum.add(cross(u, v) / 2, corners[0] + (u + v) / 3,
                    (length_squared(u) + length_squared(v) + length_squared(u - v)) / 36);
        }
    }
    const Vec2 center = sum.first / sum.area;
    return {sum.area, center, sum.second - sum.area * length_squared(center)};
}

}  // namespace

std::size_t Trial::add(Figure figure, const BodyDef& def, Role role) {
    actors.push_back({std::move(figure), def, role});
    return actors.size() - 1;
}

void Trial::remove(std::size_t actor) {
    actors.erase(actors.begin() + static_cast<std::ptrdiff_t>(actor));
    std::erase_if(links,
                  [&](const Link& link) { return link.body == actor || link.base == actor; });
    for (Link& link : links) {
        if (link.body > actor) --link.body;
        if (link.base && *link.base > actor) --*link.base;
    }
}

Stage::Stage(const Trial& trial) : world(make_world(trial.config)) {
    for (const Actor& actor : trial.actors) {
        BodyDef def = actor.def;
        def.shape = actor.figure.shape;
        const bool dynamic = def.motion == Motion::dynamic;
        if (dynamic) loose.push_back(ids.size());
        masses.push_back(dynamic ? unit_mass_of(def.shape) : MassProperties{});
        ids.push_back(world.create(def));
    }
    for (const Link& link : trial.links) {
        JointDef def = link.def;
        def.body = ids[link.body];
        if (link.base) def.base = ids[*link.base];
        world.create_joint(def);
    }
}

double Stage::kinetic_energy() const {
    double energy = 0;
    for (const std::size_t actor : loose) {
        const double spin = world.spin(ids[actor]).radians();
        const double spread = masses[actor].inertia / masses[actor].mass;
        energy += world.mass(ids[actor]) *
                  (length_squared(world.velocity(ids[actor])) + spread * spin * spin) / 2;
    }
    return energy;
}

Violation violation(int step, std::size_t actor, const std::string& what) {
    return {step, "body-" + std::to_string(actor + 1) + " " + what};
}

}  // namespace thud::laws
