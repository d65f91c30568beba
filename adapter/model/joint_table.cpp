#include "model/joint_table.hpp"

#include <algorithm>
#include <cassert>
#include <string>
#include <utility>

#include <thud/error.hpp>

#include "support/counts.hpp"

namespace thud::detail {

JointIndex JointTable::add(const JointRecord& record) {
    assert(record.spec.a != record.spec.b && record.spec.b != ground_body);
    check_count(records_.size() - free_.size() + 1, limits::joints, "joints in a world");
    if (free_.empty()) {
        free_.push_back(static_cast<JointIndex>(records_.size()));
        records_.emplace_back();
    }
    const JointIndex index = free_.back();
    free_.pop_back();
    const std::uint32_t generation = records_[index].generation + 1;
    records_[index] = record;
    records_[index].generation = generation;
    note_edit(index);

    for (const BodyIndex body : {record.spec.a, record.spec.b}) {
        if (body == ground_body) continue;
        if (body >= of_body_.size()) of_body_.resize(std::size_t{body} + 1);
        of_body_[body].insert(std::ranges::upper_bound(of_body_[body], index), index);
    }
    return index;
}

void JointTable::remove(JointIndex index) {
    assert(records_[index].alive() && !records_[index].simulated);
    JointRecord& record = records_[index];
    for (const BodyIndex body : {record.spec.a, record.spec.b}) {
        if (body == ground_body) continue;
        of_body_[body].erase(std::ranges::lower_bound(of_body_[body], index));
    }
    tended_.erase(index);
    // A slot whose generations have run out is retired, so that no stale handle comes back to life.
    if (++record.generation != 0) free_.push_back(index);
}

void JointTable::note_edit(JointIndex index) {
    const JointDef& def = records_[index].def;
    if (def.motor.spin != Angle{} || def.motor.speed != 0 ||
        std::isfinite(std::min(def.break_force, def.break_torque))) {
        tended_.insert(index);
    } else {
        tended_.erase(index);
    }
}

void JointTable::clear() {
    for_each([&](JointIndex index) { remove(index); });
    records_.clear();
    free_.clear();
}

JointIndex JointTable::index_of(JointId id) const {
    if (!id) throw Error("the joint handle is null");
    if (!contains(id)) {
        throw Error("the handle of joint " + std::to_string(id.index) +
                    " is stale: the joint broke, or it or one of its bodies was destroyed");
    }
    return id.index;
}

bool JointTable::find_stopper(BodyIndex a, BodyIndex b) const {
    if (of(b).size() < of(a).size()) std::swap(a, b);
    return std::ranges::any_of(of(a), [&](JointIndex index) {
        return !records_[index].def.collide && records_[index].other_than(a) == b;
    });
}

}  // namespace thud::detail
