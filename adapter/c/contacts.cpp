// Events, contacts, hits and parts, as lists and through handlers.

#include "c/owned_world.hpp"

namespace thud::c {
namespace {

/// Converts what a world reports, whose strings it lends.
struct Reports {
    static ThudCell cell(std::optional<Cell> given) { return to_c(given.value_or(Cell{-1, -1})); }

    ThudContactEvent operator()(const ContactEvent& e) const {
        return {e.began(),      e.step,         to_c(e.a),        to_c(e.b),
                to_c(e.user_a), to_c(e.user_b), e.category_a,     e.category_b,
                to_c(e.point),  to_c(e.normal), e.approach_speed, {}};
    }
    ThudContact operator()(const BodyContact& c) const {
        return {to_c(c.a), to_c(c.b), to_c(c.point), to_c(c.normal), c.depth, {}};
    }
    ThudContactHit operator()(const ContactHit& h) const {
        return {h.step,
                to_c(h.a),
                to_c(h.b),
                to_c(h.user_a),
                to_c(h.user_b),
                to_c(h.point),
                to_c(h.normal),
                h.speed,
                h.impulse,
                to_c(h.velocity_a),
                to_c(h.velocity_b),
                to_c(h.spin_a),
                to_c(h.spin_b),
                owned.lend(h.part_a),
                owned.lend(h.part_b),
                cell(h.cell_a),
                cell(h.cell_b),
                {}};
    }
    ThudContactPoint operator()(const ContactPoint& p) const {
        return {to_c(p.other),      to_c(p.point),
                to_c(p.normal),     p.depth,
                owned.lend(p.part), owned.lend(p.other_part),
                cell(p.other_cell), {}};
    }
    ThudBodyBreak operator()(const BodyBreak& b) const {
        return {to_c(b.body), to_c(b.other), to_c(b.point), b.impulse, to_c(b.user), {}};
    }
    ThudPartEvent operator()(const PartEvent& e) const {
        return {e.began(),
                e.step,
                to_c(e.a),
                to_c(e.b),
                owned.lend(e.part_a),
                owned.lend(e.part_b),
                to_c(e.user_a),
                to_c(e.user_b),
                {}};
    }
    ThudPartOfBody operator()(const PartOfBody& p) const {
        return {to_c(p.body), owned.lend(p.part)};
    }

    OwnedWorld& owned;
};

/// A handler that passes what it is told on to `callback`.
template <class Report>
auto relay(OwnedWorld& owned, void (*callback)(const Report*, void*), void* context) {
    required(callback, "the callback");
    return [&owned, callback, context](const auto& given) {
        const Report converted = Reports{owned}(given);
        callback(&converted, context);
    };
}

}  // namespace

}  // namespace thud::c

using namespace thud;
using namespace thud::c;

ThudStatus thud_events(ThudWorld world, const ThudContactEvent** events, size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        owned.lend(function, owned.world.events(), Reports{owned}, events, count);
    });
}

ThudStatus thud_contacts(ThudWorld world, const ThudContact** contacts, size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        owned.lend(function, owned.world.contacts(), Reports{owned}, contacts, count);
    });
}

ThudStatus thud_contacts_of(ThudWorld world, ThudBody body, const ThudContact** contacts,
                            size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        const auto all = owned.world.contacts(live(owned.world, body));
        owned.lend(function, all, Reports{owned}, contacts, count);
    });
}

ThudStatus thud_contact_points(ThudWorld world, ThudBody body, const ThudContactPoint** points,
                               size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        const auto all = owned.world.contact_points(live(owned.world, body));
        owned.lend(function, all, Reports{owned}, points, count);
    });
}

ThudStatus thud_contact_tolerance(ThudWorld world, float* tolerance) {
    return with_world(world, [&](World& w) { out(tolerance) = w.contact_tolerance(); });
}

ThudStatus thud_overlaps(ThudWorld world, ThudBody a, ThudBody b, bool* overlaps) {
    return with_world(world, [&](World& w) {
        out(overlaps) = w.overlaps(live(w, a, "the body a"), live(w, b, "the body b"));
    });
}

ThudStatus thud_ignored(ThudWorld world, ThudBody a, ThudBody b, bool* ignored) {
    return with_world(world, [&](World& w) {
        out(ignored) = w.ignored(live(w, a, "the body a"), live(w, b, "the body b"));
    });
}

ThudStatus thud_set_ignored(ThudWorld world, ThudBody a, ThudBody b, bool ignored) {
    return with_world(world, [&](World& w) {
        w.set_ignored(live(w, a, "the body a"), live(w, b, "the body b"), ignored);
    });
}

ThudStatus thud_hits(ThudWorld world, const ThudContactHit** hits, size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        owned.lend(function, owned.world.hits(), Reports{owned}, hits, count);
    });
}

