#include "dynamics/jam_solver.hpp"

#include <algorithm>
#include <cmath>

namespace thud::detail {
namespace {

// Long enough for a solver's push-out to show, and short enough not to be seen as a wait.
constexpr float seconds_between_looks = 0.15F;
// A solver that is getting somewhere removes far more than this share of an overlap in that time.
constexpr float min_progress = 0.05F;
// Of the thinner body. Less is harder to see than the body's jump to a free place would be.
constexpr float deep_share = 1.0F / 40;
// Of the contact tolerance. A row that was placed too tight shares its lack among all its contacts,
// and a solver may later gather it in one. No solver leaves bodies that are free this deep.
constexpr float wedged_share = 0.5F;
// The cosine of 45°. Contacts that lean more push a body aside, which ends a jam by itself.
constexpr float min_alignment = 0.7F;
// In the body's own size: a place that is farther is not beside it.
constexpr float sizes_of_reach = 2;
// Shapes that are hooked or buried never part by themselves, and may lie at the bottom of a heap.
constexpr float sizes_of_reach_if_hooked = 8;
// Of the thinner body. Its middle is then inside the other.
constexpr float buried_share = 0.5F;

// These bound a step's work. A larger world is looked over more slowly.
constexpr std::uint64_t max_looks = 16;
constexpr int max_searches = 4;
constexpr std::size_t max_chain = 256;

float thickness_of_body(const BodyRecord& record) {
    const Vec2 size = record.shape.bounds().size();
    return std::min(size.x, size.y);
}

}  // namespace

int JamSolver::steps_between_looks() const {
    return static_cast<int>(
        std::ceil(seconds_between_looks / parts_.simulation.settings().step_seconds));
}

float JamSolver::tolerance() const {
    return parts_.simulation.settings().contact_tolerance();
}

bool JamSolver::can_move(BodyIndex body) const {
    const BodyRecord& record = parts_.bodies[body];
    return layer_of(record) == Layer::dynamic && !record.pinned && parts_.joints.of(body).empty();
}

void JamSolver::note_placement(BodyIndex body) {
    if (!can_move(body)) return forget(body);
    // Its contacts are known once a step has ended.
    watched_[body] = {body, 2, std::numeric_limits<float>::max(), true};
}

void JamSolver::after_step() {
    if (!parts_.simulation.started()) return;
    searches_left_ = max_searches;
    watched_.keep_if([&](Watch& watch) {
        if (!can_move(watch.body)) return false;
        return --watch.steps_left > 0 || look_again(watch);
    });
    look_at_some();
}

// Whose turn it is follows from the step count, so a restored world takes the same turns.
void JamSolver::look_at_some() {
    const std::uint64_t slots = parts_.bodies.slot_count();
    const auto period =
        std::max<std::uint64_t>(std::uint64_t{2} * steps_between_looks(), slots / max_looks);
    for (std::uint64_t slot = parts_.moves.step_count() % period; slot < slots; slot += period) {
        const auto body = static_cast<BodyIndex>(slot);
        if (!can_move(body) || watched_.contains(body)) continue;
        if (const std::optional<Overlap> overlap = deep_overlap(body, tolerance())) {
            watched_[body] = {body, steps_between_looks(), overlap->depth};
        }
    }
}

bool JamSolver::look_again(Watch& watch) {
    const std::optional<Overlap> overlap =
        deep_overlap(watch.body, (watch.placed ? wedged_share : 1) * tolerance());
    if (!overlap) return false;
    const bool parting = overlap->depth < (1 - min_progress) * watch.depth;
    watch.easing = overlap->depth < (1 - min_progress / 10) * watch.depth;
    watch.depth = std::min(watch.depth, overlap->depth);
    watch.steps_left = steps_between_looks();
    if (parting) return true;
    if (searches_left_-- <= 0) return watch.placed;
    const bool slight = overlap->depth <= tolerance();
    if (slight && !is_wedged(watch.body, *overlap)) return false;
    const bool hooked = is_hooked(watch.body, *overlap);
    if (!is_jammed(watch, *overlap, hooked)) return watch.placed;

    const std::optional<Vec2> place = free_place_beside(watch.body, *overlap, hooked);
    if (!place) return watch.placed && !slight;
    put(watch.body, *place);
    // The room that it leaves may be enough for the rest of the jam.
    for (const BodyIndex other : chain_) {
        if (Watch* const waiting = watched_.find(other))
            waiting->steps_left = steps_between_looks();
    }
    return false;
}

// At once: on its way there, the solver would push it and its neighbours about.
void JamSolver::put(BodyIndex body, Vec2 position) {
    BodyRecord& record = parts_.bodies[body];
    if (!parts_.moves.moved_in_last_step(body)) parts_.moves.record_move(body, record.pose);
    record.pose.position = position;
    parts_.simulation.update_pose(body);
    parts_.waker.wake_neighbours(body);
}

std::optional<Separation> JamSolver::separation(BodyIndex body, BodyIndex other) {
    if (!parts_.rules.simulated(body, other) || parts_.rules.one_way().governs(body, other))
        return std::nullopt;
    return tester_.separation(placed_against(parts_.bodies[body], parts_.bodies[other]),
                              placed_against(parts_.bodies[other], parts_.bodies[body]), 0);
}

std::optional<JamSolver::Overlap> JamSolver::deep_overlap(BodyIndex body, float min_depth,
                                                          std::optional<BodyIndex> except) {
    const BodyRecord& record = parts_.bodies[body];
    const Bounds bounds = record.bounds();
    std::optional<Overlap> deepest;
    parts_.contacts.for_each_neighbour(body, [&](BodyIndex other) {
        if (other == except) return;
        const BodyRecord& neighbour = parts_.bodies[other];
        // Two shapes are no deeper in each other than their bounds are.
        if (!meet(grown(neighbour.bounds(), -min_depth), bounds)) return;
        const std::optional<Separation> found = separation(body, other);
        if (!found || -found->gap <= min_depth) return;
        const float thinner = std::min(thickness_of_body(record),
                                       thickness_of_body(neighbour.dynamic() ? neighbour : record));
        if (-found->gap <= deep_share * thinner) return;
        // Contacts come in no order, so the index settles a tie.
        if (!deepest || std::pair{-found->gap, other} > std::pair{deepest->depth, deepest->other}) {
            deepest = {other, found->normal, -found->gap, -found->gap > buried_share * thinner};
        }
    });
    return deepest;
}

bool JamSolver::is_wedged(BodyIndex body, const Overlap& overlap) {
    chain_.assign({body, overlap.other});
    const bool backed = is_backed(body, -overlap.normal);
    return is_backed(overlap.other, overlap.normal) && backed;
}

// Two that have been driven right into each other may be deepest across the row that holds them.
bool JamSolver::is_wedged_by_another(BodyIndex body, BodyIndex deepest) {
    const std::optional<Overlap> next = deep_overlap(body, tolerance(), deepest);
    return next && is_wedged(body, *next);
}

bool JamSolver::is_hooked(BodyIndex body, const Overlap& overlap) {
    return tester_.interlocked(placed_against(parts_.bodies[body], parts_.bodies[overlap.other]),
                               placed_against(parts_.bodies[overlap.other], parts_.bodies[body]));
}

bool JamSolver::is_being_crushed() const {
    return std::ranges::any_of(chain_, [&](BodyIndex link) {
        return parts_.bodies[link].motion == Motion::kinematic &&
               parts_.moves.moved_in_last_step(link);
    });
}

// A pair that only a load presses together is left alone: it would sink in again.
bool JamSolver::is_jammed(const Watch& watch, const Overlap& overlap, bool hooked) {
    const BodyIndex body = watch.body;
    const bool wedged = is_wedged(body, overlap) || is_wedged_by_another(body, overlap.other);
    // The game is to see a crush, and decide what comes of it.
    if (hooked || wedged) return !wedged || !is_being_crushed();
    // A row comes apart from its free end, so the rest of it may only be waiting.
    const auto is_easing = [&](BodyIndex link) {
        const Watch* other = watched_.find(link);
        return other != nullptr && other->easing;
    };
    return watch.placed && watch.depth > tolerance() && std::ranges::none_of(chain_, is_easing);
}

bool JamSolver::is_backed(BodyIndex body, Vec2 direction) {
    std::size_t next = chain_.size();
    for (chain_.push_back(body); next < std::min(chain_.size(), max_chain); ++next) {
        const BodyIndex link = chain_[next];
        if (!parts_.bodies[link].dynamic() || parts_.bodies[link].pinned) return true;
        // A body that is held exactly flush with a wall has no contact with it.
        const Bounds near = grown(parts_.bodies[link].bounds(), tolerance());
        for (const BodyIndex other : caster_.candidates(link, solid_layers, near)) {
            // A wall of many pieces may be at both ends.
            const bool known =
                parts_.bodies[other].dynamic() && std::ranges::count(chain_, other) > 0;
            if (!known && presses(link, other, direction)) chain_.push_back(other);
        }
    }
    return false;
}

bool JamSolver::presses(BodyIndex body, BodyIndex other, Vec2 direction) {
    if (!parts_.rules.simulated(body, other)) return false;
    return tester_.meets_toward(placed_against(parts_.bodies[body], parts_.bodies[other]),
                                placed_against(parts_.bodies[other], parts_.bodies[body]),
                                tolerance(), direction, min_alignment);
}

Hindrance JamSolver::hindrance_to(BodyIndex body, BodyIndex other) {
    const BodyRecord& record = parts_.bodies[other];
    if (other == body || record.sensor || !parts_.rules.may_collide(body, other))
        return Hindrance::none;
    if (!record.one_way) return hindrance_of(record);
    // A platform is a floor like any other to a body that is not on its way through.
    const auto found =
        tester_.separation(parts_.bodies[body].placed_solid(), record.placed_solid(), 0);
    const bool inside = found && -found->gap > tolerance();
    return inside ? Hindrance::none : Hindrance::wall;
}

std::optional<Vec2> JamSolver::free_place_beside(BodyIndex body, const Overlap& overlap,
                                                 bool hooked) {
    const float sizes = hooked || overlap.buried ? sizes_of_reach_if_hooked : sizes_of_reach;
    const BodyRecord& record = parts_.bodies[body];
    const SimulationSettings& settings = parts_.simulation.settings();
    const auto hindrance = [&](BodyIndex other) { return hindrance_to(body, other); };
    FreePlaceQuery query{.shape = record.placed(),
                         .reach = sizes * max_norm(record.bounds().size()),
                         .slop = settings.contact_tolerance() / 2,
                         .up = normalized(-settings.gravity, {}),
                         .hindrance = std::ref(hindrance),
                         .overrun = true};
    const std::optional<Vec2> place = free_space_.nearest(query);
    const Watch* const watch = watched_.find(body);
    if (place || watch == nullptr || !watch->placed || !overlap.buried) return place;
    // One that was put deep in a wall of many bodies belongs on no side of it.
    query.overrun = false;
    return free_space_.nearest(query);
}

bool JamSolver::is_stuck(BodyIndex body) {
    if (layer_of(parts_.bodies[body]) != Layer::dynamic) return false;
    const std::optional<Overlap> overlap = deep_overlap(body, tolerance());
    return overlap &&
           (!parts_.joints.of(body).empty() || (is_wedged(body, *overlap) && is_being_crushed()) ||
            !free_place_beside(body, *overlap, is_hooked(body, *overlap)));
}

}  // namespace thud::detail
