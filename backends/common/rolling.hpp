#pragma once

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

namespace thud::detail {

/// Rolling resistance for an engine that has none, as angular impulses between its substeps. Each
/// is given again ahead of the next substep, or a ball would creep down a slope that should hold
/// it. All is in the engine's units, and an impulse is on a contact's second body.
class RollingResistance {
public:
    /// Before the contact is solved: returns the impulse to give first.
    [[nodiscard]] double warm_start(const void* contact) {
        Entry* entry = find(contact);
        return entry != nullptr && !std::exchange(entry->given, true) ? entry->impulse : 0;
    }

    /// After: returns the impulse to add. `spin` is the second body's less the first's.
    [[nodiscard]] double solve(const void* contact, double spin, double inverse_inertia,
                               double max_impulse) {
        if (inverse_inertia <= 0) return 0;
        Entry* entry = find(contact);
        const double given =
            entry != nullptr && entry->given ? std::exchange(entry->impulse, 0) : 0;
        const double total = std::clamp(given - spin / inverse_inertia, -max_impulse, max_impulse);
        if (total != 0) next_.push_back({contact, total});
        return total - given;
    }

    void end_substep() {
        last_.swap(next_);
        next_.clear();
        std::ranges::sort(last_, [](const Entry& a, const Entry& b) {
            return a.contact != b.contact ? std::less<>{}(a.contact, b.contact)
                                          : a.impulse < b.impulse;
        });
    }

    /// Call when contacts may have been destroyed, since new ones take their addresses.
    void forget() { last_.clear(); }

private:
    struct Entry {
        const void* contact = nullptr;
        double impulse = 0;
        bool given = false;
    };

    [[nodiscard]] Entry* find(const void* contact) {
        const auto found = std::ranges::lower_bound(last_, contact, std::less<>{}, &Entry::contact);
        return found != last_.end() && found->contact == contact ? &*found : nullptr;
    }

    std::vector<Entry> last_;
    std::vector<Entry> next_;
};

}  // namespace thud::detail
