#include "sync/sync_state.hpp"

#include <string>

namespace thud::detail {
namespace {

std::string name_of(YAxis axis) {
    return axis == YAxis::up ? "\"up\"" : "\"down\"";
}

void remember(Link& link, const SpritePose& pose, Rotation rotation) {
    link.seen_position = pose.position;
    link.seen_radians = pose.angle.radians();
    link.seen_rotation = rotation;
}

}  // namespace

SyncState::SyncState(World& world, const SpriteAccess& access) : world_(&world), access_(access) {
    const YAxis y_axis = world.config().y_axis;
    if (access.y_axis && *access.y_axis != y_axis) {
        throw Error("the sprite traits have y_axis " + name_of(*access.y_axis) +
                    " but the world has " + name_of(y_axis) +
                    "; set y_axis = " + name_of(*access.y_axis) + " in its config");
    }
    const Turn world_turn = y_axis == YAxis::down ? Turn::clockwise : Turn::counterclockwise;
    reversed_ = access.positive_turn.value_or(world_turn) != world_turn;
    world.add_listener(*this);
}

SyncState::~SyncState() {
    if (world_ == nullptr) return;
    world_->remove_listener(*this);
    clear();
}

World& SyncState::world() const {
    if (world_ == nullptr) throw Error("the world of this sprite sync has been destroyed");
    return *world_;
}

Link* SyncState::if_alive(Link* link) const {
    return link != nullptr && world_ != nullptr && world_->contains(link->body) ? link : nullptr;
}

Link& SyncState::link_of(const void* sprite) {
    Link* link = links_.find(sprite);
    if (link == nullptr || !world().contains(link->body)) {
        throw Error("the sprite has no body in this sync: it was never added, or was removed");
    }
    return *link;
}

BodyId SyncState::add(void* sprite, BodyDef def) {
    if (find(sprite) != nullptr) {
        throw Error(
            "the sprite has been added already; remove a sprite before adding it again, and "
            "before putting another at its address");
    }
    if (def.position != Vec2{} || def.angle != Angle{}) {
        throw Error("position and angle come from the sprite; set them there, not in the BodyDef");
    }
    if (!access_.turns) {
        if (def.spin != Angle{}) throw Error("spin needs the sprite traits angle and set_angle");
        def.fixed_rotation = true;
    }
    const SpritePose pose = access_.read(sprite);
    def.position = pose.position;
    def.angle = convert(pose.angle);
    def.shape = body_shape(sprite, def.shape);

    Link link{.sprite = sprite, .body = world().create(def)};
    remember(link, pose, world_->destination(link.body).rotation);
    links_.insert(link);
    return link.body;
}

void SyncState::remove(Link& link) {
    if (world_ != nullptr) world_->destroy(link.body);
    links_.erase(link);
}

void SyncState::clear() {
    while (!links_.all().empty()) remove(links_.all().back());
}

Shape SyncState::body_shape(const void* sprite, const Shape& given) const {
    if (access_.frame == nullptr) {
        if (given.empty()) throw Error("shape must be given, since the sprite traits have no size");
        return given;
    }
    const SpriteFrame frame = access_.frame(sprite);
    const Shape shape = given.empty() ? Shape::box(frame.size) : given;
    return frame.center == Vec2{} ? shape : shape.moved(frame.center);
}

void SyncState::set_shape(Link& link, const Shape& shape) {
    const Shape placed = body_shape(link.sprite, shape);
    // A new size or anchor can move the pivot.
    poll(link);
    world_->set_shape(link.body, placed);
}

void SyncState::before_steps() {
    if (!polling_) return;
    for (std::size_t slot = 0; slot < links_.all().size();) {
        Link& link = links_.all()[slot];
        if (world_->contains(link.body)) {
            poll(link);
            ++slot;
        } else {
            links_.erase(link);
        }
    }
}

void SyncState::poll(Link& link) {
    const SpritePose pose = access_.read(link.sprite);
    if (pose.position == link.seen_position && pose.angle.radians() == link.seen_radians) return;

    const Motion motion = world_->motion(link.body);
    if (motion == Motion::dynamic) {
        edit_dynamic_body(link, pose);
    } else if (motion == Motion::fixed || !world_->enabled(link.body)) {
        teleport_body(link.body, pose);
    } else if (access_.turns) {
        world_->move_to(link.body, pose.position, convert(pose.angle));
    } else {
        world_->move_to(link.body, pose.position);
    }
    remember(link, pose, world_->destination(link.body).rotation);
}

void SyncState::teleport(Link& link) {
    const SpritePose pose = access_.read(link.sprite);
    teleport_body(link.body, pose);
    remember(link, pose, world_->destination(link.body).rotation);
}

void SyncState::teleport_body(BodyId body, const SpritePose& pose) {
    if (access_.turns) {
        world_->teleport(body, pose.position, convert(pose.angle));
    } else {
        world_->teleport(body, pose.position);
    }
}

// The sprite is drawn up to a step behind its body, and may be rounded to whole pixels. Taking only
// what the game changed lets it steer x in every frame without holding back a fall in y.
void SyncState::edit_dynamic_body(const Link& link, const SpritePose& pose) {
    Vec2 position = world_->position(link.body);
    if (pose.position.x != link.seen_position.x) position.x = pose.position.x;
    if (pose.position.y != link.seen_position.y) position.y = pose.position.y;
    if (pose.angle.radians() != link.seen_radians) {
        world_->teleport(link.body, position, convert(pose.angle));
    } else {
        world_->teleport(link.body, position);
    }
}

void SyncState::after_steps() {
    for (const BodyId body : world_->moved()) {
        const Link* link = find(body);
        if (link == nullptr) continue;
        // A body that is only following its sprite must not drag it back to an in-between pose.
        if (world_->destination(body) == Pose{link->seen_position, link->seen_rotation}) continue;
        write_sprite(link->sprite, body);
    }
}

void SyncState::write_sprite(void* sprite, BodyId body) {
    const Pose drawn = world_->drawn_pose(body);
    const Angle angle = access_.turns ? convert(angle_of(drawn.rotation)) : Angle{};
    access_.write(sprite, {drawn.position, angle});
    // A toolkit's setter can run game code that adds or removes sprites, so look the link up anew.
    // Reading back keeps the sprite's own rounding from passing for a move by the game.
    if (Link* link = find(body)) remember(*link, access_.read(sprite), drawn.rotation);
}

}  // namespace thud::detail
