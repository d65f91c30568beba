#pragma once

#include <thud/backend/detector.hpp>
#include <thud/geometry/collide.hpp>
#include <thud/geometry/crowd_index.hpp>

// The detect half of the native backend. It lives here because shared code uses it too, whichever
// backend a world has.
namespace thud::detail {

class NativeBroadPhase final : public BroadPhase {
public:
    void place(std::span<const Proxy> proxies) override { index_.place(proxies); }
    void remove(std::uint32_t id) override { index_.remove(id); }
    void query(const Bounds& region, std::vector<std::uint32_t>& found) override {
        index_.query(region, found);
    }
    void cast(BoxCast& cast) override { index_.cast(cast); }
    bool find_all_pairs(std::size_t moved_count, std::vector<IdPair>& found) override {
        if (!index_.is_many(moved_count)) return false;
        index_.find_all_pairs(found);
        return true;
    }

private:
    CrowdIndex index_;
};

class NativeDetector final : public Detector {
public:
    std::unique_ptr<BroadPhase> make_broad_phase() override {
        return std::make_unique<NativeBroadPhase>();
    }
    std::optional<Separation> collide(const Convex& a, const Convex& b, const Pose& b_in_a,
                                      float reach) override {
        return native_separation(a.view(), b.view(), b_in_a, reach);
    }
    bool overlaps(const Convex& a, const Convex& b, const Pose& b_in_a) override {
        return thud::overlaps(a.view(), b.view(), b_in_a);
    }
};

}  // namespace thud::detail
