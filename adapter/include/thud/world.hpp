#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <thud/body.hpp>
#include <thud/config.hpp>
#include <thud/contact.hpp>
#include <thud/drag.hpp>
#include <thud/error.hpp>
#include <thud/frame_listener.hpp>
#include <thud/hit.hpp>
#include <thud/joint.hpp>
#include <thud/query.hpp>
#include <thud/snapshot.hpp>

namespace thud {

struct Backend;

class Tile;
class TileGrid;

namespace detail {
struct WorldAccess;
struct WorldState;
}  // namespace detail

/// Names a handler, for `World::remove_handler`.
using HandlerId = Handle<struct HandlerTag>;
/// The event lasts only for the call.
using ContactHandler = std::function<void(const ContactEvent&)>;
/// Looks a backend up by name, or throws `Error`.
using BackendFinder = std::function<Backend(std::string_view)>;

/// Bodies that move and collide on one backend. Lengths are pixels and times are seconds.
///
/// A function that takes a handle throws `Error` if it is stale, and one that takes a number throws
/// if it is not finite or is beyond `limits`; the world is then as it was. Use a world from one
/// thread at a time. Separate worlds share nothing.
class World {
public:
    /// Most games call `make_world`, which looks the backend up by `config.backend`.
    /// `finder` is for `find_backend`. Keeps a copy of each. Throws `Error` for a bad config.
    World(const Config& config, const Backend& backend, BackendFinder finder = {});
    /// The world that was moved from may only be assigned to or destroyed.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    // Time

    /// Runs the fixed steps that `frame_seconds` more of game time calls for, and returns how many.
    /// Time beyond a quarter of a second is dropped, so that a long frame cannot snowball. Throws
    /// `Error` if `frame_seconds` is negative. This, `step` and `detect` throw if a handler calls
    /// them.
    int advance(double frame_seconds);
    /// Runs exactly one fixed step, and has bodies drawn where it leaves them.
    void step();
    /// Brings contacts and events up to date with the present poses, without moving time on.
    void detect();
    /// How many steps have run.
    [[nodiscard]] std::uint64_t step_count() const;
    /// The length of each.
    [[nodiscard]] double step_seconds() const;
    /// How fast game time runs in `advance`, from 0 to 100. Steps keep their length, so slow motion
    /// gives the same results, and is drawn smoothly.
    void set_time_scale(double scale);
    [[nodiscard]] double time_scale() const;
    /// While paused `advance` runs no steps. `step` still runs one.
    void set_paused(bool paused);
    [[nodiscard]] bool paused() const;

    // Contacts

    /// The events of the last `advance`, `step` or `detect`: by step, ends first, then by body.
    /// Editing the world while reading them is safe; ends that it causes come with the next call.
    /// The list is valid until that call, or a `restore`.
    [[nodiscard]] std::span<const ContactEvent> events() const;
    /// One entry for each pair that has begun and not ended, measured now and sorted by body.
    [[nodiscard]] std::vector<BodyContact> contacts() const;
    /// Those that involve `body`.
    [[nodiscard]] std::vector<BodyContact> contacts(BodyId body) const;
    /// How far a solid pair may part and stay in contact: 1 px at 50 pixels to the meter.
    [[nodiscard]] float contact_tolerance() const;
    /// Whether the two overlap where they stand now, and their filters let them meet.
    [[nodiscard]] bool overlaps(BodyId a, BodyId b) const;
    /// Has two bodies pass through each other unreported, or no longer, whatever their filters say.
    /// Throws if asked to ignore one body and itself.
    void set_ignored(BodyId a, BodyId b, bool ignored = true);
    [[nodiscard]] bool ignored(BodyId a, BodyId b) const;

    // Hits and loads. The first two throw unless `Config::measure_contacts` is set.

