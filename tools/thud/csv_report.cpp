#include <iterator>

#include <fmt/format.h>

#include "reports.hpp"

namespace thud::command {
namespace {

/// A spreadsheet runs a cell that starts like a formula, even in quotes, unless an apostrophe
/// leads.
bool looks_like_formula(std::string_view text) {
    constexpr std::string_view triggers = "=+-@\t\r\n";
    const std::size_t first = text.find_first_not_of(" \"");
    return first != std::string_view::npos && triggers.find(text[first]) != std::string_view::npos;
}

std::string csv_cell(const std::string& text) {
    // A spreadsheet that parts cells at semicolons or tabs overlooks a quote that follows a comma,
    // so a cell can also start inside the name.
    constexpr std::string_view breaks = ";\t\r\n";
    std::string cell;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool may_start = i == 0 || breaks.find(text[i - 1]) != std::string_view::npos;
        if (may_start && looks_like_formula(std::string_view{text}.substr(i))) cell += '\'';
        cell += text[i];
    }
    if (cell.find_first_of(",;\"\t\r\n") == std::string::npos) return cell;
    std::string quoted = "\"";
    for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

}  // namespace

std::string trace_rows(const ScenePlayer& player) {
    const World& world = player.world();
    std::string rows;
    for (const BodyId id : player.body_ids()) {
        if (!world.contains(id)) continue;
        const Vec2 position = world.position(id);
        const Vec2 velocity = world.velocity(id);
        fmt::format_to(std::back_inserter(rows), "{},{},{},{},{},{},{}\n", world.step_count(),
                       csv_cell(player.body_of(id).name), unsigned_zero(position.x),
                       unsigned_zero(position.y), unsigned_zero(world.angle(id).degrees()),
                       unsigned_zero(velocity.x), unsigned_zero(velocity.y));
    }
    return rows;
}

}  // namespace thud::command
