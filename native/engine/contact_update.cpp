#include "engine/contact_update.hpp"

#include <bit>
#include <utility>

#include <hwy/cache_control.h>

#include "engine/contacts.hpp"
#include "engine/islands.hpp"
#include "engine/lane_setup.hpp"
#include "engine/narrow_phase.hpp"
#include "engine/scene_order.hpp"
#include "engine/wide_narrow_phase.hpp"

namespace thud::native {
namespace {

constexpr std::size_t min_contacts = 64;

std::vector<Finding>& findings_of(State& state) {
    return state.scratch.per_worker.front().findings;
}

bool parted(const State& state, const Measurement& measurement) {
    return measurement.count == 0 || measurement.min_gap() > parting_gap(state);
}

// Colliders and bodies lie all over memory, and the first lead to the second.
void prefetch_colliders(const State& state, IdPair pair) {
    hwy::Prefetch(&state.colliders[pair.a]);
    hwy::Prefetch(&state.colliders[pair.b]);
}

void prefetch_bodies(const State& state, IdPair pair) {
    hwy::Prefetch(&state.bodies[state.colliders[pair.a].body]);
    hwy::Prefetch(&state.bodies[state.colliders[pair.b].body]);
}

/// Measures watched contacts a block's worth at a time.
class Watcher {
public:
    Watcher(const State& state, WorkerScratch& scratch) : state_(state), scratch_(scratch) {}

    void look_at(std::span<WatchedContact> watched) {
        for (std::size_t first = 0; first < watched.size(); first += 64)
            look_at_some(watched.subspan(first, std::min<std::size_t>(64, watched.size() - first)));
        if (count_ > 0) measure_gathered();
    }

private:
    // Which bounds meet is too random to branch on, so the answers are gathered as bits.
    void look_at_some(std::span<WatchedContact> watched) {
        std::uint64_t near = 0;
        std::uint64_t news = 0;
        for (std::size_t i = 0; i < watched.size(); ++i) {
            const ColliderBounds& a = state_.bounds[watched[i].colliders.a];
            const ColliderBounds& b = state_.bounds[watched[i].colliders.b];
            near |= std::uint64_t{meet(a.swept, b.swept)} << i;
            news |= (std::uint64_t{!meet(a.padded, b.padded)} | std::uint64_t{!watched[i].apart})
                    << i;
        }
        for (std::uint64_t rest = near; rest != 0; rest &= rest - 1)
            prefetch_colliders(state_, watched[std::countr_zero(rest)].colliders);
        for (std::uint64_t rest = news & ~near; rest != 0; rest &= rest - 1) {
            WatchedContact& entry = watched[std::countr_zero(rest)];
            if (!meet(state_.bounds[entry.colliders.a].padded,
                      state_.bounds[entry.colliders.b].padded))
                scratch_.ids.push_back(entry.contact);
            note_apart(entry);
        }
        for (std::uint64_t rest = near; rest != 0; rest &= rest - 1)
            prefetch_bodies(state_, watched[std::countr_zero(rest)].colliders);
        for (; near != 0; near &= near - 1) {
            entries_[count_] = &watched[std::countr_zero(near)];
            pairs_[count_] = entries_[count_]->colliders;
            if (++count_ == block_lanes) measure_gathered();
        }
    }

    void note_apart(WatchedContact& entry) {
        if (!std::exchange(entry.apart, true)) scratch_.findings.push_back({entry.contact});
    }

    void measure_gathered() {
        if (state_.vector_narrow_phase) measure_pairs(state_, pairs_, count_, measurements_);
        for (std::size_t i = 0; i < count_; ++i) {
            if (!state_.vector_narrow_phase) measurements_[i] = measure(state_, pairs_[i]);
            if (measurements_[i].count > 0) {
                scratch_.findings.push_back({entries_[i]->contact, measurements_[i]});
            } else {
                note_apart(*entries_[i]);
            }
        }
        count_ = 0;
    }