ThudStatus thud_contact_force(ThudWorld world, ThudBody a, ThudBody b, float* force) {
    return with_world(world, [&](World& w) {
        out(force) = w.contact_force(live(w, a, "the body a"), live(w, b, "the body b"));
    });
}

ThudStatus thud_broken_bodies(ThudWorld world, const ThudBodyBreak** breaks, size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        owned.lend(function, owned.world.broken_bodies(), Reports{owned}, breaks, count);
    });
}

ThudStatus thud_add_part(ThudWorld world, ThudBody body, const ThudBodyPart* part) {
    return with(world, body, [&](World& w, BodyId id) { w.add_part(id, from_c(part)); });
}

ThudStatus thud_set_parts(ThudWorld world, ThudBody body, const ThudBodyPart* parts, size_t count) {
    return with(world, body, [&](World& w, BodyId id) {
        std::vector<BodyPart> all;
        for (const ThudBodyPart& part : array(parts, count, "parts")) all.push_back(from_c(&part));
        w.set_parts(id, all);
    });
}

ThudStatus thud_remove_part(ThudWorld world, ThudBody body, const char* name) {
    return with(world, body,
                [&](World& w, BodyId id) { w.remove_part(id, required(name, "the name")); });
}

ThudStatus thud_set_part_enabled(ThudWorld world, ThudBody body, const char* name, bool enabled) {
    return with(world, body, [&](World& w, BodyId id) {
        w.set_part_enabled(id, required(name, "the name"), enabled);
    });
}

ThudStatus thud_part_events(ThudWorld world, const ThudPartEvent** events, size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        owned.lend(function, owned.world.part_events(), Reports{owned}, events, count);
    });
}

ThudStatus thud_part_contacts(ThudWorld world, ThudBody body, const char* name,
                              const ThudPartOfBody** parts, size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        const auto all =
            owned.world.part_contacts(live(owned.world, body), required(name, "the name"));
        owned.lend(function, all, Reports{owned}, parts, count);
    });
}

ThudStatus thud_part_at(ThudWorld world, ThudBody body, ThudVec2 point, const char** name) {
    return with_owned(world, [&](OwnedWorld& owned, const char* /*function*/) {
        out(name) = owned.lend(owned.world.part_at(live(owned.world, body), from_c(point)));
    });
}

ThudStatus thud_parts_overlapping(ThudWorld world, ThudShape shape, ThudPose pose,
                                  const ThudQueryFilter* filter, const ThudPartOfBody** parts,
                                  size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        const auto all = owned.world.parts_overlapping(from_c(shape), from_c(pose), from_c(filter));
        owned.lend(function, all, Reports{owned}, parts, count);
    });
}

ThudStatus thud_on_contact(ThudWorld world, ThudContactCallback callback, void* context,
                           ThudHandler* handler) {
    return with_owned(world, [&](OwnedWorld& owned, const char* /*function*/) {
        give(handler, to_c(owned.world.on_contact(relay(owned, callback, context))));
    });
}

ThudStatus thud_on_begin(ThudWorld world, uint32_t categories_a, uint32_t categories_b,
                         ThudContactCallback callback, void* context, ThudHandler* handler) {
    return with_owned(world, [&](OwnedWorld& owned, const char* /*function*/) {
        give(handler, to_c(owned.world.on_begin(categories_a, categories_b,
                                                relay(owned, callback, context))));
    });
}

ThudStatus thud_on_end(ThudWorld world, uint32_t categories_a, uint32_t categories_b,
                       ThudContactCallback callback, void* context, ThudHandler* handler) {
    return with_owned(world, [&](OwnedWorld& owned, const char* /*function*/) {
        give(handler,
             to_c(owned.world.on_end(categories_a, categories_b, relay(owned, callback, context))));
    });
}

ThudStatus thud_on_step(ThudWorld world, ThudStepCallback callback, void* context,
                        ThudHandler* handler) {
    return with_world(world, [&](World& w) {
        required(callback, "the callback");
        give(handler, to_c(w.on_step([callback, context] { callback(context); })));
    });
}

ThudStatus thud_on_hit(ThudWorld world, ThudHitCallback callback, void* context,
                       ThudHandler* handler) {
    return with_owned(world, [&](OwnedWorld& owned, const char* /*function*/) {
        give(handler, to_c(owned.world.on_hit(relay(owned, callback, context))));
    });
}

ThudStatus thud_on_part_event(ThudWorld world, ThudPartCallback callback, void* context,
                              ThudHandler* handler) {
    return with_owned(world, [&](OwnedWorld& owned, const char* /*function*/) {
        give(handler, to_c(owned.world.on_part_event(relay(owned, callback, context))));
    });
}

ThudStatus thud_remove_handler(ThudWorld world, ThudHandler handler) {
    return with_world(world, [&](World& w) {
        if (!w.remove_handler({handler.index, handler.generation}))
            fail_handle("the handler", handler.generation);
    });
}
