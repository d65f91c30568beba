#include "dynamics/contact_tracker.hpp"
#include "shapes/touch_points.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace thud::detail {
namespace {

IdPair in_order(IdPair pair) {
    return {std::min(pair.a, pair.b), std::max(pair.a, pair.b)};
}

}  // namespace

ContactTracker::ContactTracker(const BodyTable& bodies, const PairRules& rules,
                               const Simulation& simulation, BodyBroadPhase& broad_phase,
                               PairTester& tester)
    : bodies_(bodies),
      rules_(rules),
      simulation_(simulation),
      broad_phase_(broad_phase),
      tester_(tester) {}

ContactEvent ContactTracker::event_of(ContactEvent::Type type, std::uint32_t touch) const {
    const IdPair pair = touches_.nodes(touch);
    return {.type = type,
            .a = bodies_.id_of(pair.a),
            .b = bodies_.id_of(pair.b),
            .user_a = bodies_[pair.a].user,
            .user_b = bodies_[pair.b].user,
            .category_a = touches_[touch].category_a,
            .category_b = touches_[touch].category_b,
            .point = touches_[touch].point,
            .normal = touches_[touch].normal,
            .approach_speed = touches_[touch].approach_speed};
}

void ContactTracker::enter(std::uint32_t touch, const Status& status) {
    if (touch >= status_.size()) status_.resize(std::size_t{touch} + 1);
    status_[touch] = status;
    status_[touch].in_use = true;
    touch_of_pair_.insert(touches_.nodes(touch), touch);
}

std::uint32_t ContactTracker::begin(IdPair pair, Vec2 point, Vec2 normal, Vec2 relative_velocity) {
    assert(pair.a != pair.b && !contains(pair));
    const std::uint32_t touch = touches_.add(
        in_order(pair), {.point = point,
                         .normal = pair.a < pair.b ? normal : -normal,
                         .approach_speed = std::max(0.0F, -dot(relative_velocity, normal)),
                         .category_a = bodies_[in_order(pair).a].filter.category,
                         .category_b = bodies_[in_order(pair).b].filter.category});
    enter(touch, {.confirmed = true});
    just_begun_.push_back(touch);
    return touch;
}

void ContactTracker::end(std::uint32_t touch) {
    ends_.push_back(event_of(ContactEvent::Type::end, touch));
    erase(touch);
}

void ContactTracker::erase(std::uint32_t touch) {
    status_[touch].in_use = false;
    stop_watching(touch);
    touch_of_pair_.erase(touches_.nodes(touch));
    touches_.remove(touch);
}

void ContactTracker::watch(std::uint32_t touch) {
    if (status_[touch].watch_slot != no_index) return;
    status_[touch].watch_slot = static_cast<std::uint32_t>(watched_.size());
    watched_.push_back(touch);
}

void ContactTracker::stop_watching(std::uint32_t touch) {
    const std::uint32_t slot = status_[touch].watch_slot;
    if (slot == no_index) return;
    watched_[slot] = watched_.back();
    status_[watched_.back()].watch_slot = slot;
    watched_.pop_back();
    status_[touch].watch_slot = no_index;
}

void ContactTracker::end_contacts(BodyIndex body) {
    touches_.for_each_edge(body, [&](std::uint32_t touch, BodyIndex /*other*/) { end(touch); });
}

void ContactTracker::mark_dirty(BodyIndex body) {
    touches_.for_each_edge(body, [&](std::uint32_t touch, BodyIndex /*other*/) {
        watch(touch);
        status_[touch].dirty = true;
    });
}

PlacedShape ContactTracker::placed(BodyIndex body, IdPair pair) const {
    const Shape& shape = shape_against(bodies_[body], bodies_[body == pair.a ? pair.b : pair.a]);
    return {rules_.simulated(pair.a, pair.b) ? solid_of(shape) : shape, bodies_[body].pose};
}

std::optional<Separation> ContactTracker::separation(IdPair pair) const {
    return tester_.separation(placed(pair.a, pair), placed(pair.b, pair),
                              simulation_.settings().contact_tolerance());
}

Vec2 ContactTracker::velocity_at(BodyIndex body, Vec2 point) const {
    const Velocity velocity = simulation_.velocity(body);
    if (velocity.angular == 0) return velocity.linear;
    return thud::velocity_at(velocity, point - center_of_mass(bodies_[body]));
}

