// The defaults of a backend's detect half.

#include <thud/backend/detector.hpp>

namespace thud {
void BroadPhase::find_pairs(std::span<const Proxy> moved, std::vector<IdPair>& found) {
    for (const Proxy& proxy : moved) {
        if (proxy.id >= queried_.size()) queried_.resize(std::size_t{proxy.id} + 1);
        queried_[proxy.id] = true;
        neighbours_.clear();
        query(proxy.bounds, neighbours_);
        for (const std::uint32_t id : neighbours_) {
            if (id >= queried_.size() || !queried_[id]) found.push_back({proxy.id, id});
        }
    }
    for (const Proxy& proxy : moved) queried_[proxy.id] = false;
}

void BroadPhase::cast(BoxCast& cast) {
    // In pixels. A long slanting path has a huge bounding box, most of which it never enters.
    constexpr float stretch_length = 256;
    const int stretches =
        std::clamp(static_cast<int>(max_norm(cast.travel()) / stretch_length), 1, 256);
    const float share = 1 / static_cast<float>(stretches);
    for (int stretch = 0; stretch < stretches; ++stretch) {
        const float from = static_cast<float>(stretch) * share;
        if (from > cast.limit()) return;
        neighbours_.clear();
        query(cast.covered({from, from + share}), neighbours_);
        for (const std::uint32_t id : neighbours_) cast.visit(id);
    }
}

bool Detector::overlaps(const Convex& a, const Convex& b, const Pose& b_in_a) {
    const std::optional<Separation> separation = collide(a, b, b_in_a, 0);
    return separation && separation->gap < -0.01F;
}

}  // namespace thud
