#pragma once

#include "collision/pre_solve_filter.hpp"
#include "model/body_parts.hpp"
#include "model/body_table.hpp"
#include "model/ignored_pairs.hpp"
#include "model/joint_table.hpp"

namespace thud::detail {

/// The one filter rule, for both halves of every backend.
class PairRules final : public ContactRules {
public:
    PairRules(const BodyTable& bodies, const JointTable& joints, const Config& config)
        : bodies_(bodies),
          joints_(joints),
          y_axis_(config.y_axis),
          one_way_(bodies, config),
          pre_solve_(bodies, one_way_, config) {}

    [[nodiscard]] bool may_collide(BodyIndex a, BodyIndex b) const override {
        const BodyRecord& first = bodies_[a];
        const BodyRecord& second = bodies_[b];
        const bool filters_meet = first.extras || second.extras ? some_part_meets(first, second)
                                                                : meet(first.filter, second.filter);
        return filters_meet && allows(a, b);
    }
    /// The same, whatever their filters say.
    [[nodiscard]] bool allows(BodyIndex a, BodyIndex b) const {
        return bodies_[a].enabled && bodies_[b].enabled && !ignored_.contains({a, b}) &&
               !joints_.stops_collision(a, b);
    }

    [[nodiscard]] std::uint64_t aloof_class(BodyIndex body) const override {
        const Filter& filter = bodies_[body].filter;
        const bool aloof =
            (filter.category & filter.mask) == 0 && !bodies_[body].has_part_filters();
        return aloof ? std::uint64_t{filter.category} << 32U | filter.mask : 0;
    }

    [[nodiscard]] bool acceptance_lasts(BodyIndex a, BodyIndex b) const override {
        return !bodies_[a].one_way && !bodies_[b].one_way;
    }

    IgnoredPairs& ignored() { return ignored_; }
    [[nodiscard]] const IgnoredPairs& ignored() const { return ignored_; }
    [[nodiscard]] YAxis y_axis() const { return y_axis_; }

    [[nodiscard]] bool accepts(const ProposedContact& contact) override {
        return pre_solve_.accepts(contact);
    }

    [[nodiscard]] OneWayRules& one_way() { return one_way_; }
    [[nodiscard]] const OneWayRules& one_way() const { return one_way_; }
    void look_in(BodyBroadPhase& broad_phase) { pre_solve_.look_in(broad_phase, *this); }
    [[nodiscard]] PieceTags& tags() { return pre_solve_.tags(); }

    /// Whether the simulator pushes the two apart. Other pairs are only ever detected.
    [[nodiscard]] bool simulated(BodyIndex a, BodyIndex b) const {
        return !bodies_[a].sensor && !bodies_[b].sensor &&
               (bodies_[a].dynamic() || bodies_[b].dynamic());
    }

private:
    const BodyTable& bodies_;
    const JointTable& joints_;
    YAxis y_axis_;
    IgnoredPairs ignored_;
    OneWayRules one_way_;
    PreSolveFilter pre_solve_;
};

}  // namespace thud::detail