void ContactTracker::take_change(const ContactChange& change) {
    const IdPair pair{change.a, change.b};
    const std::uint32_t touch = touch_of_pair_.find(pair);
    if (touch == PairMap::absent) {
        if (change.touching && rules_.may_collide(pair.a, pair.b)) {
            begin(pair, change.point, normalized(change.axis), change.relative_velocity);
        }
    } else if (change.touching) {
        stop_watching(touch);
    } else {
        watch(touch);
        status_[touch].dirty = true;
    }
}

void ContactTracker::note_passing_contact(ContactChange change) {
    for (const bool touching : {true, false}) {
        change.touching = touching;
        take_change(change);
    }
}

void ContactTracker::test_nearby(IdPair pair) {
    if (!rules_.may_collide(pair.a, pair.b)) return;
    const BodyRecord& a = bodies_[pair.a];
    const BodyRecord& b = bodies_[pair.b];
    const bool solid = rules_.simulated(pair.a, pair.b);
    const Shape& shape_a = shape_against(a, b);
    const Shape& shape_b = shape_against(b, a);
    if (!tester_.overlaps({solid ? solid_of(shape_a) : shape_a, a.pose},
                          {solid ? solid_of(shape_b) : shape_b, b.pose})) {
        return;
    }
    if ((a.one_way || b.one_way) && rules_.one_way().passing(pair.a, pair.b)) return;
    if (const std::uint32_t touch = touch_of_pair_.find(pair); touch != PairMap::absent) {
        status_[touch].confirmed = status_[touch].watch_slot != no_index;
        status_[touch].dirty = false;
    } else if (const std::optional<Separation> found = separation(pair)) {
        if (!rules_.one_way().reports(pair, *found)) return;
        const Vec2 velocity = velocity_at(pair.b, found->point) - velocity_at(pair.a, found->point);
        watch(begin(pair, found->point, found->normal, velocity));
    }
}

// The pairs' records lie all over memory.
void ContactTracker::test_nearby(std::span<const IdPair> pairs) {
    constexpr std::size_t lookahead = 8;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const IdPair coming = pairs[std::min(i + lookahead, pairs.size() - 1)];
        bodies_.prefetch(coming.a);
        bodies_.prefetch(coming.b);
        prefetch(touch_of_pair_.home_address(coming));
        test_nearby(in_order(pairs[i]));
    }
}

bool ContactTracker::still_holds(std::uint32_t touch) {
    Status& state = status_[touch];
    // A pair that began and parted within one step stays dirty, and so ends in the next.
    if (std::exchange(state.confirmed, false)) return true;
    const IdPair pair = touches_.nodes(touch);
    const bool dirty = std::exchange(state.dirty, false);
    const bool changed = broad_phase_.changed(pair.a) || broad_phase_.changed(pair.b);
    // Had a changed pair of this kind still overlapped, it would have been confirmed.
    if (!rules_.simulated(pair.a, pair.b)) return !changed;
    if (!dirty && !changed) return true;
    if (rules_.one_way().passing(pair.a, pair.b)) return false;
    return rules_.may_collide(pair.a, pair.b) && separation(pair).has_value();
}

void ContactTracker::update(std::span<const ContactChange> changes, bool simulated_too,
                            std::uint64_t step, std::vector<ContactEvent>& events) {
    for (const ContactChange& change : changes) take_change(change);
    test_nearby(broad_phase_.find_pairs(simulated_too));
    std::size_t slot = 0;
    while (slot < watched_.size()) {
        if (still_holds(watched_[slot])) {
            ++slot;
        } else {
            end(watched_[slot]);
        }
    }
    broad_phase_.forget_changes();
    report_ends(step, events);
    report_begins(step, events);
}

void ContactTracker::report_ends(std::uint64_t step, std::vector<ContactEvent>& events) {
    order_.clear();
    for (const ContactEvent& event : ends_) {
        order_.emplace_back(key_of({event.a.index, event.b.index}),
                            static_cast<std::uint32_t>(order_.size()));
    }
    std::ranges::sort(order_);
    for (const auto& [key, place] : order_) events.emplace_back(ends_[place]).step = step;
    ends_.clear();
}