    /// Those of the last `advance` or `step`, by step and then by body. Valid until the next such
    /// call, or a `restore`.
    [[nodiscard]] std::span<const ContactHit> hits() const;
    /// The mean normal force between the two in the last step in which they were awake, in mass
    /// times px/s². Zero unless they are in contact.
    [[nodiscard]] float contact_force(BodyId a, BodyId b) const;
    /// Every point at which the body touches a solid, measured now and sorted by the other body.
    [[nodiscard]] std::vector<ContactPoint> contact_points(BodyId body) const;
    /// The bodies that broke, and were disabled, in the last `advance` or `step`. Valid as `hits`.
    [[nodiscard]] std::span<const BodyBreak> broken_bodies() const;

    // Parts. Those that take a part's name throw if the body has no such part.

    /// Throws if the name is taken.
    void add_part(BodyId body, const BodyPart& part);
    void remove_part(BodyId body, std::string_view name);
    void set_part_enabled(BodyId body, std::string_view name, bool enabled);
    /// Replaces them all, and refuses what `create` would.
    void set_parts(BodyId body, const std::vector<BodyPart>& parts);
    /// Valid, and in the same order, as `events`.
    [[nodiscard]] std::span<const PartEvent> part_events() const;
    /// The solids that the part touched after the last step or `detect`, by body.
    [[nodiscard]] std::vector<PartOfBody> part_contacts(BodyId body, std::string_view name) const;
    /// The name of the solid part nearest to `point`, such as that of a ray's hit. Empty for the
    /// body's own shape.
    [[nodiscard]] std::string part_at(BodyId body, Vec2 point) const;
    /// As `bodies_overlapping`, but it tests and filters each part, sensors included.
    [[nodiscard]] std::vector<PartOfBody> parts_overlapping(const Shape& shape,
                                                            const Pose& pose = {},
                                                            const QueryFilter& filter = {}) const;

    // Handlers. They run between steps, in the order in which they were added, and may do anything
    // but step the world. If one throws, the rest still run, and the call that was stepping
    // finishes and then throws the first exception. The world keeps a handler until it is removed,
    // so what it refers to must last as long. Adding an empty function throws.

    /// Calls `handler` for each event of every step. The events are still listed in `events`.
    HandlerId on_contact(ContactHandler handler);
    /// Only for the begins, or the ends, between a body whose category shares a bit with
    /// `categories_a` and one whose does with `categories_b`. The event's `a` is the former.
    HandlerId on_begin(std::uint32_t categories_a, std::uint32_t categories_b,
                       ContactHandler handler);
    HandlerId on_end(std::uint32_t categories_a, std::uint32_t categories_b,
                     ContactHandler handler);
    /// Calls `handler` before each fixed step: the place for game logic that must not depend on
    /// the frame rate. A force or a `move_to` given there is for that step alone.
    HandlerId on_step(std::function<void()> handler);
    /// These two run after a step's contact handlers. The first throws as `hits` does.
    HandlerId on_hit(std::function<void(const ContactHit&)> handler);
    HandlerId on_part_event(std::function<void(const PartEvent&)> handler);
    /// Returns false for a stale handle.
    bool remove_handler(HandlerId handler);

    // Queries. They see bodies where they are now, and give the same answers on every backend.
    // Lists of bodies are by index. What only touches a body does not find it.

    /// Those whose shapes hold `point`.
    [[nodiscard]] std::vector<BodyId> bodies_at(Vec2 point, const QueryFilter& filter = {}) const;
    /// Those whose shapes overlap `region`.
    [[nodiscard]] std::vector<BodyId> bodies_in(const Bounds& region,
                                                const QueryFilter& filter = {}) const;
    /// Those whose shapes overlap `shape` placed at `pose`.
    [[nodiscard]] std::vector<BodyId> bodies_overlapping(const Shape& shape, const Pose& pose = {},
                                                         const QueryFilter& filter = {}) const;
    /// The nearest hit. A ray of no length hits only a body that it starts inside.
    [[nodiscard]] std::optional<Hit> cast_ray(Vec2 from, Vec2 to,
                                              const QueryFilter& filter = {}) const;
    /// One hit for each body on the way, nearest first.
    [[nodiscard]] std::vector<Hit> cast_ray_all(Vec2 from, Vec2 to,
                                                const QueryFilter& filter = {}) const;
    /// The first body that `shape` meets as it moves from `start` by `travel`, without turning.
    [[nodiscard]] std::optional<Hit> cast_shape(const Shape& shape, const Pose& start, Vec2 travel,
                                                const QueryFilter& filter = {}) const;
    /// `cast_ray` for each, or `cast_shape` with the shape upright. Both throw, having written
    /// nothing, for a bad ray or if `hits` is of another length.
    void cast_rays(std::span<const Ray> rays, std::span<std::optional<Hit>> hits,
                   const QueryFilter& filter = {}) const;
    void cast_shapes(const Shape& shape, std::span<const Ray> paths,
                     std::span<std::optional<Hit>> hits, const QueryFilter& filter = {}) const;

