#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "dynamics/contact_tracker.hpp"
#include "model/move_log.hpp"
#include "shapes/sweep.hpp"

namespace thud::detail {

/// The order of `PartEvent`s of one type and step.
[[nodiscard]] bool part_event_before(const PartEvent& first, const PartEvent& second);

/// The set of parts in contact, for those that have a name or are sensors. No engine sees a sensor
/// part, so each update measures them all, and each change to the set is an event.
class PartTracker {
public:
    struct Parts {
        const BodyTable& bodies;
        const MoveLog& moves;
        const PairRules& rules;
        BodyBroadPhase& broad_phase;
        const Simulation& simulation;
        const ContactTracker& contacts;
    };

    explicit PartTracker(const Parts& parts) : parts_(parts) {}

    /// Call after the contacts are up to date, with their new events. `stepped` is false for a
    /// `detect`, in which nothing has travelled.
    void update(std::span<const ContactEvent> body_events, bool stepped,
                std::vector<PartEvent>& events);

    /// The begins of the contacts that last, in order.
    [[nodiscard]] const std::vector<PartEvent>& touches() const { return touches_; }
    void load(const std::vector<PartEvent>& saved) { touches_ = saved; }

private:
    /// The solid parts of a pair with the least gap so far, by their numbers.
    struct Nearest {
        float gap = 0;
        std::optional<std::pair<std::size_t, std::size_t>> parts{};
    };

    [[nodiscard]] Vec2 travel_of(BodyIndex body) const;
    void list_watched();
    void find_nearby_pairs();
    /// `begin` is null unless the bodies' contact has just begun.
    void test_pair(IdPair pair, const ContactEvent* begin);
    void test_parts(IdPair pair, const PartView& a, const PartView& b, Nearest& nearest);
    void test_solids(IdPair pair, const PartView& a, const PartView& b, Nearest& nearest);
    [[nodiscard]] bool sensed(IdPair pair, const PartView& a, const PartView& b);
    [[nodiscard]] PartEvent touch_of(IdPair pair, std::size_t part_a, std::size_t part_b) const;
    void add(IdPair pair, const PartView& a, const PartView& b);

    Parts parts_;
    std::vector<PartEvent> touches_;

    bool stepped_ = false;
    std::vector<PartEvent> found_;
    std::vector<Proxy> watched_;
    std::vector<BodyIndex> nearby_;
    std::vector<std::uint64_t> pairs_;
    PairTester tester_;
    Sweeper sweeper_;
};

}  // namespace thud::detail
