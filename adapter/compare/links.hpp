#pragma once

#include <algorithm>
#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include <thud/comparison.hpp>

namespace thud::detail {

/// Those of a run's one-sided contacts or events that a report lists.
[[nodiscard]] inline std::span<const OneSidedEvent> listed(std::span<const OneSidedEvent> events) {
    constexpr std::size_t most_listed_events = 50;
    return events.first(std::min(events.size(), most_listed_events));
}

/// The steps of all those, in order. The report links to each, so playback should have it.
[[nodiscard]] inline std::vector<std::uint64_t> linked_steps(const Comparison& comparison) {
    std::set<std::uint64_t> steps;
    for (const RunReport& run : comparison.runs) {
        for (const OneSidedEvent& event : listed(run.one_sided_contacts)) steps.insert(event.step);
        for (const OneSidedEvent& event : listed(run.one_sided_events)) steps.insert(event.step);
    }
    return {steps.begin(), steps.end()};
}

}  // namespace thud::detail
