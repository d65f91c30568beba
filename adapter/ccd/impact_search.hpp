#pragma once

#include <limits>
#include <optional>
#include <span>
#include <vector>

#include <thud/geometry/bounds_index.hpp>

#include "ccd/clearances.hpp"
#include "model/body_list.hpp"

namespace thud::detail {

/// What a body is swept against. Each takes in those before it. `core` is for an engine that keeps
/// bodies out of walls by itself: only the middle of the body is swept against them.
enum class SweepScope : std::uint8_t { core, walls, kinematic, dynamic };

/// A dynamic solid body whose step is being looked at again.
struct SweptBody {
    BodyIndex body = 0;
    SweepScope scope = SweepScope::walls;
    Extent extent{};
    BodyPath path{};
    /// What follows `path`, if that ends before the step does.
    std::optional<BodyPath> next_path{};
    /// How often its path has been changed, in all and by an impact.
    int changes = 0;
    int impacts = 0;
    /// Zero, or the normal out of the last thing that it met and that gave no way.
    Vec2 backing{};
    /// What it last met, and how fast the two were then made to part.
    BodyIndex last_met = no_index;
    float last_parting = 0;
};

struct MissedImpact {
    BodyIndex obstacle = 0;
    TimeOfImpact hit{};
    /// How fast the two are to part afterwards, at least, in pixels a step.
    float parting = 0;
};

/// Finds where the paths that a step has left go through something.
///
/// A path may end a little way inside an obstacle, for the engine to deal with in the next step.
/// Only one that goes deeper than is safe has an impact, and that is where it first touched.
class ImpactSearch {
public:
    /// A body that has had this many impacts in a step is being crushed. From then on only walls
    /// stop it, so that whatever gives, it is not a wall.
    static constexpr int max_crowded_impacts = 24;

    ImpactSearch(const CcdParts& parts, Clearances& clearances)
        : parts_(parts),
          caster_(parts.bodies, parts.rules, parts.broad_phase),
          clearances_(clearances) {}

    /// The farthest that a kinematic body, and a dynamic one that is not fast, moved in the step.
    void set_reaches(float kinematic, float slow) {
        kinematic_reach_ = kinematic;
        slow_reach_ = slow;
    }

    /// Adds the body, with the path in its record, or widens its scope. Valid until the next call.
    SweptBody& enter(BodyIndex body, SweepScope scope);
    /// Call after changing the path of a body whose scope is `dynamic`.
    void note_path(const SweptBody& swept);
    [[nodiscard]] BodyList<SweptBody>& bodies() { return swept_; }
    /// Of any body.
    [[nodiscard]] BodyPath path_of(BodyIndex body);
    void clear();

    [[nodiscard]] std::optional<MissedImpact> first_impact(const SweptBody& swept);

private:
    /// An obstacle, and how the swept body stands to it at the first moment known of both.
    struct Pairing {
        BodyIndex obstacle = 0;
        BodyPath path{};
        float from = 0;
        float until = 1;
        float depth = 0;
        /// Whether the centre of its core is inside the obstacle, where it has no side to keep to.
        bool buried = false;
        bool one_way = false;
    };

    /// The depths at which a path has gone too far, and at which it counts as touching.
    struct Depths {
        float unsafe = 0;
        float touching = 0;
        /// It has also gone too far if it ends this deep.
        float at_end = std::numeric_limits<float>::max();
    };

    [[nodiscard]] std::optional<Pairing> pairing(const SweptBody& swept, BodyIndex obstacle);
    [[nodiscard]] std::optional<MissedImpact> sweep(const SweptBody& swept, const Pairing& with,
                                                    float depth, bool guard_core);
    [[nodiscard]] std::optional<MissedImpact> sweep_core(const SweptBody& swept,
                                                         const Pairing& with, float until);
    [[nodiscard]] bool ends_deeper(const SweptBody& swept, const Pairing& with, float depth);
    [[nodiscard]] std::optional<MissedImpact> first_among(const SweptBody& swept,
                                                          std::span<const Pairing> pairings,
                                                          Depths depths, bool guard_core);
    [[nodiscard]] std::optional<MissedImpact> against_walls(const SweptBody& swept);
    [[nodiscard]] std::optional<MissedImpact> against_moving(const SweptBody& swept,
                                                             BodyIndex obstacle);
    void gather_dynamic(const SweptBody& swept, const Bounds& region);

    CcdParts parts_;
    BodyCaster caster_;
    Clearances& clearances_;
    TurningSweeper sweeper_;
    float kinematic_reach_ = 0;
    float slow_reach_ = 0;
    BodyList<SweptBody> swept_;
    /// What the paths of those cover whose scope is `dynamic`. The broad phase has only their ends.
    BoundsIndex paths_;
    std::vector<Pairing> walls_;
    std::vector<BodyIndex> moving_;
    std::vector<BodyIndex> crossing_;
};

}  // namespace thud::detail
