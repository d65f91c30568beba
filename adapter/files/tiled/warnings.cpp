#include "warnings.hpp"

#include <algorithm>
#include <utility>

#include <thud/limits.hpp>

namespace thud::files::tiled {

void Warnings::add(const std::string& kind, std::string message) {
    const auto known = std::ranges::find(entries_, kind, &Entry::kind);
    if (known != entries_.end()) {
        ++known->repeats;
    } else if (entries_.size() < limits::map_warnings) {
        entries_.push_back({kind, std::move(message)});
    } else {
        ++left_out_;
    }
}

std::vector<std::string> Warnings::lines() const {
    std::vector<std::string> lines;
    for (const Entry& entry : entries_) {
        lines.push_back(entry.message);
        if (entry.repeats > 0)
            lines.back() += " (and " + std::to_string(entry.repeats) + " more like it)";
    }
    if (left_out_ > 0)
        lines.back() += "; " + std::to_string(left_out_) + " later warnings are left out";
    return lines;
}

}  // namespace thud::files::tiled
