#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <thud/scene.hpp>

// The text that `thud run` writes. Each report leaves out the bodies that have been destroyed.
namespace thud::command {

/// A summary and a few rows, for people.
[[nodiscard]] std::string table_report(const ScenePlayer& player);

/// As a JSON string. Bytes that are not UTF-8 are replaced.
[[nodiscard]] std::string json_text(const std::string& text);

/// What the steps of a whole run have reported.
struct RunLog {
    std::vector<ContactEvent> events;
    std::vector<ContactHit> hits;
    std::vector<PartEvent> part_events;
};

/// The player's world measures contacts.
[[nodiscard]] std::string json_report(const ScenePlayer& player, const RunLog& log);

inline constexpr std::string_view trace_header = "step,body,x,y,angle,vx,vy\n";
/// One CSV row for each body, at the present step.
[[nodiscard]] std::string trace_rows(const ScenePlayer& player);

/// "1 body", "2 bodies".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view one, std::string_view many);

/// "native: 600 steps (10 s), 11 bodies, 10 asleep, 10 contacts".
[[nodiscard]] std::string summary_of(const World& world);

/// Turns -0 into 0, so that equal values print alike.
[[nodiscard]] constexpr float unsigned_zero(float value) {
    return value == 0 ? 0 : value;
}

}  // namespace thud::command
