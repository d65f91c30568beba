#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <thud/geometry/bounds_index.hpp>
#include <thud/geometry/index_set.hpp>
#include <thud/geometry/pair_graph.hpp>
#include <thud/geometry/pair_map.hpp>

#include "engine/contact_lanes.hpp"
#include "engine/convex_store.hpp"
#include "engine/hinge_lanes.hpp"
#include "engine/impacts.hpp"
#include "engine/joint.hpp"
#include "engine/jointed_overlaps.hpp"
#include "engine/schedule.hpp"
#include "engine/solver_bodies.hpp"
#include "engine/substep_levels.hpp"
#include "engine/turn.hpp"
#include "engine/union_find.hpp"
#include "engine/weld_trees.hpp"
#include "engine/wide_solver.hpp"

namespace thud::native {

/// A contact's impulses in its latest substep, which start the next step off.
struct WarmStart {
    Vec2 axis{};
    float first_lever = 0;
    std::array<float, 2> impulses{};
    float tangent_impulse = 0;
    float rolling_impulse = 0;
    /// How far the load has pressed each point in.
    std::array<float, 2> compressions{};
    std::uint32_t count = 0;
};

/// Two colliders whose padded bounds meet. While either body moves, the contact is either in a lane
/// of the solver or on the watch list. If only one body is dynamic, it is `b`.
struct Contact {
    IdPair colliders{};
    LaneAddress lane{};
    std::uint32_t watch_slot = no_index;
    bool reported = false;
    /// Current only while the contact has no lane.
    WarmStart warm_start{};
};

struct WatchedContact {
    std::uint32_t contact = 0;
    IdPair colliders{};
    /// Neither reported nor holding impulses, so finding it apart again is no news.
    bool apart = false;
};

/// A contact as the narrow phase measured it, in world directions.
struct Measurement {
    struct Point {
        Vec2 arm_a{};
        Vec2 arm_b{};
        float gap = 0;
    };

    Vec2 axis{};
    std::array<Point, 2> points{};
    std::uint32_t count = 0;

    /// The world has a say in whether it is solved.
    bool screened = false;

    [[nodiscard]] const Point& last() const { return points[count - 1]; }
    [[nodiscard]] float min_gap() const { return std::min(points[0].gap, last().gap); }
};

/// Stands for a pair of colliders in some list, with what it takes to sort it quickly.
struct Ranked {
    std::uint64_t body_pair = 0;
    std::uint32_t place = 0;
};

/// A measurement that one thread cannot act on alone.
struct Finding {
    std::uint32_t contact = 0;
    Measurement measurement{};
};

/// A block with contacts that are to be measured again.
struct OutdatedBlock {
    ContactBlock* block = nullptr;
    /// A bit for each.
    unsigned lanes = 0;
    LaneKind kind{};
};

/// What one thread finds in one phase, which leaves the lists empty again.
struct alignas(64) WorkerScratch {
    std::vector<std::uint32_t> ids;
    /// The first thread's list gathers the others', and lasts until the contacts are up to date.
    std::vector<Finding> findings;
    SolverEvents events;
    float max_inverse_mass = 0;
};

/// What the solver works on at one level of substeps.
struct LevelWork {
    struct Kinematic {
        std::uint32_t slot = 0;
        /// At the start of the substep, since other levels need it too.
        Spatial travel{};
    };

    Schedule contacts;
    /// Each is in one of the two that follow.
    std::vector<JointIndex> joints;
    HingeLanes hinges;
    std::vector<JointIndex> single_joints;
    /// Not listed for level zero.
    std::vector<std::uint32_t> dynamic_slots;
    std::vector<Kinematic> kinematic_slots;
};

/// How far the solver has come in the step, in seconds. Bodies keep the poses that they began it
/// with until it ends.
struct StepClock {
    bool running = false;
    float substep_start = 0;
    /// Above zero only during an impact.
    float into_substep = 0;

    [[nodiscard]] float now() const { return substep_start + into_substep; }
};

/// Where a body's centre of mass is, and how it is turned.
struct Placement {
    WorldPoint center{};
    Rotation rotation{};

    [[nodiscard]] Pose pose_of(const Body& body) const {
        return {rounded(center + -rotate(rotation, body.local_center)), rotation};
    }
};

struct ColliderIndex {
    static constexpr std::uint8_t fixed = 0;
    static constexpr std::uint8_t mixed = 1;

    BoundsIndex bounds;
    /// As `ContactRules::aloof_class`.
    std::uint64_t aloof_class = 0;
};

/// Everything the engine holds. Each phase of a step is a set of functions over it.
struct State {
    State() : State({}, 1) {}
    State(SimulationSettings given, int substep_count)
        : settings(std::move(given)),
          substeps(substep_count),
          margin_(settings.contact_tolerance()),
          substep_seconds_(settings.step_seconds / static_cast<float>(substeps)) {}

    /// Only gravity may change.
    SimulationSettings settings;
    int substeps;
    ContactRules* rules = nullptr;
    std::uint64_t step_count = 0;
    StepClock clock;

