#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "reports.hpp"

// Numbers are formatted here because a JSON library would widen each float to a double, and print
// 0.1 as 0.10000000149011612.
namespace thud::command {
namespace {

using Lines = std::vector<std::string>;

std::string coordinates(Vec2 v) {
    return fmt::format("{}, {}", unsigned_zero(v.x), unsigned_zero(v.y));
}

std::string pair_fields(const ScenePlayer& player, BodyId a, BodyId b) {
    return fmt::format(R"("a": {}, "b": {})", json_text(player.body_of(a).name),
                       json_text(player.body_of(b).name));
}

std::string one_a_line(const Lines& lines) {
    return lines.empty() ? std::string() : fmt::format("\n    {}\n  ", fmt::join(lines, ",\n    "));
}

Lines body_lines(const ScenePlayer& player) {
    const World& world = player.world();
    Lines lines;
    for (const BodyId id : player.body_ids()) {
        if (!world.contains(id)) continue;
        const Bounds bounds = world.bounds(id);
        lines.push_back(
            fmt::format(R"({}: {{"position": [{}], "angle": {}, "velocity": [{}], "asleep": {}, )"
                        R"("bounds": [{}, {}]}})",
                        json_text(player.body_of(id).name), coordinates(world.position(id)),
                        unsigned_zero(world.angle(id).degrees()), coordinates(world.velocity(id)),
                        world.asleep(id), coordinates(bounds.min), coordinates(bounds.max)));
    }
    return lines;
}

Lines contact_lines(const ScenePlayer& player) {
    Lines lines;
    for (const BodyContact& contact : player.world().contacts()) {
        lines.push_back(
            fmt::format(R"({{{}, "point": [{}], "normal": [{}], "depth": {}, "force": {}}})",
                        pair_fields(player, contact.a, contact.b), coordinates(contact.point),
                        coordinates(contact.normal), unsigned_zero(contact.depth),
                        player.world().contact_force(contact.a, contact.b)));
    }
    return lines;
}

Lines event_lines(const ScenePlayer& player, std::span<const ContactEvent> events) {
    Lines lines;
    for (const ContactEvent& event : events) {
        lines.push_back(fmt::format(R"({{"step": {}, "type": "{}", {}}})", event.step,
                                    event.began() ? "begin" : "end",
                                    pair_fields(player, event.a, event.b)));
    }
    return lines;
}

std::string part_fields(const std::string& a, const std::string& b) {
    const auto name = [](const std::string& part) {
        return part.empty() ? "null" : json_text(part);
    };
    return fmt::format(R"("part_a": {}, "part_b": {})", name(a), name(b));
}

Lines hit_lines(const ScenePlayer& player, std::span<const ContactHit> hits) {
    Lines lines;
    for (const ContactHit& hit : hits) {
        lines.push_back(fmt::format(
            R"({{"step": {}, {}, "point": [{}], "normal": [{}], "speed": {}, )"
            R"("impulse": {}, "velocity_a": [{}], "velocity_b": [{}], {}}})",
            hit.step, pair_fields(player, hit.a, hit.b), coordinates(hit.point),
            coordinates(hit.normal), hit.speed, hit.impulse, coordinates(hit.velocity_a),
            coordinates(hit.velocity_b), part_fields(hit.part_a, hit.part_b)));
    }
    return lines;
}

Lines part_event_lines(const ScenePlayer& player, std::span<const PartEvent> events) {
    Lines lines;
    for (const PartEvent& event : events) {
        lines.push_back(fmt::format(
            R"({{"step": {}, "type": "{}", {}, {}}})", event.step, event.began() ? "begin" : "end",
            pair_fields(player, event.a, event.b), part_fields(event.part_a, event.part_b)));
    }
    return lines;
}

}  // namespace

std::string json_text(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_report(const ScenePlayer& player, const RunLog& log) {
    return fmt::format(R"({{
  "backend": {},
  "steps": {},
  "bodies": {{{}}},
  "contacts": [{}],
  "events": [{}],
  "hits": [{}],
  "part_events": [{}]
}}
)",
                       json_text(player.world().backend_name()), player.world().step_count(),
                       one_a_line(body_lines(player)), one_a_line(contact_lines(player)),
                       one_a_line(event_lines(player, log.events)),
                       one_a_line(hit_lines(player, log.hits)),
                       one_a_line(part_event_lines(player, log.part_events)));
}

}  // namespace thud::command