// No touch ends in the update that it began in, so these are all still there.
void ContactTracker::report_begins(std::uint64_t step, std::vector<ContactEvent>& events) {
    order_.clear();
    for (const std::uint32_t touch : just_begun_) {
        order_.emplace_back(key_of(touches_.nodes(touch)), touch);
        status_[touch].confirmed = false;
    }
    std::ranges::sort(order_);
    for (const auto& [key, touch] : order_) {
        events.emplace_back(event_of(ContactEvent::Type::begin, touch)).step = step;
    }
    just_begun_.clear();
}

BodyContact ContactTracker::measure(IdPair pair) const {
    assert(contains(pair));
    pair = in_order(pair);
    // A pair that has just parted, and not yet ended, keeps the values of its begin.
    const Touch& touch = touches_[touch_of_pair_.find(pair)];
    const Separation now = separation(pair).value_or(Separation{0, touch.normal, touch.point});
    return {{now.point, now.normal, std::max(0.0F, -now.gap)},
            bodies_.id_of(pair.a),
            bodies_.id_of(pair.b)};
}

void ContactTracker::append_points(IdPair pair, std::vector<Separation>& points) const {
    const std::size_t before = points.size();
    append_touch_points(placed(pair.a, pair), placed(pair.b, pair),
                        simulation_.settings().contact_tolerance(), points);
    if (points.size() > before) return;
    // One that is buried meets only seams.
    if (const std::optional<Separation> found = separation(pair)) points.push_back(*found);
}

// An engine may put a body to sleep part of the way through a step, so it keeps the force of the
// step before.
void ContactTracker::take_forces(const StepReport& report) {
    const auto sleeps = [&](IdPair pair) {
        return simulation_.asleep(pair.a) || simulation_.asleep(pair.b);
    };
    for (const MovedBody& moved : report.moved) {
        touches_.for_each_edge(moved.body, [&](std::uint32_t touch, BodyIndex other) {
            if (!sleeps({moved.body, other})) touches_[touch].force = 0;
        });
    }
    for (const ContactImpulse& each : report.impulses) {
        const IdPair pair{each.a.body, each.b.body};
        const std::uint32_t touch = touch_of_pair_.find(pair);
        if (touch == PairMap::absent || sleeps(pair)) continue;
        const float force = touches_[touch].force +
                            each.impulse * length(each.axis) / simulation_.settings().step_seconds;
        if (std::isfinite(force)) touches_[touch].force = force;
    }
}

ContactTracker::Saved ContactTracker::save(std::vector<Marks>& marks) const {
    assert(just_begun_.empty());
    Saved saved{.ends = ends_};
    saved.contacts.reserve(touch_of_pair_.size());
    std::vector<std::pair<std::uint64_t, std::uint32_t>> by_pair;
    for (std::uint32_t index = 0; index < status_.size(); ++index) {
        if (status_[index].in_use) by_pair.emplace_back(key_of(touches_.nodes(index)), index);
    }
    std::ranges::sort(by_pair);
    for (const auto& [key, index] : by_pair) {
        const Touch& touch = touches_[index];
        saved.contacts.push_back({touches_.nodes(index), touch.point, touch.normal,
                                  touch.approach_speed, touch.category_a, touch.category_b,
                                  touch.force});
        marks.push_back({status_[index].watch_slot != no_index, status_[index].dirty});
    }
    return saved;
}

void ContactTracker::load(const Saved& saved, std::span<const Marks> marks) {
    assert(marks.empty() || marks.size() == saved.contacts.size());
    for (std::uint32_t touch = 0; touch < status_.size(); ++touch) {
        if (status_[touch].in_use) erase(touch);
    }
    for (std::size_t i = 0; i < saved.contacts.size(); ++i) {
        const SavedContact& each = saved.contacts[i];
        const Marks mark = marks.empty() ? Marks{} : marks[i];
        const std::uint32_t touch = touches_.add(each.pair, {.point = each.point,
                                                             .normal = each.normal,
                                                             .approach_speed = each.approach_speed,
                                                             .category_a = each.category_a,
                                                             .category_b = each.category_b,
                                                             .force = each.force});
        enter(touch, {.dirty = mark.dirty});
        if (mark.watched) watch(touch);
    }
    ends_ = saved.ends;
}

}  // namespace thud::detail
