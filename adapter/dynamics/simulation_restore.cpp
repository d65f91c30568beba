// The part of `Simulation` that fills a new simulator with a world that is under way.

#include <algorithm>
#include <cassert>
#include <map>
#include <numeric>
#include <utility>

#include "dynamics/simulation.hpp"

namespace thud::detail {
namespace {

/// Union-find over the places in a sorted list of bodies.
class Clusters {
public:
    explicit Clusters(std::span<const BodyIndex> bodies) : bodies_(bodies), parent_(bodies.size()) {
        std::iota(parent_.begin(), parent_.end(), std::size_t{0});
    }

    [[nodiscard]] bool contains(BodyIndex body) const {
        return std::ranges::binary_search(bodies_, body);
    }

    /// Does nothing unless both are in the list.
    void join(IdPair pair) {
        if (contains(pair.a) && contains(pair.b)) parent_[root_of(pair.a)] = root_of(pair.b);
    }

    [[nodiscard]] std::map<std::size_t, std::vector<BodyIndex>> by_root() {
        std::map<std::size_t, std::vector<BodyIndex>> clusters;
        for (const BodyIndex body : bodies_) clusters[root_of(body)].push_back(body);
        return clusters;
    }

private:
    std::size_t root_of(BodyIndex body) {
        std::size_t place = std::ranges::lower_bound(bodies_, body) - bodies_.begin();
        while (parent_[place] != place) place = parent_[place] = parent_[parent_[place]];
        return place;
    }

    std::span<const BodyIndex> bodies_;
    std::vector<std::size_t> parent_;
};

}  // namespace

Simulation::Saved Simulation::save() const {
    Saved saved{.started = started()};
    bodies_.for_each_actor([&](BodyIndex body) {
        if (asleep(body)) saved.asleep.push_back(body);
    });
    return saved;
}

Simulation::Cache Simulation::save_cache() const {
    if (!started()) return {};
    Cache cache{.stream = stream_->save()};
    bodies_.for_each_actor([&](BodyIndex body) {
        if (holds(body)) cache.held.push_back(body);
    });
    for (const MovedBody& moved : report_.moved) cache.moved.push_back(moved.body);
    return cache;
}

std::vector<std::byte> Simulation::save_solver_cache() const {
    return started() ? simulator_->save_memory() : std::vector<std::byte>{};
}

bool Simulation::resume(const Saved& saved, const Cache* cache, std::span<const IdPair> touching,
                        std::span<const std::byte> solver_cache) {
    assert(saved.started || !started());
    joints_.for_each([&](JointIndex joint) { joints_[joint].simulated = false; });
    if (!saved.started) return true;

    if (!started()) make_simulator();
    sleep_groups_ = {};

    bodies_.for_each_actor([&](BodyIndex body) {
        // A sensor stays in the simulator after it has lost its last joint.
        if (cache != nullptr ? std::ranges::binary_search(cache->held, body) : needs(body)) {
            hand_over(body, !std::ranges::binary_search(saved.asleep, body));
        }
    });
    report_.moved.clear();
    if (cache != nullptr) {
        stream_->resume(cache->stream);
        for (const BodyIndex body : cache->moved) report_.moved.push_back({body});
    }
    joints_.for_each([&](JointIndex joint) { hand_over_joint(joint); });

    if (!solver_cache.empty() && simulator_->load_memory(solver_cache)) return true;
    regroup_sleepers(saved.asleep, touching);
    return false;
}

void Simulation::regroup_sleepers(std::span<const BodyIndex> asleep,
                                  std::span<const IdPair> touching) {
    Clusters clusters{asleep};
    for (const IdPair pair : touching) clusters.join(pair);
    joints_.for_each([&](JointIndex joint) {
        if (joints_[joint].simulated) clusters.join({joints_[joint].spec.a, joints_[joint].spec.b});
    });
    const auto is_tied_to_a_waker = [&](BodyIndex body) {
        return std::ranges::any_of(joints_.of(body), [&](JointIndex joint) {
            const BodyIndex other = joints_[joint].other_than(body);
            return holds(other) && bodies_[other].dynamic() && !clusters.contains(other);
        });
    };
    for (const auto& [root, group] : clusters.by_root()) {
        if (std::ranges::any_of(group, is_tied_to_a_waker)) {
            for (const BodyIndex body : group) wake(body);
        } else if (!simulator_->sleep_together(group) && group.size() > 1) {
            sleep_groups_.add(group);
        }
    }
}

void Simulation::switch_to(const Backend& backend, Tuning tuning,
                           std::span<const IdPair> touching) {
    const Saved saved = save();
    const Cache cache = save_cache();
    for (const BodyIndex body : cache.held) bodies_[body].velocity = velocity(body);
    std::vector<JointIndex> simulated_joints;
    joints_.for_each([&](JointIndex joint) {
        if (joints_[joint].simulated) simulated_joints.push_back(joint);
    });

    auto maker = backend.make_simulator;
    std::unique_ptr<Simulator> simulator;
    std::unique_ptr<ColliderStream> stream;
    std::vector<bool> held;
    PieceTags tags;
    SleepGroups sleep_groups;
    const auto trade_places = [&] {
        std::swap(maker, make_simulator_);
        std::swap(tuning, tuning_);
        std::swap(simulator, simulator_);
        std::swap(stream, stream_);
        std::swap(held, held_);
        std::swap(tags, rules_.tags());
        std::swap(sleep_groups, sleep_groups_);
    };
    trade_places();
    try {
        resume(saved, &cache, touching);
    } catch (...) {
        trade_places();
        for (const JointIndex joint : simulated_joints) joints_[joint].simulated = true;
        throw;
    }
}

}  // namespace thud::detail
