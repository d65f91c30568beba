#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include <thud/geometry/index_set.hpp>
#include <thud/geometry/joint_spec.hpp>
#include <thud/joint.hpp>

#include "model/slots.hpp"

namespace thud::detail {

/// All that the world knows of a joint. It is in the bodies' own frames, so it is enough to make
/// the joint again on any backend, wherever they have moved to.
struct JointRecord {
    /// `a` is the base. The spring and the drive depend on mass, and are left out.
    JointSpec spec{};
    /// As given. Its anchors, axis and angle are out of date.
    JointDef def{};
    /// What the joint's angle reads when that of `spec` is zero. Centring a hinge's limits keeps
    /// them within the half turn that engines allow.
    Angle middle{};
    /// Odd while the joint lives.
    std::uint32_t generation = 0;
    /// False while a body is disabled, or neither is dynamic.
    bool simulated = false;

    [[nodiscard]] bool alive() const { return generation % 2 == 1; }
    [[nodiscard]] BodyIndex other_than(BodyIndex body) const {
        return body == spec.a ? spec.b : spec.a;
    }
};

/// The records, the handles to them, and which joints each body has.
class JointTable {
public:
    JointIndex add(const JointRecord& record);
    void remove(JointIndex index);

    [[nodiscard]] bool contains(JointId id) const {
        return id.index < records_.size() && records_[id.index].generation == id.generation &&
               records_[id.index].alive();
    }

    /// Throws `Error` for a stale handle.
    [[nodiscard]] JointIndex index_of(JointId id) const;
    [[nodiscard]] JointId id_of(JointIndex index) const {
        return {index, records_[index].generation};
    }

    JointRecord& operator[](JointIndex index) { return records_[index]; }
    const JointRecord& operator[](JointIndex index) const { return records_[index]; }

    /// By index. Valid until a joint is added or removed.
    [[nodiscard]] std::span<const JointIndex> of(BodyIndex body) const {
        return body < of_body_.size() ? of_body_[body] : std::span<const JointIndex>{};
    }

    /// Whether a joint between the two has them pass through each other.
    [[nodiscard]] bool stops_collision(BodyIndex a, BodyIndex b) const {
        return !of(a).empty() && find_stopper(a, b);
    }

    /// Call after a change to the joint's motor or strength.
    void note_edit(JointIndex index);
    /// The joints that can break or whose motors run, which need a look in each step.
    [[nodiscard]] const IndexSet& tended() const { return tended_; }

    /// Leaves no slots at all.
    void clear();
    [[nodiscard]] Slots slots() const { return slots_of(records_, free_); }
    /// For an empty table. Each `add` then fills the next of the living slots.
    void lay_out(const Slots& slots) {
        assert(records_.empty());
        lay_out_slots(slots, records_, free_);
    }

    /// Calls `visit(index)` for each living joint, in order. It may remove that joint.
    template <class Visit>
    void for_each(Visit&& visit) const {
        for (JointIndex index = 0; index < records_.size(); ++index) {
            if (records_[index].alive()) visit(index);
        }
    }

private:
    [[nodiscard]] bool find_stopper(BodyIndex a, BodyIndex b) const;

    std::vector<JointRecord> records_;
    std::vector<JointIndex> free_;
    IndexSet tended_;
    std::vector<std::vector<JointIndex>> of_body_;
};

}  // namespace thud::detail