    // Bodies

    /// The body lasts until it is destroyed or the world goes. Throws for a bad definition, in a
    /// full world, and if the backend cannot start for the first dynamic body.
    BodyId create(const BodyDef& def);
    /// Wakes whatever rested on the body. Returns false, and does nothing, for a stale handle.
    bool destroy(BodyId body);
    /// False for a stale or null handle.
    [[nodiscard]] bool contains(BodyId body) const;
    /// By index.
    [[nodiscard]] std::vector<BodyId> bodies() const;
    [[nodiscard]] std::size_t body_count() const;
    /// The definition that would make the body as it is now: the way to read any field that has no
    /// function of its own, such as `friction`.
    [[nodiscard]] BodyDef definition(BodyId body) const;

    /// Of the shape's origin, after the last step or edit. To draw the body, use `drawn_pose`.
    [[nodiscard]] Pose pose(BodyId body) const;
    [[nodiscard]] Vec2 position(BodyId body) const;
    /// From -180° to 180°.
    [[nodiscard]] Angle angle(BodyId body) const;
    /// Tight and upright.
    [[nodiscard]] Bounds bounds(BodyId body) const;
    /// Puts any body somewhere at once, keeping its velocity. It meets nothing on the way.
    void teleport(BodyId body, Vec2 position);
    void teleport(BodyId body, Vec2 position, Angle angle);
    /// Has a kinematic body travel there over the steps of the next `advance` or `step`, pushing
    /// and carrying dynamic bodies. It then stands still. Throws for any other body.
    void move_to(BodyId body, Vec2 position);
    void move_to(BodyId body, Vec2 position, Angle angle);
    /// Where `move_to` is taking the body, or its pose if it is not on its way anywhere.
    [[nodiscard]] Pose destination(BodyId body) const;

    /// Of the centre of mass, in px/s.
    [[nodiscard]] Vec2 velocity(BodyId body) const;
    /// The turn in one second.
    [[nodiscard]] Angle spin(BodyId body) const;
    /// These two wake the body, and throw for a fixed one. A kinematic body keeps going at it.
    void set_velocity(BodyId body, Vec2 velocity);
    void set_spin(BodyId body, Angle spin);

    /// Density times area. Points and segments count as half a pixel thick on each side.
    [[nodiscard]] float mass(BodyId body) const;
    /// In the world.
    [[nodiscard]] Vec2 center_of_mass(BodyId body) const;
    /// About the centre of mass, in mass times square pixels. Zero if its rotation is fixed.
    [[nodiscard]] float inertia(BodyId body) const;
    /// Of the point of the body that is at `point` in the world.
    [[nodiscard]] Vec2 velocity_at(BodyId body, Vec2 point) const;
    /// An impulse is mass times px/s, and acts at once. A force is mass times px/s², and acts
    /// throughout the next `advance` or `step`, as does a torque, which is force times pixels.
    /// `point` is in the world, and is the centre of mass if left out. All five wake the body, and
    /// throw unless it is dynamic.
    void apply_impulse(BodyId body, Vec2 impulse);
    void apply_impulse(BodyId body, Vec2 impulse, Vec2 point);
    void apply_force(BodyId body, Vec2 force);
    void apply_force(BodyId body, Vec2 force, Vec2 point);
    void apply_torque(BodyId body, float torque);
    /// In inertia times radians a second. It acts at once, and wakes and throws as those do.
    void apply_angular_impulse(BodyId body, float impulse);
    /// As `apply_force`, but it neither wakes the body nor keeps it awake.
    void apply_force_if_awake(BodyId body, Vec2 force);
    /// Gives each solid dynamic body in reach its impulse at once, and returns them by index.
    std::vector<ExplosionHit> explode(const ExplosionDef& def);

