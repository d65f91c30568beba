#include "compare/one_sided.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace thud::detail {
namespace {

/// Engines find the same contact a step or two apart, which no game would notice.
constexpr double slack_seconds = 0.05;

auto pair_of(const PairEvent& event) {
    return std::pair{event.a, event.b};
}

auto order_of(const PairEvent& event) {
    return std::tuple{event.a, event.b, event.type, event.step};
}

std::vector<PairEvent> sorted_before(std::span<const PairEvent> events, std::uint64_t end) {
    std::vector<PairEvent> kept(events.begin(), events.end());
    std::erase_if(kept, [end](const PairEvent& event) { return event.step >= end; });
    std::ranges::sort(kept, {}, order_of);
    return kept;
}

/// Those of `ours` that are left over once each is paired with the earliest of `theirs` in reach.
std::vector<PairEvent> unmatched(std::span<const PairEvent> ours, std::span<const PairEvent> theirs,
                                 std::uint64_t slack) {
    std::vector<PairEvent> left;
    auto next = theirs.begin();
    for (const PairEvent& event : ours) {
        PairEvent earliest = event;
        PairEvent latest = event;
        earliest.step -= std::min(slack, event.step);
        latest.step += slack;
        while (next != theirs.end() && order_of(*next) < order_of(earliest)) ++next;
        if (next != theirs.end() && order_of(*next) <= order_of(latest)) {
            ++next;
        } else {
            left.push_back(event);
        }
    }
    return left;
}

/// The first begin of each pair of `ours` that is not among `theirs`.
std::vector<PairEvent> unshared(std::span<const PairEvent> ours,
                                std::span<const PairEvent> theirs) {
    std::vector<PairEvent> left;
    for (const PairEvent& event : ours) {
        const bool listed = !left.empty() && pair_of(left.back()) == pair_of(event);
        if (event.type == ContactEvent::Type::begin && !listed &&
            !std::ranges::binary_search(theirs, pair_of(event), {}, pair_of)) {
            left.push_back(event);
        }
    }
    return left;
}

std::vector<OneSidedEvent> named(std::span<const PairEvent> on_reference,
                                 std::span<const PairEvent> on_other,
                                 std::span<const std::string> names) {
    std::vector<OneSidedEvent> events;
    const auto add = [&](std::span<const PairEvent> side, bool is_reference) {
        for (const PairEvent& event : side) {
            events.push_back(
                {event.step, event.type, names[event.a], names[event.b], is_reference});
        }
    };
    add(on_reference, true);
    add(on_other, false);
    std::ranges::stable_sort(events, {}, &OneSidedEvent::step);
    return events;
}

}  // namespace

void find_one_sided(std::span<const PairEvent> reference, std::span<const PairEvent> other,
                    const Comparison& comparison, RunReport& report) {
    const std::vector<PairEvent> first = sorted_before(reference, report.samples.size());
    const std::vector<PairEvent> second = sorted_before(other, report.samples.size());
    const auto slack = static_cast<std::uint64_t>(
        std::max(1L, std::lround(slack_seconds / comparison.step_seconds)));
    report.one_sided_contacts =
        named(unshared(first, second), unshared(second, first), comparison.bodies);
    report.one_sided_events =
        named(unmatched(first, second, slack), unmatched(second, first, slack), comparison.bodies);
}

}  // namespace thud::detail
