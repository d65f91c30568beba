#pragma once

#include <optional>

#include <thud/query.hpp>

#include "collision/body_broad_phase.hpp"

namespace thud::detail {

/// The nearest hit of a ray or a moving disc, by direct formulas for discs, boxes and, for a ray,
/// convex polygons. It gives up at any other shape, and wherever a graze, a tie or a start inside
/// needs `ShapeCast`'s care.
class RoundCast final : private BoxCast {
public:
    RoundCast(const BodyTable& bodies, const QueryFilter& filter, Vec2 from, Vec2 travel,
              float radius);

    /// Returns false if it gave up.
    [[nodiscard]] bool run(BodyBroadPhase& broad_phase);
    [[nodiscard]] const std::optional<Hit>& hit() const { return hit_; }

private:
    struct Outcome {
        enum class Kind : std::uint8_t { miss, hit, unclear };
        Kind kind = Kind::miss;
        /// In pixels.
        float distance = 0;
        Vec2 normal{};
    };

    void visit(std::uint32_t body) override;
    /// These take the start and the unit direction in the frame of the shape.
    [[nodiscard]] Outcome against_disc(Vec2 from, Vec2 direction, float radius) const;
    [[nodiscard]] Outcome against_box(Vec2 from, Vec2 direction, Vec2 half_size) const;
    [[nodiscard]] Outcome against_polygon(Vec2 from, Vec2 direction,
                                          const ConvexView& polygon) const;
    [[nodiscard]] Outcome against(const BodyRecord& record) const;

    const BodyTable& bodies_;
    const QueryFilter& filter_;
    const BodyBroadPhase* broad_phase_ = nullptr;
    Layer layer_ = Layer::none;
    Vec2 from_;
    float radius_;
    float length_;
    Vec2 direction_;
    /// In pixels: what comes closer than this to going the other way is unclear.
    float margin_;
    std::optional<Hit> hit_;
};

}  // namespace thud::detail