    const State& state_;
    WorkerScratch& scratch_;
    std::array<WatchedContact*, block_lanes> entries_{};
    std::array<IdPair, block_lanes> pairs_{};
    std::array<Measurement, block_lanes> measurements_{};
    std::size_t count_ = 0;
};

Lane keep_warm_start(State& state, Contact& contact) {
    const Lane lane = state.lanes[contact.lane];
    contact.warm_start = read_warm_start(lane, contact.lane.kind.point_count);
    return lane;
}

// Most contacts only need their lanes rewritten, which touches nothing that another thread does.
void measure_singly(State& state, std::uint32_t id, WorkerScratch& scratch) {
    Contact& contact = state.contacts[id];
    const Lane lane = keep_warm_start(state, contact);
    const Measurement measurement = measure(state, contact.colliders);
    const bool needs_leader = measurement.count == 0 || measurement.screened ||
                              (contact.reported && parted(state, measurement)) ||
                              measurement.count != contact.lane.kind.point_count;
    if (needs_leader) {
        scratch.findings.push_back({id, measurement});
    } else {
        write_lane(state, contact, measurement, lane);
    }
}

void measure_outdated(State& state, const OutdatedBlock& outdated, WorkerScratch& scratch) {
    ContactBlock& block = *outdated.block;
    const std::size_t first_finding = scratch.findings.size();
    // A vector takes as long for one contact as for all.
    if (state.vector_narrow_phase && !std::has_single_bit(outdated.lanes)) {
        refresh_lanes(state, block, outdated.kind.point_count, scratch);
    } else {
        for (unsigned rest = outdated.lanes; rest != 0; rest &= rest - 1) {
            scratch.ids.push_back(block.contact[std::countr_zero(rest)]);
        }
    }
    for (const Finding& finding : std::span{scratch.findings}.subspan(first_finding)) {
        keep_warm_start(state, state.contacts[finding.contact]);
    }
    for (const std::uint32_t id : scratch.ids) measure_singly(state, id, scratch);
    scratch.ids.clear();
}

bool still_touch(const State& state, IdPair bodies) {
    const auto is_one_piece = [&](BodyIndex body) {
        return state.colliders[state.bodies[body].first_collider].next == no_index;
    };
    if (is_one_piece(bodies.a) && is_one_piece(bodies.b)) return false;
    bool found = false;
    state.contacts.for_each_edge(bodies.b, [&](std::uint32_t id, BodyIndex other) {
        found = found || (other == bodies.a && state.contacts[id].reported);
    });
    return found;
}

void report_parting(State& state, std::uint32_t id, StepReport& report) {
    if (!std::exchange(state.contacts[id].reported, false)) return;
    const IdPair bodies = state.contacts.nodes(id);
    // The world would measure the pair in each step for as long as other pieces touched.
    if (!still_touch(state, bodies))
        report.changes.push_back({.a = bodies.a, .b = bodies.b, .touching = false});
}

// Gathers the threads' findings, and returns those from `first` on in the scene's order.
std::span<const Ranked> rank_findings(State& state, std::size_t first) {
    State::Scratch& scratch = state.scratch;
    std::vector<Finding>& findings = findings_of(state);
    for (WorkerScratch& worker : std::span{scratch.per_worker}.subspan(1)) {
        findings.insert(findings.end(), worker.findings.begin(), worker.findings.end());
        worker.findings.clear();
    }
    scratch.ranked.clear();
    for (auto place = static_cast<std::uint32_t>(first); place < findings.size(); ++place) {
        scratch.ranked.push_back({key_of(state.contacts.nodes(findings[place].contact)), place});
    }
    sort_by_scene(state, [&](std::uint32_t place) {
        return state.contacts[findings[place].contact].colliders;
    });
    return scratch.ranked;
}

// Lets the world refuse the contact, and tells it of a parting. Returns whether it is to be solved.
bool screen(State& state, Finding& finding, StepReport& report) {
    auto& [id, measurement] = finding;
    Contact& contact = state.contacts[id];
    if (measurement.screened) measurement = screened(state, contact.colliders, measurement);
    if (parted(state, measurement)) report_parting(state, id, report);
    if (measurement.count > 0) return true;
    leave_solver(state, id);
    contact.warm_start.count = 0;
    return false;
}

void update_watched(State& state, Workers& workers, StepReport& report) {
    State::Scratch& scratch = state.scratch;
    std::vector<Finding>& findings = findings_of(state);
    // Waking a body adds its contacts to the end of the list, so an island joins in at once.
    for (std::size_t done = 0; done < state.watched.size();) {
        const std::span<WatchedContact> waiting = std::span{state.watched}.subspan(done);
        done = state.watched.size();
        const std::size_t first = findings.size();
        workers.split(waiting.size(), min_contacts, [&](Range range) {
            Watcher{state, scratch.per_worker[range.index]}.look_at(range.of(waiting));
        });
        for (const Ranked& item : rank_findings(state, first)) {
            if (!screen(state, findings[item.place], report)) continue;
            const IdPair bodies = state.contacts.nodes(findings[item.place].contact);
            wake_island(state, bodies.a);
            wake_island(state, bodies.b);
            scratch.unwritten.push_back(item.place);
        }
    }
    for (const std::uint32_t place : scratch.unwritten)
        stop_watching(state, findings[place].contact);
    for (WorkerScratch& worker : scratch.per_worker) {
        for (const std::uint32_t id : worker.ids) remove_contact(state, id);
        worker.ids.clear();
    }
}

void update_outdated(State& state, Workers& workers, StepReport& report) {
    State::Scratch& scratch = state.scratch;
    std::vector<Finding>& findings = findings_of(state);
    const std::size_t first = findings.size();
    scratch.outdated.clear();
    state.lanes.for_each_block([&](ContactBlock& block, LaneKind kind) {
        if (const unsigned lanes = block.outdated(); lanes != 0)
            scratch.outdated.push_back({&block, lanes, kind});
    });
    workers.split(scratch.outdated.size(), min_contacts / block_lanes, [&](Range range) {
        const std::span<const OutdatedBlock> blocks = range.of(std::span{scratch.outdated});
        const auto prefetch = [&](std::size_t place, auto what) {
            if (place >= blocks.size()) return;
            for (unsigned rest = blocks[place].lanes; rest != 0; rest &= rest - 1)
                what(state, blocks[place].block->colliders[std::countr_zero(rest)]);
        };
        for (std::size_t place = 0; place < blocks.size(); ++place) {
            prefetch(place + 2, prefetch_colliders);
            prefetch(place + 1, prefetch_bodies);
            measure_outdated(state, blocks[place], scratch.per_worker[range.index]);
        }
    });

    for (const Ranked& item : rank_findings(state, first)) {
        const auto& [id, measurement] = findings[item.place];
        if (!screen(state, findings[item.place], report)) {
            watch(state, id);
            continue;
        }
        change_lane(state, id, lane_kind_for(state, id, measurement));
        scratch.unwritten.push_back(item.place);
    }
}

void write_lanes(State& state, Workers& workers) {
    const std::span<const std::uint32_t> unwritten = state.scratch.unwritten;
    workers.split(unwritten.size(), min_contacts, [&](Range range) {
        for (const std::uint32_t place : range.of(unwritten)) {
            const auto& [id, measurement] = findings_of(state)[place];
            const Contact& contact = state.contacts[id];
            write_lane(state, contact, measurement, state.lanes[contact.lane]);
        }
    });
}

}  // namespace

void update_contacts(State& state, Workers& workers, StepReport& report) {
    State::Scratch& scratch = state.scratch;
    std::vector<Finding>& findings = findings_of(state);
    update_watched(state, workers, report);
    const std::size_t arrival_count = scratch.unwritten.size();
    update_outdated(state, workers, report);

    const auto arrivals = std::span{scratch.unwritten}.first(arrival_count);
    std::size_t refinable_arrivals = 0;
    for (const std::uint32_t place : arrivals) {
        const auto& [id, measurement] = findings[place];
        if (state.bodies[state.contacts.nodes(id).b].refinable) ++refinable_arrivals;
        enter_solver(state, id, lane_kind_for(state, id, measurement));
    }
    write_lanes(state, workers);
    // Many new contacts at once are a new structure, whose weight should be known before it sinks.
    if (8 * refinable_arrivals > state.lanes.count()) state.levels.request();
    scratch.unwritten.clear();
    findings.clear();
}

void report_touch(State& state, std::uint32_t id, const std::vector<Spatial>& velocities,
                  StepReport& report) {
    Contact& contact = state.contacts[id];
    const Lane lane = state.lanes[contact.lane];
    contact.reported = true;
    lane[reported] = 1;

    const IdPair bodies = state.contacts.nodes(id);
    const Vec2 arm_a = read_arm(lane, contact.lane.kind.point_count, lever_a);
    const Vec2 arm_b = read_arm(lane, contact.lane.kind.point_count, lever_b);
    const Vec2 velocity_a = velocity_at(velocity_of(velocities[lane.slot_a()]), arm_a);
    const Vec2 velocity_b = velocity_at(velocity_of(velocities[lane.slot_b()]), arm_b);
    report.changes.push_back(
        {.a = bodies.a,
         .b = bodies.b,
         .touching = true,
         .point = rounded(state.placement_of(state.bodies[bodies.a]).center + arm_a),
         .axis = {lane[axis_x], lane[axis_y]},
         .relative_velocity = velocity_b - velocity_a});
}

void report_touches(State& state, std::span<const std::uint32_t> ids, StepReport& report) {
    std::vector<Ranked>& ranked = state.scratch.ranked;
    ranked.clear();
    for (const std::uint32_t id : ids) ranked.push_back({key_of(state.contacts.nodes(id)), id});
    sort_by_scene(state, [&](std::uint32_t id) { return state.contacts[id].colliders; });

    for (const Ranked& item : ranked) {
        report_touch(state, item.place, state.solver_bodies.planned_velocity, report);
    }
}

}  // namespace thud::native