    /// True for a dynamic body that has come to rest and is not being simulated.
    [[nodiscard]] bool asleep(BodyId body) const;
    /// Has a sleeping body simulated again. Edits and collisions do so by themselves.
    void wake(BodyId body);

    /// Each gives the `BodyDef` field of its name.
    [[nodiscard]] Motion motion(BodyId body) const;
    [[nodiscard]] Shape shape(BodyId body) const;
    [[nodiscard]] bool enabled(BodyId body) const;
    [[nodiscard]] Filter filter(BodyId body) const;
    [[nodiscard]] UserData user(BodyId body) const;

    /// Its shape together with its solid parts, as `thud::whole_shape` gives it.
    [[nodiscard]] Shape whole_shape(BodyId body) const;

    /// Each sets the `BodyDef` field of its name, and refuses what `create` would. Contacts that
    /// still hold give no new events. `seamless` is set for good when a body is made.
    void set_motion(BodyId body, Motion motion);
    void set_shape(BodyId body, const Shape& shape);
    void set_density(BodyId body, float density);
    void set_friction(BodyId body, float friction);
    void set_restitution(BodyId body, float restitution);
    void set_linear_damping(BodyId body, float damping);
    void set_angular_damping(BodyId body, float damping);
    void set_gravity_scale(BodyId body, float scale);
    void set_fixed_rotation(BodyId body, bool fixed);
    void set_sensor(BodyId body, bool sensor);
    void set_one_way(BodyId body, bool one_way);
    void set_enabled(BodyId body, bool enabled);
    void set_filter(BodyId body, Filter filter);
    void set_user(BodyId body, UserData user);
    void set_surface_speed(BodyId body, float speed);
    void set_rolling_resistance(BodyId body, float resistance);
    void set_bumper_speed(BodyId body, float speed);
    void set_break_impulse(BodyId body, float impulse);
    void set_mass(BodyId body, std::optional<float> mass);
    void set_center_of_mass(BodyId body, OptionalVec2 center);
    void set_inertia(BodyId body, std::optional<float> inertia);
    void set_can_sleep(BodyId body, bool can_sleep);
    void set_field(BodyId body, const std::optional<ForceField>& field);

    /// Lets a dynamic body fall through the one-way bodies that it stands on now. Throws for any
    /// other body; for a mover, see `MoveOptions::drop_through`.
    void drop_through(BodyId body);

    // Tile grids, from <thud/tile_grid.hpp>. Both throw unless the body's shape was made from one.

    /// The grid as it is now. Valid until the body's shape or a tile changes, the body is
    /// destroyed, or a `restore`.
    [[nodiscard]] const TileGrid& tiles(BodyId body) const;
    /// Changes one cell, for this body alone, and wakes what is near it. Throws for a cell outside
    /// the grid.
    void set_tile(BodyId body, Cell cell, const Tile& tile);

    // Dragging. The pointer is a point in the world.

    /// Holds a dynamic or kinematic body by the point of it that is at `pointer`. While held it
    /// keeps its angle and ignores gravity. Throws for a fixed or disabled body.
    void grab(BodyId body, Vec2 pointer, DragMode mode = DragMode::push);
    /// Moves the pointer. The body follows in the next steps as far as it can, sliding along what
    /// stops it. Throws unless the body is held.
    void drag(BodyId body, Vec2 pointer);
    /// Does nothing if the body is not held, or the handle is stale. Destroying or disabling a
    /// body lets go of it too.
    void release(BodyId body, Release release = Release::thrown);
    [[nodiscard]] bool held(BodyId body) const;

    // Joints. Destroying a body destroys its joints.

