#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <thud/geometry/box_cast.hpp>
#include <thud/geometry/convex.hpp>
#include <thud/geometry/proxy.hpp>

namespace thud {

/// A set of bounding boxes, each under a small id. A result may hold extra, nearby entries, in any
/// order, but never misses or repeats one. Results are appended.
class BroadPhase {
public:
    virtual ~BroadPhase() = default;

    /// Adds each proxy, or moves it if its id is present.
    virtual void place(std::span<const Proxy> proxies) = 0;
    /// The id is present.
    virtual void remove(std::uint32_t id) = 0;
    /// The ids whose boxes meet `region`.
    virtual void query(const Bounds& region, std::vector<std::uint32_t>& found) = 0;
    /// The pairs whose boxes meet and that have a member in `moved`, which lists present proxies
    /// as last placed, each once. By default, one `query` for each.
    virtual void find_pairs(std::span<const Proxy> moved, std::vector<IdPair>& found);
    /// Finds every pair whose boxes meet and returns true, if that is faster than `find_pairs` for
    /// `moved_count` proxies. By default, does nothing.
    virtual bool find_all_pairs(std::size_t /*moved_count*/, std::vector<IdPair>& /*found*/) {
        return false;
    }

    /// Visits at least the ids that the cast reaches. It may visit others, even removed ones. By
    /// default, one `query` for each stretch of the path.
    virtual void cast(BoxCast& cast);

private:
    std::vector<std::uint32_t> neighbours_;
    std::vector<bool> queried_;
};

/// How two convex shapes lie to each other, in the frame of the first.
struct Separation {
    /// In pixels. In overlap, minus the shortest move that parts them.
    float gap = 0;
    /// Of length 1, from the first shape to the second.
    Vec2 normal{};
    /// Between the surfaces; the middle of the span where two faces meet.
    Vec2 point{};
};

/// The native narrow phase's answer as a true distance and a unit normal. `reach` may be any size.
[[nodiscard]] std::optional<Separation> native_separation(const ConvexView& a, const ConvexView& b,
                                                          const Pose& b_in_a, float reach);

/// The detect half of a backend: the engine's broad and narrow phase on exact shapes, with no skin
/// or stand-in. It never sees filters, and all its input is valid.
class Detector {
public:
    virtual ~Detector() = default;

    /// A world keeps several, so that it never searches pairs that it would not report.
    [[nodiscard]] virtual std::unique_ptr<BroadPhase> make_broad_phase() = 0;

    /// Must answer if the gap is at most `reach`, which is from zero to the contact tolerance.
    /// Beyond that it may answer or not.
    [[nodiscard]] virtual std::optional<Separation> collide(const Convex& a, const Convex& b,
                                                            const Pose& b_in_a, float reach) = 0;

    /// False for shapes that only touch. By default, whether `collide` finds them more than
    /// 0.01 px deep, which allows for an engine's rounding.
    [[nodiscard]] virtual bool overlaps(const Convex& a, const Convex& b, const Pose& b_in_a);
};

}  // namespace thud
