#include <iterator>

#include <fmt/core.h>

#include "reports.hpp"

namespace thud::command {
namespace {

/// A spreadsheet runs a cell that starts like a formula, even in quotes, unless an apostrophe
/// leads.
bool looks_like_formula(std::string_view text) {
    constexpr std::string_view triggers = "=+-@\t\r\n";
    const std::size_t first = text.find_first_not_of(' ');
    return first != std::string_view::npos && triggers.find(text[first]) != std::string_view::npos;
}

std::string csv_cell(const std::string& text) {
    std::string cell = looks_like_formula(text) ? "'" + text : text;
    // Semicolons and tabs part cells in some locales.
    if (cell.find_first_of(",;\"\t\r\n") == std::string::npos) return cell;
    std::string quoted = "\"";
    for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

}  // namespace

std::string trace_rows(const ScenePlayer& player) {
    const World& world = player.world();
    std::string rows;
    for (const BodyId id : player.ids()) {
        if (!world.contains(id)) continue;
        const Vec2 position = world.position(id);
        const Vec2 velocity = world.velocity(id);
        fmt::format_to(std::back_inserter(rows), "{},{},{},{},{},{},{}\n", world.step_count(),
                       csv_cell(player.body(id).name), unsigned_zero(position.x),
                       unsigned_zero(position.y), unsigned_zero(world.angle(id).degrees()),
                       unsigned_zero(velocity.x), unsigned_zero(velocity.y));
    }
    return rows;
}

}  // namespace thud::command
