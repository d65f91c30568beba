#include <thud/geometry/bounds_index.hpp>

namespace thud {
namespace {

// Putting a box into a grid costs about as much as this many box tests.
constexpr std::size_t build_cost = 8;

}  // namespace

void BoundsIndex::note_change(std::uint32_t id) {
    recent_is_current_ = false;
    recent_debt_ = 0;
    if (abandoned_ || marks_[id].changed) return;
    marks_[id].changed = true;
    changed_.push_back(id);
    abandoned_ = is_many(changed_.size());
}

void BoundsIndex::place(const Proxy& proxy) {
    if (proxy.id >= slots_.size()) {
        slots_.resize(std::size_t{proxy.id} + 1, no_index);
        marks_.resize(slots_.size());
    }
    std::uint32_t& slot = slots_[proxy.id];
    if (slot == no_index) {
        slot = static_cast<std::uint32_t>(proxies_.size());
        proxies_.push_back(proxy);
    } else {
        proxies_[slot] = proxy;
    }
    note_change(proxy.id);
}

void BoundsIndex::remove(std::uint32_t id) {
    const std::uint32_t slot = slots_[id];
    proxies_[slot] = proxies_.back();
    slots_[proxies_[slot].id] = slot;
    proxies_.pop_back();
    slots_[id] = no_index;
    note_change(id);
}

void BoundsIndex::settle() {
    for (const std::uint32_t id : changed_) marks_[id].changed = false;
    changed_.clear();
    abandoned_ = false;
    settled_.build(proxies_);
    settled_debt_ = 0;
    recent_is_current_ = false;
}

void BoundsIndex::prepare_to_search() {
    if (abandoned_) settle();
    if (changed_.empty() || recent_is_current_) return;
    settled_debt_ += changed_.size();
    recent_debt_ += changed_.size();
    const bool recent_is_due = recent_debt_ > build_cost * changed_.size();
    if (recent_is_due) settled_debt_ += build_cost * changed_.size();

    if (settled_debt_ > build_cost * proxies_.size()) {
        settle();
    } else if (recent_is_due) {
        recent_proxies_.clear();
        for (const std::uint32_t id : changed_) {
            const std::uint32_t slot = slots_[id];
            if (slot != no_index) recent_proxies_.push_back(proxies_[slot]);
        }
        recent_.build(recent_proxies_);
        recent_is_current_ = true;
    }
}

void BoundsIndex::query(const Bounds& region, std::vector<std::uint32_t>& found) {
    prepare_to_search();
    const auto first = static_cast<std::ptrdiff_t>(found.size());
    settled_.query(region, found);
    if (changed_.empty()) return;

    const auto outdated = [&](std::uint32_t id) { return marks_[id].changed; };
    found.erase(std::remove_if(found.begin() + first, found.end(), outdated), found.end());
    if (recent_is_current_) {
        recent_.query(region, found);
        return;
    }
    for (const std::uint32_t id : changed_) {
        const std::uint32_t slot = slots_[id];
        if (slot != no_index && meet(proxies_[slot].bounds, region)) found.push_back(id);
    }
}

void BoundsIndex::cast(BoxCast& cast) {
    prepare_to_search();
    settled_.cast(cast);
    if (changed_.empty()) return;
    if (recent_is_current_) return recent_.cast(cast);
    for (const std::uint32_t id : changed_) {
        const Proxy* proxy = find(id);
        if (proxy != nullptr && cast.reaches(proxy->bounds)) cast.visit(id);
    }
}

void BoundsIndex::find_all_pairs(std::vector<IdPair>& found) {
    if (abandoned_ || !changed_.empty()) settle();
    settled_.find_pairs(found);
}

void BoundsIndex::find_pairs(std::span<const Proxy> moved, std::vector<IdPair>& found) {
    if (moved.empty()) return;
    if (is_many(moved.size())) return find_all_pairs(found);
    for (const Proxy& proxy : moved) {
        marks_[proxy.id].searched = true;
        neighbours_.clear();
        query(proxy.bounds, neighbours_);
        for (const std::uint32_t id : neighbours_) {
            if (!marks_[id].searched) found.push_back({proxy.id, id});
        }
    }
    for (const Proxy& proxy : moved) marks_[proxy.id].searched = false;
}

}  // namespace thud
