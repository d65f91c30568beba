// Bringing sprites to bodies that a restore has replaced.

#include <algorithm>
#include <utility>

#include "sync/sync_state.hpp"

namespace thud::detail {
namespace {

// A sprite drives a kinematic body, and follows a dynamic one.
Pose pose_for_sprite(const World& world, BodyId body) {
    return world.motion(body) == Motion::dynamic ? world.drawn_pose(body) : world.destination(body);
}

}  // namespace

// Before a restore too: it may bring back a body whose sprite the game has freed.
void SyncState::drop_dead_links() noexcept {
    const SyncBatch bodies = batch();
    removals_seen_ = bodies.removal_count();
    for (std::size_t slot = links_.all().size(); slot-- > 0;) {
        if (!bodies.contains(links_.all()[slot].body)) links_.erase(links_.all()[slot]);
    }
}

void SyncState::after_restore() {
    ++era_;
    drop_dead_links();
    std::vector<BodyId> bodies;
    for (const Link& link : links_.all()) {
        // Scenery that the restore left alone is most of a level.
        const bool stands = !batch().is_listed_as_moved(link.body) && access_.look == nullptr &&
                            access_.reads_as(link.sprite, link.seen);
        if (!stands) bodies.push_back(link.body);
    }
    for (const BodyId body : bodies) send_to_body(body);

    // Moving a parent displaces its children, so each pass settles one more level of the tree.
    constexpr int deepest_tree = 64;
    bool unsettled = access_.has_parent;
    for (int pass = 0; unsettled && pass < deepest_tree; ++pass) {
        unsettled = false;
        for (const BodyId body : bodies) {
            const Link* link = find(body);
            if (link == nullptr) continue;
            if (access_.look(link->sprite).parent == link->extra->seen_look.parent) continue;
            send_to_body(body);
            unsettled = true;
        }
    }
}

// It edits the world only for a sprite that was just resized and does not fit, so that a game
// may put its sprites back as they were without disturbing a replay.
void SyncState::send_to_body(BodyId body) {
    const Pose pose = world_->contains(body) ? pose_for_sprite(*world_, body) : Pose{};
    Link* link = find(body);
    if (link != nullptr) link = place_sprite(*link, pose);
    if (link == nullptr) return;
    const Survey found = survey(*link);
    if (found.shape && !same_pieces(*found.shape, world_->shape(body))) {
        world_->set_shape(body, *found.shape);
    }
    remember(*link, found.reading, {found.placement.position, pose.rotation});
    if (!link->extra) return;
    link->extra->seen_look = found.look;
    if (found.shape) link->extra->picture = found.placement.picture;
    refit_parts(*link, link->extra->picture, true);
}

void SyncState::adopt(void* sprite, BodyId body, Fit fit, const Shape& given) {
    const bool locked = world().definition(body).fixed_rotation;
    if (find(sprite) != nullptr) throw Error("the sprite has a body in this sync already");
    if (find(body) != nullptr) throw Error("the body has a sprite in this sync already");
    Link link = make_link(sprite, fit, given, batch().has_parts(body));
    static_cast<void>(first_survey(link));
    link.body = body;
    if (link.extra) link.extra->was_locked = locked;
    links_.insert(std::move(link));
    send_to_body(body);
}

}  // namespace thud::detail
