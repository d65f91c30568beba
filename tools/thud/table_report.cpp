#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "reports.hpp"

namespace thud::command {
namespace {

/// A longer table shows half as many from each end.
constexpr std::size_t most_rows = 20;

std::string rounded(float value) {
    const std::string text = fmt::format("{:.2f}", value);
    return text == "-0.00" ? "0.00" : text;
}

/// A control character in a name would break the row, or command the terminal.
std::string printable(std::string name) {
    std::replace_if(
        name.begin(), name.end(), [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
    return name;
}

std::string_view state_of(const World& world, BodyId id) {
    if (!world.enabled(id)) return "disabled";
    if (world.motion(id) == Motion::fixed) return "static";
    if (world.motion(id) == Motion::kinematic) return "kinematic";
    return world.asleep(id) ? "asleep" : "awake";
}

}  // namespace

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string summary_of(const World& world) {
    const std::vector<BodyId> bodies = world.bodies();
    const auto asleep =
        std::count_if(bodies.begin(), bodies.end(), [&](BodyId id) { return world.asleep(id); });
    const double seconds = static_cast<double>(world.step_count()) * world.step_seconds();
    std::string time = fmt::format("{:.2f}", seconds);
    if (time.ends_with(".00")) time.resize(time.size() - 3);
    return fmt::format("{}: {} ({} s), {}, {} asleep, {}", world.backend_name(),
                       counted(world.step_count(), "step", "steps"), time,
                       counted(bodies.size(), "body", "bodies"), asleep,
                       counted(world.contacts().size(), "contact", "contacts"));
}

std::string table_report(const ScenePlayer& player) {
    const World& world = player.world();
    std::vector<BodyId> shown(player.body_ids().begin(), player.body_ids().end());
    std::erase_if(shown, [&](BodyId id) { return !world.contains(id); });
    const std::size_t hidden = shown.size() - std::min(shown.size(), most_rows);
    if (hidden > 0) shown.erase(shown.begin() + most_rows / 2, shown.end() - most_rows / 2);

    std::size_t width = std::string_view{"body"}.size();
    for (const BodyId id : shown) width = std::max(width, player.body_of(id).name.size());

    static constexpr std::string_view row = "{:<{}} {:>9} {:>9} {:>8} {:>9} {:>9}  {}\n";
    std::string text = summary_of(world) + "\n\n";
    text += fmt::format(row, "body", width, "x", "y", "angle", "vx", "vy", "state");
    for (std::size_t i = 0; i < shown.size(); ++i) {
        if (hidden > 0 && i == most_rows / 2) {
            text += fmt::format("... {} more; --json lists them all\n", hidden);
        }
        const BodyId id = shown[i];
        const Vec2 position = world.position(id);
        const Vec2 velocity = world.velocity(id);
        text += fmt::format(row, printable(player.body_of(id).name), width, rounded(position.x),
                            rounded(position.y), rounded(world.angle(id).degrees()),
                            rounded(velocity.x), rounded(velocity.y), state_of(world, id));
    }
    return text;
}

}  // namespace thud::command
