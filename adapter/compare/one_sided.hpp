#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <thud/comparison.hpp>

#include "compare/roster.hpp"

namespace thud::detail {

struct PairEvent {
    /// `a` is the lower.
    Role a = 0;
    Role b = 0;
    ContactEvent::Type type = ContactEvent::Type::begin;
    std::uint64_t step = 0;
};

/// Fills in the one-sided contacts and events of `report`, over the steps that it has samples for.
void find_one_sided(std::span<const PairEvent> reference, std::span<const PairEvent> other,
                    const Comparison& comparison, RunReport& report);

}  // namespace thud::detail
