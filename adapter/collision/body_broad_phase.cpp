#include "collision/body_broad_phase.hpp"

#include <algorithm>
#include <cassert>

namespace thud::detail {
namespace {

bool wanted(Layer a, Layer b, bool simulated_too) {
    if (a == Layer::sensor || b == Layer::sensor) return true;
    if (a == Layer::dynamic || b == Layer::dynamic) return simulated_too;
    return a == Layer::kinematic || b == Layer::kinematic;
}

}  // namespace

Layer layer_of(const BodyRecord& record) {
    if (!record.enabled || record.shape.is_empty()) return Layer::none;
    if (record.sensor) return Layer::sensor;
    if (record.motion == Motion::dynamic) return Layer::dynamic;
    return record.motion == Motion::kinematic ? Layer::kinematic : Layer::fixed;
}

BodyBroadPhase::BodyBroadPhase(const BodyTable& bodies, Detector& detector) : bodies_(bodies) {
    for (Group& each : groups_) each.broad_phase = detector.make_broad_phase();
}

void BodyBroadPhase::add(BodyIndex body) {
    assert(body >= entries_.size() || entries_[body].layer == Layer::none);
    if (body >= entries_.size()) entries_.resize(std::size_t{body} + 1);
    const Layer layer = layer_of(bodies_[body]);
    if (layer == Layer::none) return;
    entries_[body].layer = layer;
    ++group(layer).size;
    note_change(body);
}

void BodyBroadPhase::remove(BodyIndex body) {
    assert(body < entries_.size());
    const Entry entry = std::exchange(entries_[body], {});
    if (entry.layer == Layer::none) return;
    Group& home = group(entry.layer);
    if (entry.placed) home.broad_phase->remove(body);
    --home.size;
    home.has_leavers = true;
    // A layer that nothing searches would otherwise collect leavers without end.
    if (home.outdated.size() > 2 * home.size + 64) drop_leavers(entry.layer);
}

void BodyBroadPhase::drop_leavers(Layer layer) {
    Group& home = group(layer);
    if (!std::exchange(home.has_leavers, false)) return;
    const auto tidy = [&](std::vector<BodyIndex>& list, bool Entry::*listed) {
        std::erase_if(list, [&](BodyIndex body) {
            return entries_[body].layer != layer || !std::exchange(entries_[body].*listed, false);
        });
        for (const BodyIndex body : list) entries_[body].*listed = true;
    };
    tidy(home.changed, &Entry::changed);
    tidy(home.outdated, &Entry::outdated);
}

void BodyBroadPhase::Group::place_batch() {
    if (batch_size > 0) broad_phase->place({batch.data(), std::exchange(batch_size, 0)});
}

void BodyBroadPhase::place_moved() {
    for (Group& each : groups_) each.place_batch();
}

void BodyBroadPhase::refresh(Layer layer) {
    Group& home = group(layer);
    if (home.outdated.empty()) return;
    drop_leavers(layer);
    for (const BodyIndex body : home.outdated) {
        home.add_to_batch({bodies_[body].bounds(), body});
        entries_[body].outdated = false;
        entries_[body].placed = true;
    }
    home.outdated.clear();
    home.place_batch();
}

void BodyBroadPhase::query(Layer layer, const Bounds& region, std::vector<BodyIndex>& found) {
    assert(layer != Layer::none && group(layer).batch_size == 0);
    if (group(layer).size == 0) return;
    refresh(layer);
    group(layer).broad_phase->query(region, found);
}

void BodyBroadPhase::cast(Layer layer, BoxCast& cast) {
    assert(layer != Layer::none && group(layer).batch_size == 0);
    if (group(layer).size == 0) return;
    refresh(layer);
    group(layer).broad_phase->cast(cast);
}

bool BodyBroadPhase::search_within(Layer layer) {
    Group& home = group(layer);
    refresh(layer);
    if (home.broad_phase->find_all_pairs(home.changed.size(), pairs_)) return true;
    proxies_.clear();
    for (const BodyIndex body : home.changed) proxies_.push_back({bodies_[body].bounds(), body});
    home.broad_phase->find_pairs(proxies_, pairs_);
    return false;
}

void BodyBroadPhase::search_from(Layer layer, Layer other) {
    for (const BodyIndex body : group(layer).changed) {
        neighbours_.clear();
        query(other, bodies_[body].bounds(), neighbours_);
        for (const BodyIndex neighbour : neighbours_) {
            if (!searches_first(neighbour, layer)) pairs_.push_back({body, neighbour});
        }
    }
}

void BodyBroadPhase::search_toward(Layer layer, Layer other) {
    members_.clear();
    query(other, everywhere, members_);
    for (const BodyIndex member : members_) {
        if (searches_first(member, layer)) continue;
        neighbours_.clear();
        query(layer, bodies_[member].bounds(), neighbours_);
        for (const BodyIndex body : neighbours_) {
            if (entries_[body].changed) pairs_.push_back({body, member});
        }
    }
}

std::span<const IdPair> BodyBroadPhase::find_pairs(bool simulated_too) {
    pairs_.clear();
    for (const Layer layer : all_layers) {
        if (group(layer).changed.empty()) continue;
        drop_leavers(layer);
        const bool crowd = wanted(layer, layer, simulated_too) && search_within(layer);
        for (const Layer other : all_layers) {
            if (other == layer || group(other).size == 0 || !wanted(layer, other, simulated_too))
                continue;
            if (crowd && 4 * group(other).size < group(layer).changed.size()) {
                search_toward(layer, other);
            } else {
                search_from(layer, other);
            }
        }
    }
    return pairs_;
}

std::vector<BodyIndex> BodyBroadPhase::changed_bodies() {
    std::vector<BodyIndex> all;
    for (const Layer layer : all_layers) {
        drop_leavers(layer);
        all.insert(all.end(), group(layer).changed.begin(), group(layer).changed.end());
    }
    std::ranges::sort(all);
    return all;
}

void BodyBroadPhase::forget_changes() {
    for (Group& each : groups_) {
        for (const BodyIndex body : each.changed) entries_[body].changed = false;
        each.changed.clear();
    }
}

}  // namespace thud::detail
