#include "world/proximity.hpp"

#include <algorithm>

namespace thud::detail {
namespace {

Layer layer_of(const BodyRecord& record) {
    if (!record.enabled || record.shape.empty()) return Layer::none;
    if (record.sensor) return Layer::sensor;
    if (record.motion == Motion::dynamic) return Layer::dynamic;
    return record.motion == Motion::kinematic ? Layer::kinematic : Layer::fixed;
}

bool wanted(Layer a, Layer b, bool simulated_too) {
    if (a == Layer::sensor || b == Layer::sensor) return true;
    if (a == Layer::dynamic || b == Layer::dynamic) return simulated_too;
    return a == Layer::kinematic || b == Layer::kinematic;
}

}  // namespace

Proximity::Proximity(const BodyTable& bodies, Detector& detector) : bodies_(bodies) {
    for (Group& each : groups_) each.broad_phase = detector.make_broad_phase();
}

void Proximity::add(BodyIndex body) {
    if (body >= entries_.size()) entries_.resize(std::size_t{body} + 1);
    const Layer layer = layer_of(bodies_[body]);
    if (layer == Layer::none) return;
    entries_[body].layer = layer;
    ++group(layer).size;
    note_change(body);
}

void Proximity::remove(BodyIndex body) {
    const Entry entry = std::exchange(entries_[body], {});
    if (entry.layer == Layer::none) return;
    Group& home = group(entry.layer);
    if (entry.placed) home.broad_phase->remove(body);
    --home.size;
    home.has_leavers = true;
    // A layer that nothing searches would otherwise collect leavers without end.
    if (home.outdated.size() > 2 * home.size + 64) drop_leavers(entry.layer);
}

void Proximity::drop_leavers(Layer layer) {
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

void Proximity::refresh(Layer layer) {
    Group& home = group(layer);
    proxies_.clear();
    if (home.outdated.empty()) return;
    drop_leavers(layer);
    for (const BodyIndex body : home.outdated) {
        proxies_.push_back({bodies_[body].bounds(), body});
        entries_[body].outdated = false;
        entries_[body].placed = true;
    }
    home.outdated.clear();
    home.broad_phase->place(proxies_);
}

void Proximity::query(Layer layer, const Bounds& region, std::vector<BodyIndex>& found) {
    if (group(layer).size == 0) return;
    refresh(layer);
    group(layer).broad_phase->query(region, found);
}

void Proximity::search_from(Layer layer, bool simulated_too) {
    Group& home = group(layer);
    if (wanted(layer, layer, simulated_too)) {
        refresh(layer);
        // Usually the bodies just placed are the ones that changed.
        if (!std::ranges::equal(proxies_, home.changed, {}, &Proxy::id)) {
            proxies_.clear();
            for (const BodyIndex body : home.changed)
                proxies_.push_back({bodies_[body].bounds(), body});
        }
        home.broad_phase->find_pairs(proxies_, pairs_);
    }
    for (const Layer other : all_layers) {
        if (other == layer || group(other).size == 0 || !wanted(layer, other, simulated_too))
            continue;
        for (const BodyIndex body : home.changed) {
            neighbours_.clear();
            query(other, bodies_[body].bounds(), neighbours_);
            for (const BodyIndex neighbour : neighbours_) {
                const bool found_already = other < layer && entries_[neighbour].changed;
                if (!found_already) pairs_.push_back({body, neighbour});
            }
        }
    }
}

std::span<const IdPair> Proximity::find_pairs(bool simulated_too) {
    pairs_.clear();
    for (const Layer layer : all_layers) {
        if (group(layer).changed.empty()) continue;
        drop_leavers(layer);
        search_from(layer, simulated_too);
    }
    return pairs_;
}

void Proximity::forget_changes() {
    for (Group& each : groups_) {
        for (const BodyIndex body : each.changed) entries_[body].changed = false;
        each.changed.clear();
    }
}

}  // namespace thud::detail
