#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <thud/body.hpp>
#include <thud/config.hpp>
#include <thud/contact.hpp>
#include <thud/error.hpp>
#include <thud/frame_listener.hpp>

namespace thud {

struct Backend;

namespace detail {
struct WorldState;
}

/// Bodies that move and collide on one backend. Lengths are pixels and times are seconds.
///
/// A function that takes a handle throws `Error` if it is stale, and one that takes a number throws
/// if it is not finite or is beyond `limits`; the world is then as it was. Use a world from one
/// thread at a time. Separate worlds share nothing.
class World {
public:
    /// Most games call `make_world`, which looks the backend up by `config.backend`.
    World(const Config& config, const Backend& backend);
    /// The world that was moved from may only be assigned to or destroyed.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    // Time

    /// Runs the fixed steps that `frame_seconds` more of game time calls for, and returns how many.
    /// Time beyond a quarter of a second is dropped, so that a long frame cannot snowball.
    int advance(double frame_seconds);
    /// Runs exactly one fixed step.
    void step();
    /// Brings contacts and events up to date with the present poses, without moving time on.
    void detect();
    [[nodiscard]] std::uint64_t step_count() const;
    [[nodiscard]] double step_seconds() const;

    // Contacts

    /// The events of the last `advance`, `step` or `detect`: by step, ends first, then by body.
    /// Editing the world while reading them is safe; ends that it causes come with the next call.
    [[nodiscard]] std::span<const ContactEvent> events() const;
    /// One entry for each pair that has begun and not ended, measured now and sorted by body.
    [[nodiscard]] std::vector<BodyContact> contacts() const;
    /// Those that involve `body`.
    [[nodiscard]] std::vector<BodyContact> contacts(BodyId body) const;
    /// How far a solid pair may part and stay in contact: 1 px at 50 pixels to the meter.
    [[nodiscard]] float contact_tolerance() const;

    // Bodies

    BodyId create(const BodyDef& def);
    /// Wakes whatever rested on the body. Returns false, and does nothing, for a stale handle.
    bool destroy(BodyId body);
    /// False for a stale or null handle.
    [[nodiscard]] bool contains(BodyId body) const;
    /// By index.
    [[nodiscard]] std::vector<BodyId> bodies() const;
    [[nodiscard]] std::size_t body_count() const;
    /// The definition that would make the body as it is now.
    [[nodiscard]] BodyDef definition(BodyId body) const;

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
    /// These two throw for a fixed body.
    void set_velocity(BodyId body, Vec2 velocity);
    void set_spin(BodyId body, Angle spin);

    /// Density times area. Points and segments count as half a pixel thick on each side.
    [[nodiscard]] float mass(BodyId body) const;
    /// An impulse is mass times px/s, and acts at once. A force is mass times px/s², and acts
    /// throughout the next `advance` or `step`. `point` is in the world, and is the centre of mass
    /// if left out. All five wake the body, and throw unless it is dynamic.
    void apply_impulse(BodyId body, Vec2 impulse);
    void apply_impulse(BodyId body, Vec2 impulse, Vec2 point);
    void apply_force(BodyId body, Vec2 force);
    void apply_force(BodyId body, Vec2 force, Vec2 point);
    void apply_torque(BodyId body, float torque);

    /// True for a dynamic body that has come to rest and is not being simulated.
    [[nodiscard]] bool asleep(BodyId body) const;
    void wake(BodyId body);

    [[nodiscard]] Motion motion(BodyId body) const;
    [[nodiscard]] Shape shape(BodyId body) const;
    [[nodiscard]] bool enabled(BodyId body) const;
    [[nodiscard]] Filter filter(BodyId body) const;
    [[nodiscard]] UserData user(BodyId body) const;

    /// Each sets the `BodyDef` field of its name. Contacts that still hold give no new events.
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
    void set_enabled(BodyId body, bool enabled);
    void set_filter(BodyId body, Filter filter);
    void set_user(BodyId body, UserData user);

    // Drawing

    /// Where to draw the body: after `advance`, between its last two steps, so that motion is
    /// smooth at any frame rate; after `step`, its pose.
    [[nodiscard]] Pose drawn_pose(BodyId body) const;
    /// The bodies whose drawn pose may have changed in the last `advance` or `step`, each once.
    /// Valid until the next such call.
    [[nodiscard]] std::span<const BodyId> moved() const;
    /// The listener must be removed before it is destroyed, unless the world goes first.
    void add_listener(FrameListener& listener);
    void remove_listener(FrameListener& listener) noexcept;

    // Settings

    /// As given, with `backend` naming the one in use and `gravity` set.
    [[nodiscard]] const Config& config() const;
    [[nodiscard]] const std::string& backend_name() const;
    /// In px/s².
    [[nodiscard]] Vec2 gravity() const;
    /// Wakes every body.
    void set_gravity(Vec2 gravity);

private:
    std::unique_ptr<detail::WorldState> state_;
};

}  // namespace thud
