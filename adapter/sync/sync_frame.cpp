// A sync's part in each frame: from sprites to bodies, and back.

#include "sync/sync_state.hpp"

#include <array>

#include "support/checks.hpp"
#include "support/prefetch.hpp"

namespace thud::detail {

bool SyncState::simple(const Link& link, const SpriteReading& reading) const {
    return access_.look == nullptr && link.fit != Fit::upright_box &&
           reading.frame == link.seen.frame;
}

bool SyncState::gives_angle() const {
    return access_.set_angle != nullptr || access_.has_parent;
}

void SyncState::before_steps() {
    ++frame_count_;
    steps_before_frame_ = world_->step_count();
    if (!polling_) return;
    SyncBatch bodies = batch();
    if (removals_seen_ != bodies.removal_count()) drop_dead_links();
    const std::span<Link> links = links_.all();
    if (access_.look != nullptr || bodies.is_recorded()) {
        for (Link& link : links) poll(link);
        return;
    }
    // A few at a time, so that their links are still in the cache.
    std::array<SpriteChange, 64> changes;
    for (std::size_t first = 0; first < links.size(); first += changes.size()) {
        const auto count =
            static_cast<std::uint32_t>(std::min(changes.size(), links.size() - first));
        const std::size_t changed =
            access_.find_changes({&links[first], sizeof(Link), count}, changes.data());
        for (const SpriteChange& change : std::span{changes}.first(changed)) {
            const std::size_t slot = first + change.index;
            if (slot + changes.size() < links.size()) {
                prefetch(&links[slot + changes.size()]);
                prefetch(&links[slot + changes.size()].seen_pose);
            }
            Link& link = links[slot];
            if (change.position_only && may_travel(link, change.position) &&
                within(change.position, limits::coordinate) &&
                bodies.follow(link.body, change.position)) {
                link.seen.position = link.seen_pose.position = change.position;
            } else {
                poll(link);
            }
        }
    }
}

bool SyncState::may_travel(const Link& link, Vec2 position) const {
    return std::isinf(teleport_distance_) || !(length_squared(position - link.seen_pose.position) >
                                               teleport_distance_ * teleport_distance_);
}

void SyncState::poll(Link& link) {
    const SpriteReading reading = access_.read(link.sprite);
    if (!simple(link, reading)) {
        poll_in_full(link, reading);
    } else if (reading != link.seen) {
        const bool turned = reading.angle != link.seen.angle;
        const bool sent = move_body(link, reading.position, convert(reading.angle), turned);
        remember(link, reading, {reading.position, world_->destination(link.body).rotation});
        if (sent) batch().set_sprite_driven(link.body);
    }
}

void SyncState::poll_in_full(Link& link, const SpriteReading& reading) {
    // Static, or GCC for ARM64 warns that the value of an empty optional may be read.
    static const SpriteLook plain;
    const SpriteLook before = link.extra ? link.extra->seen_look : plain;
    // Nothing can be written under a collapsed parent, so the body must wait for its sprite.
    const bool waiting = collapsed(before.parent) && world_->motion(link.body) == Motion::dynamic;
    const bool same_look = access_.look == nullptr || access_.look(link.sprite) == before;
    if (same_look && reading == link.seen && !waiting) return;

    const Survey found = survey(link);
    const Affine& parent = found.look.parent;
    const Vec2 position = found.placement.position;
    const bool turned = link.fit != Fit::upright_box && (reading.angle != link.seen.angle ||
                                                         parent.x_axis != before.parent.x_axis ||
                                                         parent.y_axis != before.parent.y_axis);
    if (waiting) {
        world_->set_velocity(link.body, {});
        world_->set_spin(link.body, {});
    }
    if (waiting || (determinant(parent) < 0) != (determinant(before.parent) < 0)) {
        teleport_body(link.body, position, found.placement.angle);
    } else if (turned || position != link.seen_pose.position) {
        // A resize moves the pivot and changes the shape at once. Were the body to travel to the
        // new pivot, its shape would meanwhile reach where the sprite never was.
        const Vec2 shift = reading.frame.anchor_to_pivot - link.seen.frame.anchor_to_pivot;
        if (shift != Vec2{} && world_->motion(link.body) == Motion::kinematic) {
            world_->teleport(link.body, world_->position(link.body) + map_vector(parent, shift));
        }
        move_body(link, position, found.placement.angle, turned);
    } else {
        accept(link, found, link.seen_pose.rotation);
        return;
    }
    accept(link, found, world_->destination(link.body).rotation);
}

void SyncState::teleport(Link& link) {
    const Survey found = survey(link);
    teleport_body(link.body, found.placement.position, found.placement.angle);
    accept(link, found, world_->pose(link.body).rotation);
}

void SyncState::teleport_body(BodyId body, Vec2 position, Angle angle) {
    if (gives_angle()) {
        world_->teleport(body, position, angle);
    } else {
        world_->teleport(body, position);
    }
}

bool SyncState::move_body(const Link& link, Vec2 position, Angle angle, bool turned) {
    const Motion motion = world_->motion(link.body);
    const Vec2 seen = link.seen_pose.position;
    if (motion == Motion::dynamic) {
        // The sprite is drawn up to a step behind its body, and may be rounded to whole pixels.
        // Taking only what the game changed lets it steer x without holding back a fall in y.
        const Vec2 now = world_->position(link.body);
        const Vec2 edited{position.x != seen.x ? position.x : now.x,
                          position.y != seen.y ? position.y : now.y};
        if (turned) {
            world_->teleport(link.body, edited, angle);
        } else {
            world_->teleport(link.body, edited);
        }
        return false;
    }
    if (motion == Motion::fixed || !world_->enabled(link.body) || !may_travel(link, position)) {
        teleport_body(link.body, position, angle);
        return false;
    }
    if (gives_angle()) {
        world_->move_to(link.body, position, angle);
    } else {
        world_->move_to(link.body, position);
    }
    return true;
}

void SyncState::after_steps() {
    const SyncBatch bodies = batch();
    for (const BodyId body : world_->moved()) {
        if (bodies.is_sprite_driven(body)) continue;
        Link* link = bodies.contains(body) ? links_.find(body) : nullptr;
        // A body that is only following its sprite must not drag it back to an in-between pose.
        if (link == nullptr || bodies.destination(body) == link->seen_pose) continue;
        // A handler may have moved the sprite during the steps, as in a respawn.
        if (polling_ && !access_.reads_as(link->sprite, link->seen)) {
            poll(*link);
            if (world_->destination(body) == link->seen_pose) continue;
        }
        write_sprite(*link);
    }
    if (access_.has_parent) hold_children();
    const bool stopped = world_->paused() || world_->time_scale() == 0;
    if (stopped && world_->step_count() == steps_before_frame_) catch_up_while_paused();
}

// Otherwise all that the game did to a kinematic sprite during a pause would be one great shove.
void SyncState::catch_up_while_paused() {
    for (Link& link : links_.all()) {
        if (!world_->contains(link.body)) continue;
        const Pose destination = world_->destination(link.body);
        if (destination == link.seen_pose && destination != world_->pose(link.body)) teleport(link);
    }
}

// A toolkit's setter can run game code that adds, removes or frees sprites, so the link is looked
// up anew after each.
Link* SyncState::place_sprite(const Link& link, const Pose& pose) {
    const BodyId body = link.body;
    const bool turns = access_.set_angle != nullptr && link.fit != Fit::upright_box;
    Vec2 position = pose.position;
    Angle angle;
    if (access_.has_parent) {
        const Affine parent = access_.look(link.sprite).parent;
        if (collapsed(parent)) return nullptr;
        position = map_vector(inverse(parent), position - parent.origin);
        if (turns) angle = angle_under(parent, pose.rotation);
    } else if (turns) {
        angle = angle_of(pose.rotation);
    }

    access_.set_pivot(link.sprite, position);
    Link* written = find(body);
    if (written != nullptr && turns) {
        access_.set_angle(written->sprite, convert(angle));
        written = find(body);
    }
    return written;
}

void SyncState::write_sprite(const Link& link) {
    const Pose drawn = batch().drawn_pose(link.body);
    Link* written = place_sprite(link, drawn);
    if (written == nullptr) return;

    // Reading back keeps the sprite's own rounding from passing for a move by the game.
    const SpriteReading reading = access_.read(written->sprite);
    if (simple(*written, reading)) {
        remember(*written, reading, {reading.position, drawn.rotation});
    } else {
        accept(*written, survey(*written), drawn.rotation);
    }
}

// Returns whether the sprite had to be written.
bool SyncState::hold_against_parent(BodyId body) {
    Link* link = find(body);
    if (link == nullptr || world_->motion(body) != Motion::dynamic) return false;
    const Affine parent = access_.look(link->sprite).parent;
    if (parent == link->extra->seen_look.parent || collapsed(parent)) return false;
    if (!access_.reads_as(link->sprite, link->seen)) return false;
    write_sprite(*link);
    return true;
}

// Writing a parent displaces its children, and a dynamic one must stay with its own body. Sprites
// come in no order, so each pass settles at least one more level of the tree.
void SyncState::hold_children() {
    constexpr int deepest_tree = 64;
    bool unsettled = !world_->moved().empty();
    for (int pass = 0; unsettled && pass < deepest_tree; ++pass) {
        unsettled = false;
        if (polling_) {
            for (std::size_t slot = 0; slot < links_.all().size(); ++slot) {
                unsettled |= hold_against_parent(links_.all()[slot].body);
            }
        } else {
            for (const BodyId body : world_->moved()) unsettled |= hold_against_parent(body);
        }
    }
}

}  // namespace thud::detail
