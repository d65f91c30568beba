#include "dynamics/part_tracker.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <tuple>

namespace thud::detail {
namespace {

// As a share of the contact tolerance, at which it ends. Bodies at rest are closer.
constexpr float begin_gap = 0.25F;

bool is_watched(const PartView& part) {
    return part.sensor || !part.name.empty();
}

}  // namespace

bool part_event_before(const PartEvent& first, const PartEvent& second) {
    return std::tie(first.a, first.b, first.part_a, first.part_b) <
           std::tie(second.a, second.b, second.part_a, second.part_b);
}

Vec2 PartTracker::travel_of(BodyIndex body) const {
    if (!stepped_ || !parts_.moves.moved_in_last_step(body)) return {};
    return parts_.bodies[body].pose.position - parts_.bodies[body].previous.position;
}

void PartTracker::list_watched() {
    watched_.clear();
    for (const BodyIndex body : parts_.bodies.tended()) {
        const BodyRecord& record = parts_.bodies[body];
        if (!record.enabled || !record.extras->has_watched_parts) continue;
        Bounds bounds = Bounds::empty();
        for_each_part(record, [&](const PartView& part) {
            bounds = merged(bounds, part.shape.bounds(record.pose));
        });
        if (!bounds.is_empty()) watched_.push_back({swept(bounds, -travel_of(body)), body});
    }
}

void PartTracker::find_nearby_pairs() {
    pairs_.clear();
    list_watched();
    if (watched_.empty()) return;

    // A body that has crossed a part is now up to its own travel beyond it.
    float longest = 0;
    for (const BodyId body : parts_.moves.listed()) {
        if (parts_.bodies.contains(body))
            longest = std::max(longest, max_norm(travel_of(body.index)));
    }
    for (const Proxy& each : watched_) {
        const BodyIndex body = each.id;
        nearby_.clear();
        for (const Layer layer : all_layers)
            parts_.broad_phase.query(layer, grown(each.bounds, layer == Layer::fixed ? 0 : longest),
                                     nearby_);
        std::erase_if(nearby_, [&](BodyIndex other) {
            return !meet(each.bounds, swept(parts_.bodies[other].bounds(), -travel_of(other)));
        });
        parts_.contacts.for_each_neighbour(body,
                                           [&](BodyIndex other) { nearby_.push_back(other); });
        for (const BodyIndex other : nearby_) {
            if (other != body) pairs_.push_back(key_of({body, other}));
        }
    }
    // The broad phase lacks sensor parts, so these meet each other by a sweep along x.
    std::ranges::sort(watched_, {}, [](const Proxy& proxy) { return proxy.bounds.min.x; });
    for (auto first = watched_.begin(); first != watched_.end(); ++first) {
        for (auto next = first + 1;
             next != watched_.end() && next->bounds.min.x <= first->bounds.max.x; ++next) {
            if (meet(first->bounds, next->bounds)) pairs_.push_back(key_of({first->id, next->id}));
        }
    }
    std::ranges::sort(pairs_);
    pairs_.erase(std::unique(pairs_.begin(), pairs_.end()), pairs_.end());
}

PartEvent PartTracker::touch_of(IdPair pair, std::size_t part_a, std::size_t part_b) const {
    const BodyRecord& a = parts_.bodies[pair.a];
    const BodyRecord& b = parts_.bodies[pair.b];
    return {.a = parts_.bodies.id_of(pair.a),
            .b = parts_.bodies.id_of(pair.b),
            .part_a = std::string(part_of(a, part_a).name),
            .part_b = std::string(part_of(b, part_b).name),
            .user_a = a.user,
            .user_b = b.user};
}

void PartTracker::add(IdPair pair, const PartView& a, const PartView& b) {
    if (is_watched(a) || is_watched(b)) found_.push_back(touch_of(pair, a.number, b.number));
}

// Whether they overlap, or passed through each other in the step.
bool PartTracker::sensed(IdPair pair, const PartView& a, const PartView& b) {
    const BodyRecord& first = parts_.bodies[pair.a];
    const BodyRecord& second = parts_.bodies[pair.b];
    if (tester_.overlaps({a.shape, first.pose}, {b.shape, second.pose})) return true;
    const Vec2 travel = travel_of(pair.b) - travel_of(pair.a);
    if (max_norm(travel) <= parts_.simulation.settings().contact_tolerance()) return false;
    const Pose start{second.pose.position - travel, second.pose.rotation};
    const std::optional<SweepHit> hit =
        sweeper_.sweep({a.shape, first.pose}, {b.shape, start}, travel, StartInside::hits);
    return hit && hit->start_depth == 0;
}

void PartTracker::test_solids(IdPair pair, const PartView& a, const PartView& b, Nearest& nearest) {
    const float tolerance = parts_.simulation.settings().contact_tolerance();
    const std::optional<Separation> found = tester_.separation(
        {solid_of(a.shape), parts_.bodies[pair.a].pose},
        {solid_of(b.shape), parts_.bodies[pair.b].pose}, std::max(nearest.gap, tolerance));
    if (!found) return;
    if (found->gap <= nearest.gap) nearest = {found->gap, std::pair{a.number, b.number}};
    if (found->gap > tolerance) return;
    if (found->gap <= begin_gap * tolerance ||
        std::ranges::binary_search(touches_, touch_of(pair, a.number, b.number),
                                   part_event_before)) {
        add(pair, a, b);
    }
}

void PartTracker::test_parts(IdPair pair, const PartView& a, const PartView& b, Nearest& nearest) {
    const bool has_sensor = a.sensor || b.sensor;
    if (!meet(a.filter, b.filter) || (!has_sensor && !parts_.contacts.contains(pair))) return;
    if (!has_sensor && parts_.rules.simulated(pair.a, pair.b))
        return test_solids(pair, a, b, nearest);
    if ((is_watched(a) || is_watched(b)) && sensed(pair, a, b)) add(pair, a, b);
}

void PartTracker::test_pair(IdPair pair, const ContactEvent* begin) {
    if (!parts_.rules.allows(pair.a, pair.b)) return;
    const BodyRecord& first = parts_.bodies[pair.a];
    const BodyRecord& second = parts_.bodies[pair.b];
    const SimulationSettings& settings = parts_.simulation.settings();

    // Bodies that have just met may have bounced apart again. Their nearest parts were the ones.
    Nearest nearest{settings.contact_tolerance()};
    if (begin != nullptr) {
        nearest.gap += begin->approach_speed * settings.step_seconds + sum_norm(travel_of(pair.a)) +
                       sum_norm(travel_of(pair.b));
    }
    for_each_part(first, [&](const PartView& a) {
        for_each_part(second, [&](const PartView& b) { test_parts(pair, a, b, nearest); });
    });
    if (begin != nullptr && nearest.parts)
        add(pair, part_of(first, nearest.parts->first), part_of(second, nearest.parts->second));
}

void PartTracker::update(std::span<const ContactEvent> body_events, bool stepped,
                         std::vector<PartEvent>& events) {
    if (parts_.bodies.tended().empty() && touches_.empty()) return;
    stepped_ = stepped;
    find_nearby_pairs();

    found_.clear();
    const std::span begins{std::ranges::find_if(body_events, &ContactEvent::began),
                           body_events.end()};
    const auto key_of_event = [](const ContactEvent& event) {
        return key_of({event.a.index, event.b.index});
    };
    for (const std::uint64_t key : pairs_) {
        const auto begin = std::ranges::lower_bound(begins, key, {}, key_of_event);
        test_pair({static_cast<BodyIndex>(key >> 32U), static_cast<BodyIndex>(key)},
                  begin != begins.end() && key_of_event(*begin) == key ? &*begin : nullptr);
    }
    std::ranges::sort(found_, part_event_before);
    found_.erase(std::unique(found_.begin(), found_.end(),
                             [](const PartEvent& a, const PartEvent& b) {
                                 return !part_event_before(a, b);
                             }),
                 found_.end());

    const std::size_t first = events.size();
    std::ranges::set_difference(touches_, found_, std::back_inserter(events), part_event_before);
    for (PartEvent& event : std::span{events}.subspan(first)) event.type = ContactEvent::Type::end;
    std::ranges::set_difference(found_, touches_, std::back_inserter(events), part_event_before);
    for (PartEvent& event : std::span{events}.subspan(first))
        event.step = parts_.moves.step_count();
    touches_.swap(found_);
}

}  // namespace thud::detail
