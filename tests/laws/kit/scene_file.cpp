#include <array>
#include <charconv>
#include <sstream>

#include "laws/kit/trial.hpp"

namespace thud::laws {
namespace {

template <class Value>
void write_key(std::ostream& out, const char* key, Value value, Value usual) {
    if (value != usual) out << key << " = " << text_of(value) << '\n';
}

void write_body(std::ostream& out, const Actor& actor) {
    const BodyDef& def = actor.def;
    const BodyDef usual;
    out << "\n[[body]]\nshape = " << actor.figure.toml << '\n';
    if (def.motion == Motion::fixed) out << "motion = \"static\"\n";
    if (def.motion == Motion::kinematic) out << "motion = \"kinematic\"\n";
    write_key(out, "position", def.position, usual.position);
    write_key(out, "angle", def.angle.degrees(), 0.0F);
    write_key(out, "velocity", def.velocity, usual.velocity);
    write_key(out, "spin", def.spin.degrees(), 0.0F);
    write_key(out, "density", def.density, usual.density);
    write_key(out, "friction", def.friction, usual.friction);
    write_key(out, "restitution", def.restitution, usual.restitution);
    write_key(out, "gravity_scale", def.gravity_scale, usual.gravity_scale);
    if (def.fixed_rotation) out << "fixed_rotation = true\n";
    if (def.sensor) out << "sensor = true\n";
    if (def.one_way) out << "one_way = true\n";
}

void write_joint(std::ostream& out, const Link& link) {
    constexpr std::array kinds{"rod", "rope", "spring", "hinge", "slider", "weld", "wheel"};
    const JointDef& def = link.def;
    out << "\n[[joint]]\ntype = \"" << kinds.at(static_cast<std::size_t>(def.kind)) << "\"\n";
    out << "body = \"body-" << link.body + 1 << "\"\n";
    if (link.base) out << "base = \"body-" << *link.base + 1 << "\"\n";
    if (def.anchor) out << "anchor = " << text_of(*def.anchor) << '\n';
    if (def.base_anchor) out << "base_anchor = " << text_of(*def.base_anchor) << '\n';
    write_key(out, "axis", def.axis, JointDef{}.axis);
    if (def.angle_limits) {
        const Vec2 limits{def.angle_limits->min.degrees(), def.angle_limits->max.degrees()};
        out << "limits = " << text_of(limits) << '\n';
    }
    if (def.motor.max_torque > 0) {
        out << "motor = { spin = " << text_of(def.motor.spin.degrees())
            << ", max_torque = " << text_of(def.motor.max_torque) << " }\n";
    }
}

}  // namespace

std::string text_of(float value) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

std::string text_of(Vec2 value) {
    return "[" + text_of(value.x) + ", " + text_of(value.y) + "]";
}

std::string text_of(std::span<const Vec2> points) {
    std::string text;
    for (const Vec2 point : points) text += (text.empty() ? "" : ", ") + text_of(point);
    return "[" + text + "]";
}

std::string scene_file_of(const Trial& trial) {
    const Config& config = trial.config;
    std::ostringstream out;
    out << "[world]\nbackend = \"" << config.backend << "\"\n"
        << "gravity = " << text_of(gravity_of(config)) << '\n'
        << "steps_per_second = " << config.steps_per_second << '\n'
        << "pixels_per_meter = " << text_of(config.pixels_per_meter) << '\n';
    if (!config.sleep) out << "sleep = false\n";
    for (const Actor& actor : trial.actors) write_body(out, actor);
    for (const Link& link : trial.links) write_joint(out, link);
    return out.str();
}

}  // namespace thud::laws
