#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "compare_reports.hpp"
#include "reports.hpp"

namespace thud::command {
namespace {

using Fields = std::vector<std::string>;

constexpr std::size_t most_listed_events = 10;

std::string divergence_json(const std::optional<Divergence>& divergence) {
    if (!divergence) return "null";
    return fmt::format(R"({{"step": {}, "body": {}}})", divergence->step,
                       json_text(divergence->body));
}

std::string cause_json(const RunReport& run) {
    if (!run.first_divergence) return "null";
    if (!run.first_divergence->distance) return R"("missing")";
    return run.first_divergence->chaotic ? R"("chaos")" : R"("engines")";
}

std::string failure_json(const std::optional<RunFailure>& failure) {
    if (!failure) return "null";
    return fmt::format(R"({{"step": {}, "message": {}}})", failure->step,
                       json_text(failure->message));
}

std::string events_json(std::span<const OneSidedEvent> events, const std::string& backend,
                        const std::string& reference) {
    Fields listed;
    for (const OneSidedEvent& event : events.first(std::min(events.size(), most_listed_events))) {
        listed.push_back(
            fmt::format("\n        "
                        R"({{"step": {}, "type": "{}", "a": {}, "b": {}, "only_on": {}}})",
                        event.step, event.type == ContactEvent::Type::begin ? "begin" : "end",
                        json_text(event.a), json_text(event.b),
                        json_text(event.on_reference ? reference : backend)));
    }
    return fmt::format(R"({{"count": {}, "first": [{}]}})", events.size(), fmt::join(listed, ","));
}

std::string difference_json(const RunReport& run, const std::string& reference) {
    return fmt::format(R"(    {}: {{
      "max_position_error": {},
      "first_divergence": {},
      "cause": {},
      "failure": {},
      "max_angle_error": {},
      "one_sided_contacts": {},
      "one_sided_events": {}
    }})",
                       json_text(run.backend), run.max_position_error(),
                       divergence_json(run.first_divergence), cause_json(run),
                       failure_json(run.failure), run.max_angle_error(),
                       events_json(run.one_sided_contacts, run.backend, reference),
                       events_json(run.one_sided_events, run.backend, reference));
}

std::string run_json(const RunReport& run) {
    return fmt::format(
        R"(    {}: {{"max_penetration": {}, "rest_step": {}, "final_energy": {:.7g}}})",
        json_text(run.backend), run.max_penetration(),
        run.rest_step ? std::to_string(*run.rest_step) : "null", run.final_energy());
}

std::string chaos_json(const Comparison& comparison) {
    if (!comparison.nudged || comparison.nudged->failure) return "null";
    return fmt::format(
        R"({{"chaotic": {}, "nudge": {}, "max_position_error": {}, "first_divergence": {}}})",
        comparison.chaotic(), comparison.nudge, comparison.nudged->max_position_error(),
        divergence_json(comparison.nudged->first_divergence));
}

}  // namespace

std::string comparison_json(const Comparison& comparison) {
    const RunReport& reference = comparison.runs.front();
    Fields differences;
    Fields runs{run_json(reference)};
    for (const RunReport& run : std::span{comparison.runs}.subspan(1)) {
        differences.push_back(difference_json(run, reference.backend));
        if (run.backend != reference.backend && !run.failure) runs.push_back(run_json(run));
    }
    Fields notes;
    for (const std::string& note : comparison.notes) notes.push_back(json_text(note));
    return fmt::format(R"({{
  "reference": {},
  "agree": {},
  "steps": {},
  "tolerance": {},
  "backends": {{
{}
  }},
  "runs": {{
{}
  }},
  "chaos": {},
  "notes": [{}]
}}
)",
                       json_text(reference.backend), comparison.agrees(), comparison.steps,
                       comparison.tolerance, fmt::join(differences, ",\n"), fmt::join(runs, ",\n"),
                       chaos_json(comparison), fmt::join(notes, ", "));
}

}  // namespace thud::command
