#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <thud/geometry/convex.hpp>
#include <thud/geometry/dynamics.hpp>
#include <thud/geometry/parallel_for.hpp>

// What passes between a world and whichever engine simulates it. The native engine takes these as
// they are, which is why they live below the adapter.
namespace thud {

/// `BodyId::index`: small, dense, and reused after a body is removed.
using BodyIndex = std::uint32_t;

struct BodyState {
    Pose pose{};
    Velocity velocity{};
    /// Only ever false for a dynamic body at rest, in a world that allows sleep.
    bool awake = true;
};

struct BodyProperties {
    /// For a dynamic body the mass is positive, and zero inertia means that it cannot turn.
    /// All zero for any other body.
    MassProperties mass{};
    /// The product of a pair's two values is its friction.
    float root_friction = 0;
    /// A pair uses the larger value.
    float restitution = 0;
    float gravity_scale = 1;
};

/// How a piece responds to contact, if not as `BodyProperties` says.
struct PieceSurface {
    float root_friction = 0;
    float restitution = 0;
    /// In px/s: the surface runs along the `perpendicular` of its outward normal.
    float speed = 0;
    /// A torque of up to this times the radius times the normal force opposes a pair's relative
    /// spin. A pair uses the larger value, and the larger radius.
    float rolling_resistance = 0;
};

/// A convex part of a solid body, in the body's frame. It always has area or a radius.
struct Piece {
    Convex convex{};
    /// If not zero, the piece's contacts must pass `ContactRules::accepts`, which is given the tag.
    std::uint32_t tag = 0;
    /// Only if the backend declares `surfaces`. The world sets such pieces again after each
    /// `Simulator::set_properties`.
    std::optional<PieceSurface> surface{};
};

/// A contact that an engine is about to solve, in world pixels.
struct ProposedContact {
    BodyIndex a = 0;
    BodyIndex b = 0;
    std::uint32_t tag_a = 0;
    std::uint32_t tag_b = 0;
    /// From `a` to `b`; its length need not be 1.
    Vec2 axis{};
    /// The least gap; negative in overlap.
    float gap = 0;
    /// Equal if the contact has one point.
    std::array<Vec2, 2> points{};
    /// Where each body is at this moment of the step. Read only for one that is not dynamic.
    Pose frame_a{};
    Pose frame_b{};
};

/// The world's say in which contacts are solved. It runs no user code, never throws and never
/// calls the engine, so it is safe inside an engine's callbacks.
class ContactRules {
public:
    virtual ~ContactRules() = default;

    /// Ask before any geometry. The answer holds until either body's pieces are set again.
    [[nodiscard]] virtual bool may_collide(BodyIndex a, BodyIndex b) const = 0;
    /// Ask at every step for a contact that has a tagged piece. One that is refused is neither
    /// solved nor reported as touching.
    [[nodiscard]] virtual bool accepts(const ProposedContact& contact) = 0;
    /// Two bodies for which this is the same and not zero never collide, so a broad phase need not
    /// pair them. The answer holds as that of `may_collide` does.
    [[nodiscard]] virtual std::uint64_t aloof_class(BodyIndex /*body*/) const { return 0; }
    /// Whether a contact of the two that was accepted need not be asked about while they barely
    /// move.
    [[nodiscard]] virtual bool acceptance_lasts(BodyIndex /*a*/, BodyIndex /*b*/) const {
        return false;
    }
};

struct MovedBody {
    BodyIndex body = 0;
    Pose pose{};
};

/// News of two pieces, of which at least one is dynamic. Repeats are harmless.
struct ContactChange {
    BodyIndex a = 0;
    BodyIndex b = 0;
    /// True: they overlap or the solver pushed on them, for the first time or since the last false.
    /// False: they may have parted. It is due by the step after their gap passes the contact
    /// tolerance; the world then measures the pair itself. None is due for pieces that were
    /// removed or replaced.
    bool touching = false;
    /// The rest is set only when `touching`. In world pixels.
    Vec2 point{};
    /// From `a` to `b`; its length need not be 1.
    Vec2 axis{};
    /// Of `b` relative to `a` at the point, before the contact was solved, in px/s.
    Vec2 relative_velocity{};
};

/// What the solver did at one point of a contact, in some part of a step.
struct ContactImpulse {
    struct Side {
        BodyIndex body = 0;
        Rotation rotation{};
        /// From the centre of mass to the point, in world directions.
        Vec2 arm{};
        /// Before the solver acted.
        Velocity velocity{};
    };

    Side a{};
    Side b{};
    /// In world pixels.
    Vec2 point{};
    /// From `a` to `b`; its length need not be 1.
    Vec2 axis{};
    /// On `b`, as a multiple of `axis`. An engine may give a contact's velocities in an entry with
    /// no impulse, and its impulse in a later one with no velocities.
    float impulse = 0;
};

/// More about a `MovedBody`, at the end of the step.
struct MoveNote {
    Velocity velocity{};
    /// Whether its path stayed clear of each body that is not dynamic, and that it may meet.
    bool in_the_open = false;
};

struct StepReport {
    /// Every dynamic body that the step may have moved, once.
    std::vector<MovedBody> moved;
    /// In the order in which they happened to each pair.
    std::vector<ContactChange> changes;
    /// Set by the world, and only if the backend declares `contact_impulses`. It must not change
    /// what the step does.
    bool wants_impulses = false;
    /// In the order in which they happened to each pair.
    std::vector<ContactImpulse> impulses{};
    /// One for each of `moved`, which saves the world asking, or else none.
    std::vector<MoveNote> notes{};
};

/// The thresholds that every engine works to, so that a game plays the same on each.
struct SimulationSettings {
    /// In px/s².
    Vec2 gravity{};
    float step_seconds = 1.0F / 60;
    float pixels_per_meter = 50;
    bool sleep = true;
    int threads = 1;
    /// Empty unless the game supplies the threads.
    ParallelFor parallel_for{};
    /// Behind the two functions of these names, in px/s.
    std::optional<float> given_bounce_speed{};
    std::optional<float> given_hit_speed{};

    /// Free flight follows this many semi-implicit Euler steps in each step.
    static constexpr int flight_substeps = 4;
    /// Bodies that touch fall asleep together, once all have been slow for this long.
    static constexpr float seconds_to_sleep = 0.5F;
    static constexpr float sleep_meters_per_second = 0.01F;

    /// In px/s.
    [[nodiscard]] float sleep_speed() const { return sleep_meters_per_second * pixels_per_meter; }
    /// Slower impacts do not bounce. In px/s.
    [[nodiscard]] float bounce_speed() const {
        // A body that may fall asleep must not still be bouncing.
        return (std::max)(given_bounce_speed.value_or(pixels_per_meter), sleep_speed());
    }
    /// The world has no use for the velocities of a slower `ContactImpulse`. In px/s.
    [[nodiscard]] float hit_speed() const { return given_hit_speed.value_or(pixels_per_meter); }
    /// A solid pair stays in contact up to this gap, in pixels.
    [[nodiscard]] float contact_tolerance() const { return pixels_per_meter / 50; }
};

}  // namespace thud