    /// Throws for a bad definition, a stale body or base, or a body that is its own base.
    JointId create_joint(const JointDef& def);
    /// Returns false, and does nothing, for a stale handle.
    bool destroy_joint(JointId joint);
    /// False for a stale or null handle.
    [[nodiscard]] bool contains_joint(JointId joint) const;
    /// By index.
    [[nodiscard]] std::vector<JointId> joints() const;
    /// Those in which it is the body or the base, by index.
    [[nodiscard]] std::vector<JointId> joints_of(BodyId body) const;
    /// As it was given, but with the motor, anchors, axis and angle that it has now.
    [[nodiscard]] JointDef joint_definition(JointId joint) const;
    [[nodiscard]] JointState joint_state(JointId joint) const;
    /// Throws for a kind of joint that has no motor.
    void set_motor(JointId joint, const Motor& motor);
    /// Each sets the `JointDef` fields of its name, wakes the bodies, and refuses what
    /// `create_joint` would.
    void set_length(JointId joint, float length);
    void set_angle_limits(JointId joint, Optional<AngleLimits, Angle, Angle> limits);
    void set_travel_limits(JointId joint, Optional<TravelLimits, float, float> limits);
    /// It also gives a hinge, slider or rail its spring, or at a frequency of zero takes that away.
    void set_spring(JointId joint, float frequency, float damping_ratio);
    /// Unset, it never breaks.
    void set_break_force(JointId joint, std::optional<float> force);
    void set_break_torque(JointId joint, std::optional<float> torque);
    /// Has a target joint draw its anchor to `point` in the world, and the body to `angle`. The
    /// target then moves with the base.
    void set_target(JointId joint, Vec2 point, Angle angle);
    /// The joints that broke, and were destroyed, in the last `advance` or `step`. Valid until
    /// the next such call, or a `restore`.
    [[nodiscard]] std::span<const JointBreak> broken_joints() const;

    // Drawing

    /// Where to draw the body: after `advance`, between its last two steps, so that motion is
    /// smooth at any frame rate; after `step`, its pose.
    [[nodiscard]] Pose drawn_pose(BodyId body) const;
    /// The bodies whose drawn pose may have changed in the last `advance` or `step`, each once.
    /// Valid until the next such call, or a `restore`.
    [[nodiscard]] std::span<const BodyId> moved() const;
    /// The listener must be removed before it is destroyed, unless the world goes first.
    void add_listener(FrameListener& listener);
    void remove_listener(FrameListener& listener) noexcept;

    // Switching and rewinding

    /// Carries on with another backend. Handles, velocities, joints, sleep and contacts stay, and
    /// no events arise. A handler may call it. If it throws, the old backend keeps running.
    void switch_backend(const Backend& backend);
    /// The same by name, which is looked up as in `find_backend`.
    void switch_backend(std::string_view name);
    /// One of the backends in the registry that `make_world` was given. Throws `Error` for any
    /// other name.
    [[nodiscard]] Backend find_backend(std::string_view name) const;

    /// Everything but the handlers and listeners. Taking one changes nothing.
    [[nodiscard]] Snapshot snapshot() const;
    /// Makes the world what the snapshot's was, with the same handles and no events. It keeps its
    /// own backend, threads, handlers and listeners. Throws `Error` from within a step; if it
    /// throws one, the world is as it was.
    void restore(const Snapshot& snapshot);
    /// Of the step count and of every body, joint and contact: equal for two worlds that stand
    /// alike to the last bit. User data is left out.
    [[nodiscard]] std::uint64_t state_hash() const;

    // Settings

    /// As given, with `backend` naming the one in use and `gravity` set. These two references
    /// are valid until a `restore`, or until the world goes.
    [[nodiscard]] const Config& config() const;
    [[nodiscard]] const std::string& backend_name() const;
    /// In px/s².
    [[nodiscard]] Vec2 gravity() const;
    /// In px/s². Wakes every body.
    void set_gravity(Vec2 gravity);

private:
    friend struct detail::WorldAccess;

    std::unique_ptr<detail::WorldState> state_;
};

}  // namespace thud
