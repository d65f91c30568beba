#include "world/snapshot_data.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace thud::detail {
namespace {

void insert_sorted(std::vector<BodyIndex>& list, const std::vector<BodyIndex>& more) {
    const auto middle = list.insert(list.end(), more.begin(), more.end());
    std::inplace_merge(list.begin(), middle, list.end());
}

}  // namespace

SnapshotData with_props(const SnapshotData& data, std::span<const BodyIndex> extra) {
    assert(data.scenery && data.cache);
    SnapshotData merged = data;
    SnapshotModel& model = merged.model;
    insert_sorted(merged.actors, {extra.begin(), extra.end()});
    model.body_slots.generations.clear();
    model.bodies.clear();

    std::vector<BodyIndex> held;
    std::vector<BodyIndex> marked;
    std::uint32_t place = 0;
    auto next_body = data.model.bodies.begin();
    for (const BodyIndex index : merged.actors) {
        if (place < data.actors.size() && data.actors[place] == index) {
            if (data.model.body_slots.lives(place)) model.bodies.push_back(*next_body++);
            model.body_slots.generations.push_back(data.model.body_slots.generations[place++]);
            continue;
        }
        const Scenery::Prop& prop =
            *std::ranges::lower_bound(data.scenery->props, index, {},
                                      [](const Scenery::Prop& each) { return each.id.index; });
        assert(prop.id.index == index);
        model.body_slots.generations.push_back(prop.id.generation);
        model.bodies.push_back(prop.body);
        if (model.simulation.started && prop.body.def.enabled && !prop.body.def.sensor)
            held.push_back(index);
        if (prop.abuts) marked.push_back(index);
    }
    insert_sorted(merged.cache->simulation.held, held);
    insert_sorted(merged.cache->seams.marked, marked);
    return merged;
}

SnapshotData whole(const SnapshotData& data) {
    if (!data.scenery) return data;
    std::vector<BodyIndex> props;
    for (const Scenery::Prop& prop : data.scenery->props) {
        if (!std::ranges::binary_search(data.actors, prop.id.index)) props.push_back(prop.id.index);
    }
    SnapshotData all = with_props(data, props);
    return {std::move(all.model), std::move(all.cache)};
}

}  // namespace thud::detail
