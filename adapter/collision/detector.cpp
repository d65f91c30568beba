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

bool Detector::overlaps(const Convex& a, const Convex& b, const Pose& b_in_a) {
    const std::optional<Separation> separation = collide(a, b, b_in_a, 0);
    return separation && separation->gap < -0.01F;
}

}  // namespace thud
