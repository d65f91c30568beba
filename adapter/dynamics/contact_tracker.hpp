#pragma once

#include <span>
#include <vector>

#include <thud/contact.hpp>
#include <thud/geometry/pair_graph.hpp>
#include <thud/geometry/pair_map.hpp>

#include "collision/body_broad_phase.hpp"
#include "collision/pair_rules.hpp"
#include "dynamics/simulation.hpp"

namespace thud::detail {

/// The set of bodies in contact. Every event is a change to this set, which is why each begin has
/// one end whatever the engine says. A pair that the simulator holds costs nothing here; any other
/// is watched, and measured again whenever one of its bodies changes.
class ContactTracker {
public:
    ContactTracker(const BodyTable& bodies, const PairRules& rules, const Simulation& simulation,
                   BodyBroadPhase& broad_phase, PairTester& tester);

    /// Takes in a step's `changes`, tests the pairs that the simulator leaves out (or all, if
    /// `simulated_too`), and appends the events, sorted.
    void update(std::span<const ContactChange> changes, bool simulated_too, std::uint64_t step,
                std::vector<ContactEvent>& events);

    /// Shared code found two bodies touching in this step, which the engine may not have seen.
    /// They are in contact until they are measured apart. Call just before `update`.
    void note_passing_contact(ContactChange change);

    /// Ends the body's contacts now. The events come with the next update.
    void end_contacts(BodyIndex body);
    /// Has the next update measure the body's contacts.
    void mark_dirty(BodyIndex body);

    /// Calls `visit(other)` for each body in contact with `body`.
    template <class Visit>
    void for_each_neighbour(BodyIndex body, Visit&& visit) const {
        touches_.for_each_edge(body,
                               [&](std::uint32_t /*touch*/, BodyIndex other) { visit(other); });
    }

    [[nodiscard]] std::size_t size() const { return touch_of_pair_.size(); }
    [[nodiscard]] bool contains(IdPair pair) const {
        return touch_of_pair_.find(pair) != PairMap::absent;
    }
    /// The pair must be in contact.
    [[nodiscard]] BodyContact measure(IdPair pair) const;
    /// Appends all of its points, with normals from `pair.a` to `pair.b`.
    void append_points(IdPair pair, std::vector<Separation>& points) const;

    /// Call after `update`, with the report of a step that wanted impulses.
    void take_forces(const StepReport& report);
    /// Zero for a pair that is not in contact.
    [[nodiscard]] float force(IdPair pair) const {
        return contains(pair) ? touches_[touch_of_pair_.find(pair)].force : 0;
    }

    struct SavedContact {
        /// The lower index first.
        IdPair pair{};
        /// The next five are as its begin event gave them.
        Vec2 point{};
        Vec2 normal{};
        float approach_speed = 0;
        std::uint32_t category_a = 0;
        std::uint32_t category_b = 0;
        float force = 0;
    };

    /// What the next update is to do about a contact.
    struct Marks {
        bool watched = true;
        bool dirty = true;
    };

    struct Saved {
        std::vector<SavedContact> contacts{};
        /// Of contacts that edits have ended since the last update.
        std::vector<ContactEvent> ends{};
    };

    /// Between updates.
    [[nodiscard]] Saved save(std::vector<Marks>& marks) const;
    /// Replaces every contact, and gives no events. With no `marks`, all are measured again.
    void load(const Saved& saved, std::span<const Marks> marks);

private:
    /// Its first node is the body with the lower index.
    struct Touch {
        Vec2 point{};
        Vec2 normal{};
        float approach_speed = 0;
        std::uint32_t category_a = 0;
        std::uint32_t category_b = 0;
        float force = 0;
    };

    /// The part of a touch that every update reads, kept apart so that it stays in the cache.
    struct Status {
        std::uint32_t watch_slot = no_index;
        bool in_use = false;
        /// Known to hold in the update under way.
        bool confirmed = false;
        /// If the pair is simulated, it is to be measured even if neither body has changed.
        bool dirty = false;
    };

    void enter(std::uint32_t touch, const Status& status);
    std::uint32_t begin(IdPair pair, Vec2 point, Vec2 normal, Vec2 relative_velocity);
    void end(std::uint32_t touch);
    void erase(std::uint32_t touch);
    [[nodiscard]] ContactEvent event_of(ContactEvent::Type type, std::uint32_t touch) const;
    void report_ends(std::uint64_t step, std::vector<ContactEvent>& events);
    void report_begins(std::uint64_t step, std::vector<ContactEvent>& events);
    void watch(std::uint32_t touch);
    void stop_watching(std::uint32_t touch);

    void take_change(const ContactChange& change);
    void test_nearby(IdPair pair);
    void test_nearby(std::span<const IdPair> pairs);
    [[nodiscard]] bool still_holds(std::uint32_t touch);
    [[nodiscard]] Vec2 velocity_at(BodyIndex body, Vec2 point) const;
    [[nodiscard]] PlacedShape placed(BodyIndex body, IdPair pair) const;
    [[nodiscard]] std::optional<Separation> separation(IdPair pair) const;

    const BodyTable& bodies_;
    const PairRules& rules_;
    const Simulation& simulation_;
    BodyBroadPhase& broad_phase_;
    PairTester& tester_;

    PairGraph<Touch> touches_;
    /// By touch.
    std::vector<Status> status_;
    PairMap touch_of_pair_;
    std::vector<std::uint32_t> watched_;
    std::vector<std::uint32_t> just_begun_;
    std::vector<ContactEvent> ends_;
    /// Sort keys with what they stand for, which are cheaper to move than events.
    std::vector<std::pair<std::uint64_t, std::uint32_t>> order_;
};

}  // namespace thud::detail