    std::vector<Body> bodies;
    /// Those that are not fixed.
    IndexSet movable;
    SolverBodies solver_bodies;

    Pool<Collider> colliders;
    ConvexStore convexes;
    Pool<PieceSurface> surfaces;
    /// While it is zero, the solver leaves the first fields of its lanes alone.
    std::uint32_t surface_count = 0;
    std::vector<ColliderBounds> bounds;
    /// Each collider's padded bounds when pairs were last found; empty for one that is newer.
    std::vector<Bounds> searched;
    /// That of fixed colliders, that of most others, and then one for each of a few aloof classes.
    std::vector<ColliderIndex> indexes = std::vector<ColliderIndex>(2);
    /// Colliders whose padded bounds have changed since pairs were last found. May hold repeats
    /// and removed colliders.
    std::vector<std::uint32_t> displaced;

    /// Its nodes are bodies.
    PairGraph<Contact> contacts;
    PairMap contact_of_colliders;
    std::vector<WatchedContact> watched;
    ContactLanes lanes;

    std::vector<Joint> joints;
    /// Those that the present or last step solves.
    std::vector<JointIndex> active_joints;
    /// Those of them that hold an angle.
    std::vector<JointIndex> angle_locks;
    /// Whether a body may have begun to move while one that it is joined to sleeps.
    bool has_woken = true;
    /// How many active joints are in `Scratch::levels`.
    std::size_t planned_joints = 0;
    /// Turned off only to compare the vector paths with the plain ones.
    bool vector_hinges = true;
    bool vector_narrow_phase = true;
    /// Made anew in each step.
    WeldTrees weld_trees;

    /// Whether any body may have a `next_push`.
    bool carries_push = false;

    SubstepLevels levels;
    Impacts impacts;

    /// Storage that one phase reuses from step to step.
    struct Scratch {
        std::vector<Proxy> proxies;
        std::vector<IdPair> pairs;
        std::vector<std::uint32_t> ids;
        std::vector<WorkerScratch> per_worker;
        std::vector<Ranked> ranked;
        JointedOverlaps jointed_overlaps;
        std::vector<Ranked> spare_ranked;
        std::vector<OutdatedBlock> outdated;
        /// Findings whose lanes are to be written: new contacts, then those that changed lane.
        std::vector<std::uint32_t> unwritten;
        /// What the threads have found in one of the solver's passes.
        std::vector<std::uint32_t> found;
        std::array<LevelWork, level_count> levels;
        /// Marks by slot, which are all zero between uses.
        std::vector<std::uint8_t> replanned;
        std::vector<std::uint8_t> listed;
        UnionFind islands;
        std::vector<std::uint8_t> restless;
        std::vector<float> swing_of_slot;
        std::vector<std::uint32_t> hinge_colors;
        std::vector<IdPair> sleepers;
    } scratch;

    [[nodiscard]] const Body& body_or_ground(BodyIndex index) const {
        static constexpr Body ground{};
        return index == ground_body ? ground : bodies[index];
    }

    /// Shapes this close get a contact even if they are not closing.
    [[nodiscard]] float contact_margin() const { return margin_; }

    [[nodiscard]] float substep_seconds() const { return substep_seconds_; }

    [[nodiscard]] float seconds_left() const { return settings.step_seconds - clock.now(); }

    [[nodiscard]] Spatial travel_so_far(const Body& body) const {
        if (!clock.running) return {};
        return solver_bodies.travel[body.slot] +
               solver_bodies.velocity[body.slot] * clock.into_substep;
    }

    /// At the clock's moment.
    [[nodiscard]] Placement placement_of(const Body& body) const {
        if (!clock.running || !body.moving()) return {body.center, body.rotation};
        const Spatial travel = travel_so_far(body);
        return {body.center + travel.linear, turned(body.rotation, travel.angular)};
    }

    [[nodiscard]] std::uint8_t level_of(const Joint& joint) const {
        const Body& b = bodies[joint.spec.b];
        return b.dynamic() ? b.level : bodies[joint.spec.a].level;
    }

    /// The move that the rest of the step would give the body if it met nothing new.
    [[nodiscard]] Spatial free_travel(const Body& body) const {
        if (!body.moving()) return {};
        const float seconds = seconds_left();
        const Spatial& velocity = solver_bodies.velocity[body.slot];
        // Were gravity added here, a sliding box would be expected to sink and hit the next tile.
        if (body.supported || clock.running)
            return {velocity.linear * seconds, velocity.angular * seconds};
        return {(velocity.linear + acceleration_of(body) * seconds) * seconds,
                (velocity.angular + body.angular_acceleration * seconds) * seconds};
    }

    [[nodiscard]] Vec2 acceleration_of(const Body& body) const {
        return settings.gravity * body.gravity_scale + body.acceleration;
    }

private:
    // Kept, since loops over bodies would otherwise divide again for each.
    float margin_;
    float substep_seconds_;
};

}  // namespace thud::native
