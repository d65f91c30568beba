#include "conformance/world_state.hpp"

#include <sstream>

namespace thud::test {
namespace {

std::ostream& operator<<(std::ostream& out, Vec2 v) {
    return out << v.x << ',' << v.y;
}

std::ostream& operator<<(std::ostream& out, BodyId body) {
    return out << body.index << '.' << body.generation;
}

template <class... Values>
void write_line(std::ostream& out, const Values&... values) {
    ((out << values << ' '), ...);
    out << '\n';
}

}  // namespace

std::string state_of(const World& world) {
    std::ostringstream out;
    out << std::hexfloat;
    write_line(out, "world", world.step_count(), world.gravity());
    for (const BodyId body : world.bodies()) {
        const BodyDef def = world.definition(body);
        write_line(out, "body", body, static_cast<int>(def.motion), def.shape.area(), def.position,
                   def.angle.radians(), def.velocity, def.spin.radians(), def.density, def.friction,
                   def.restitution, def.linear_damping, def.angular_damping, def.gravity_scale,
                   def.fixed_rotation, def.sensor, def.enabled, def.filter.group,
                   def.filter.category, def.filter.mask, world.mass(body), world.asleep(body));
    }
    for (const BodyContact& contact : world.contacts()) {
        write_line(out, "contact", contact.a, contact.b, contact.point, contact.normal,
                   contact.depth);
    }
    for (const ContactEvent& event : world.events()) {
        write_line(out, event.began() ? "begin" : "end", event.step, event.a, event.b, event.point,
                   event.normal, event.approach_speed);
    }
    return out.str();
}

}  // namespace thud::test
