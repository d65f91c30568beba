#include "backends/chipmunk/engine.hpp"
#include "backends/chipmunk/parts.hpp"
#include "backends/common/separation.hpp"

namespace thud::chipmunk {
namespace {

/// Chipmunk gives a zero or sideways normal when centres coincide or edges are exactly in line.
/// It asks about the second shape moved by this, which is too fine for a float to cancel.
constexpr cpVect tie_breaker{0x1.3c6efp-18, 0x1.a54ffp-22};
/// Chipmunk answers only for overlap, so the first shape is grown by the reach and this much more.
constexpr cpFloat spare_reach = 0.01;

/// A shape that is in no space, on the stack.
class LooseShape {
public:
    LooseShape(cpBody* body, const Convex& convex, cpFloat growth, cpTransform transform) {
        const auto vertices = vertices_of(convex);
        const cpFloat radius = convex.radius + growth;
        if (convex.count == 1) {
            shape_ = &cpCircleShapeInit(&circle_, body, radius, vertices[0])->shape;
        } else if (convex.count == 2) {
            shape_ = &cpSegmentShapeInit(&segment_, body, vertices[0], vertices[1], radius)->shape;
        } else {
            const int count = static_cast<int>(convex.count);
            shape_ = &cpPolyShapeInitRaw(&polygon_, body, count, vertices.data(), radius)->shape;
        }
        cpShapeUpdate(shape_, transform);
    }
    LooseShape(const LooseShape&) = delete;
    LooseShape& operator=(const LooseShape&) = delete;
    ~LooseShape() { cpShapeDestroy(shape_); }

    [[nodiscard]] const cpShape* get() const { return shape_; }

private:
    cpCircleShape circle_{};
    cpSegmentShape segment_{};
    cpPolyShape polygon_{};
    cpShape* shape_ = nullptr;
};

cpTransform transform_of(const Pose& pose) {
    const cpVect position = cpvadd(to_engine(pose.position), tie_breaker);
    const Rotation turn = pose.rotation;
    return cpTransformNew(turn.cos, turn.sin, -turn.sin, turn.cos, position.x, position.y);
}

class ChipmunkDetector final : public Detector {
public:
    std::unique_ptr<BroadPhase> make_broad_phase() override { return make_tree(); }

    std::optional<Separation> collide(const Convex& a, const Convex& b, const Pose& b_in_a,
                                      float reach) override {
        const LooseShape first{body_.get(), a, reach + spare_reach, cpTransformIdentity};
        const LooseShape second{body_.get(), b, 0, transform_of(b_in_a)};
        // The normal is zero for shapes out of reach.
        const cpVect normal = cpShapesCollide(first.get(), second.get()).normal;
        const std::optional<Vec2> direction = detail::direction_of(from_engine(normal));
        if (!direction) return std::nullopt;
        return detail::separation_along(a, detail::placed(b, b_in_a), *direction);
    }

private:
    /// The tests for segments read their shape's body.
    Owned<cpBody> body_{cpBodyNewStatic()};
};

}  // namespace

std::unique_ptr<Detector> make_detector(const SimulationSettings& /*settings*/) {
    return std::make_unique<ChipmunkDetector>();
}

}  // namespace thud::chipmunk
