// Adding and removing sprites, and giving their bodies shapes.

#include "sync/sync_state.hpp"

#include <string>
#include <utility>

#include "support/checks.hpp"
#include "tiles/tile_geometry.hpp"

namespace thud::detail {
namespace {

std::string name_of(YAxis axis) {
    return axis == YAxis::up ? "\"up\"" : "\"down\"";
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

Link& SyncState::link_of(const void* sprite) {
    Link* link = links_.find(sprite);
    if (link == nullptr || !world().contains(link->body)) {
        throw Error("the sprite has no body in this sync: it was never added, or was removed");
    }
    return *link;
}

void SyncState::set_teleport_distance(float distance) {
    if (std::isnan(distance) || distance < 0) refuse("teleport distance", "zero or more", distance);
    teleport_distance_ = distance;
}

BodyId SyncState::add(void* sprite, Fit fit, BodyDef def) {
    World& home = world();
    if (find(sprite) != nullptr) {
        throw Error(
            "the sprite has been added already; remove a sprite before adding it again, and "
            "before putting another at its address");
    }
    if (def.position != Vec2{} || def.angle != Angle{}) {
        throw Error("position and angle come from the sprite; set them there, not in the BodyDef");
    }
    Link link = make_link(sprite, fit, def.shape, !def.parts.empty());
    if (access_.set_angle == nullptr) {
        if (def.spin != Angle{}) throw Error("spin needs the sprite traits angle and set_angle");
        def.fixed_rotation = true;
    }
    if (fit == Fit::upright_box) {
        if (def.spin != Angle{}) throw Error("a body with Fit::upright_box cannot have spin");
        link.extra->was_locked = std::exchange(def.fixed_rotation, true);
    }
    Survey found = first_survey(link);
    def.position = found.placement.position;
    def.angle = found.placement.angle;
    def.shape = *std::exchange(found.shape, std::nullopt);
    if (link.extra) {
        link.extra->picture = found.placement.picture;
        link.extra->parts.place_new(def.parts, found.placement.picture, thinnest());
    }

    const BodyId body = link.body = home.create(def);
    accept(link, found, home.pose(body).rotation);
    links_.insert(std::move(link));
    return body;
}

void SyncState::remove(Link& link) {
    if (world_ != nullptr) world_->destroy(link.body);
    links_.erase(link);
}

void SyncState::clear() {
    while (!links_.all().empty()) remove(links_.all().back());
}

void SyncState::set_shape(Link& link, Fit fit, const Shape& given) {
    Link changed = make_link(link.sprite, fit, given, batch().has_parts(link.body));
    const Survey found = first_survey(changed);
    poll(link);

    const bool upright = fit == Fit::upright_box;
    const bool was_upright = link.fit == Fit::upright_box;
    if (upright || was_upright) {
        const bool locked =
            was_upright ? link.extra->was_locked : world_->definition(link.body).fixed_rotation;
        if (upright) changed.extra->was_locked = locked;
        world_->set_fixed_rotation(link.body, upright || locked);
    }
    if (upright != was_upright) {
        world_->teleport(link.body, world_->destination(link.body).position, found.placement.angle);
        link.seen_pose.rotation = world_->pose(link.body).rotation;
    }
    link.fit = fit;
    if (changed.extra && link.extra) {
        changed.extra->parts = std::move(link.extra->parts);
    } else if (changed.extra) {
        changed.extra->parts.stand_at(found.placement.picture);
    }
    link.extra = std::move(changed.extra);
    accept(link, found, link.seen_pose.rotation);
}

Link SyncState::make_link(void* sprite, Fit fit, const Shape& given, bool has_parts) const {
    if (!given.is_empty() && fit != Fit::rectangle) throw Error("give a shape or a Fit, not both");
    if (given.is_empty() && fit != Fit::none && !access_.has_size) {
        throw Error("shape must be given, since the sprite traits have no size");
    }
    Link link;
    link.sprite = sprite;
    link.fit = fit;
    link.era = era_;
    if (!given.is_empty() || has_parts || fit == Fit::upright_box || access_.look != nullptr) {
        link.extra = std::make_unique<LinkExtra>(LinkExtra{.given = given});
    }
    return link;
}

SyncState::Survey SyncState::survey(const Link& link) const {
    Survey found{access_.read(link.sprite)};
    if (access_.look != nullptr) found.look = access_.look(link.sprite);
    const SpriteReading& reading = found.reading;
    found.placement = place({reading.position, convert(reading.angle), reading.frame}, found.look);
    if (link.fit == Fit::upright_box) found.placement = made_upright(found.placement);

    const Picture& picture = found.placement.picture;
    bool stands = reading.frame == link.seen.frame;
    if (const LinkExtra* extra = link.extra.get()) {
        stands = alike(picture.to_body, extra->picture.to_body) &&
                 (picture.size == extra->picture.size || !extra->given.is_empty());
    }
    if (stands || (link.fit == Fit::none && !batch().has_parts(link.body))) return found;
    if (link.extra && world_->contains(link.body)) {
        // A grid that is placed anew keeps what `World::set_tile` has done to it.
        link.extra->given =
            TileGeometry::with_tiles_of(link.extra->given, world_->shape(link.body));
    }
    found.shape = shape_for(link, picture);
    return found;
}

SyncState::Survey SyncState::first_survey(const Link& link) const {
    Survey found = survey(link);
    if (!found.shape) found.shape = shape_for(link, found.placement.picture);
    return found;
}

float SyncState::thinnest() const {
    return std::max(world_->contact_tolerance() / 4, 2 * limits::min_size);
}

void SyncState::refit_parts(Link& link, const Picture& picture, bool restored) {
    if (!link.extra) return;
    if (!batch().has_parts(link.body)) return link.extra->parts.stand_at(picture);
    std::vector<BodyPart> parts = world_->definition(link.body).parts;
    PartFitter& fitter = link.extra->parts;
    const bool changed = restored ? fitter.recognise(parts, picture, thinnest())
                                  : fitter.refit(parts, picture, thinnest());
    if (changed) world_->set_parts(link.body, parts);
}

Shape SyncState::shape_for(const Link& link, const Picture& picture) const {
    return link.extra && !link.extra->given.is_empty()
               ? placed_shape(link.extra->given, picture, thinnest())
               : fitted_shape(link.fit, picture, thinnest());
}

void SyncState::accept(Link& link, const Survey& found, Rotation rotation) {
    if (found.shape) {
        world_->set_shape(link.body, *found.shape);
        refit_parts(link, found.placement.picture, false);
    }
    remember(link, found.reading, {found.placement.position, rotation});
    if (!link.extra) return;
    link.extra->seen_look = found.look;
    // Keeping the old picture otherwise lets changes too small to notice add up.
    if (found.shape) link.extra->picture = found.placement.picture;
}

}  // namespace thud::detail
