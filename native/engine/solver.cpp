#include "engine/solver.hpp"

#include <utility>

#include "engine/contact_update.hpp"
#include "engine/joint_solver.hpp"
#include "engine/joints.hpp"
#include "engine/turn.hpp"
#include "engine/wide_solver.hpp"

namespace thud::native {
namespace {

constexpr int late_bounce_passes = 4;
// One bounce can set off another within a substep.
constexpr int most_bounce_rounds = 4;
constexpr std::size_t least_rows = 128;

SolverConstants constants_for(const State& state) {
    const SimulationSettings& settings = state.settings;
    const float substep = settings.step_seconds / static_cast<float>(state.substeps);
    return {.substep_seconds = substep,

            .max_push_speed = 3 * settings.pixels_per_meter,
            .bounce_speed = settings.bounce_speed()};
}

void begin_step(State& state, Crew& crew, float substep) {
    Rows& rows = state.rows;
    for (std::vector<Row>* column : {&rows.initial, &rows.previous, &rows.travel}) {
        column->resize(rows.size());
    }
    crew.split(rows.size(), least_rows, [&](Share share) {
        for (std::uint32_t row = std::max(share.begin, 1U); row < share.end; ++row) {
            const Body& body = state.bodies[rows.body[row]];
            rows.initial[row] = rows.previous[row] = rows.velocity[row];
            rows.travel[row] = {};
            rows.velocity[row].linear += state.acceleration_of(body) * substep;
            rows.velocity[row].angular += body.angular_acceleration * substep;
        }
    });
}

// Flies as it would on any other backend, whatever the number of substeps here.
void fly(const State& state, const Body& body, Row& move, Row& velocity) {
    constexpr float substeps = SimulationSettings::flight_substeps;
    constexpr float mean_gain = (substeps + 1) / (2 * substeps);
    const float seconds = state.settings.step_seconds;
    const Row& initial = state.rows.initial[body.row];
    const Row gain{state.acceleration_of(body) * seconds, body.angular_acceleration * seconds};
    velocity = {initial.linear + gain.linear, initial.angular + gain.angular};
    move = {(initial.linear + gain.linear * mean_gain) * seconds,
            (initial.angular + gain.angular * mean_gain) * seconds};
}

// Speeds that fade away would end as subnormal numbers, which some CPUs handle very slowly.
float without_residue(float speed) {
    return magnitude(speed) < 1e-12F ? 0 : speed;
}

// Returns the body's news, which has no index unless the body is dynamic.
MovedBody move_body(State& state, std::uint32_t row, float substep) {
    const float seconds = state.settings.step_seconds;
    Rows& rows = state.rows;
    Body& body = state.bodies[rows.body[row]];
    Row& velocity = rows.velocity[row];
    Row move{rows.travel[row].linear * substep, rows.travel[row].angular * substep};
    body.supported = body.dynamic() && (body.lane_count > 0 || body.joint_count > 0);
    if (!body.supported) fly(state, body, move, velocity);
    velocity = {{without_residue(velocity.linear.x), without_residue(velocity.linear.y)},
                without_residue(velocity.angular)};

    body.center = body.center + move.linear;
    body.rotation = turned(body.rotation, move.angular);
    if (!body.dynamic()) return {no_index};

    // The move counts rather than the velocity, which leaves out being pushed clear.
    const float turn_reach = std::max(body.reach, 0.25F * state.settings.pixels_per_meter);
    const float longest_move =
        std::max(max_norm(move.linear), magnitude(move.angular) * turn_reach);
    const bool slow = longest_move < state.settings.sleep_speed() * seconds;
    body.slow_seconds = slow ? body.slow_seconds + seconds : 0;
    body.acceleration = {};
    body.angular_acceleration = 0;
    return {rows.body[row], body.pose()};
}

void move_bodies(State& state, Crew& crew, float substep, StepReport& report) {
    const std::size_t first = report.moved.size();
    const std::uint32_t count = state.rows.size() - 1;
    report.moved.resize(first + count);
    crew.split(count, least_rows, [&](Share share) {
        for (std::uint32_t i = share.begin; i < share.end; ++i) {
            report.moved[first + i] = move_body(state, i + 1, substep);
        }
    });
    std::erase_if(report.moved, [](const MovedBody& moved) { return moved.body == no_index; });
}

// The passes of one step over its contacts.
class ContactPasses {
public:
    ContactPasses(State& state, Crew& crew, const SolverConstants& constants)
        : state_(state), scratch_(state.scratch), crew_(crew), constants_(constants) {
        scratch_.all_contacts.plan(state.lanes, Schedule::Scope::all);
        scratch_.strained_contacts.plan(state.lanes, Schedule::Scope::strained);
    }

    void warm_start() {
        over_all([&](const Batch& batch, SolverNews& news) {
            warm_start_contacts(batch, state_.rows, news);
        });
        instant_restitution_ = take(&SolverNews::instant_restitution);
        late_restitution_ = take(&SolverNews::late_restitution);
    }

    void bounce() {
        for (int round = 0; instant_restitution_ && round < most_bounce_rounds; ++round) {
            over_all([&](const Batch& batch, SolverNews& news) {
                bounce_contacts(batch, state_.rows, constants_, news);
            });
            if (!take(&SolverNews::bounced)) return;
        }
    }

    void push() {
        for (int pass = 1; pass < strained_passes; ++pass) {
            scratch_.strained_contacts.run(crew_, [&](const Batch& batch, std::uint32_t) {
                push_contacts(batch, state_.rows, constants_, false);
            });
        }
        over_all([&](const Batch& batch, SolverNews&) {
            push_contacts(batch, state_.rows, constants_, true);
        });
    }

    void settle() {
        over_all([&](const Batch& batch, SolverNews& news) {
            settle_contacts(batch, state_.rows, constants_, news);
        });
        for (int pass = 0; late_restitution_ && pass < late_bounce_passes; ++pass) {
            over_all([&](const Batch& batch, SolverNews&) {
                refine_contacts(batch, state_.rows, constants_);
            });
        }
    }

private:
    template <class Pass>
    void over_all(const Pass& pass) {
        scratch_.all_contacts.run(crew_, [&](const Batch& batch, std::uint32_t share) {
            pass(batch, scratch_.shares[share].news);
        });
    }

    // Whether any thread raised the flag, which is lowered again.
    bool take(bool SolverNews::*flag) {
        bool raised = false;
        for (ShareScratch& share : scratch_.shares)
            raised |= std::exchange(share.news.*flag, false);
        return raised;
    }

    State& state_;
    State::Scratch& scratch_;
    Crew& crew_;
    SolverConstants constants_;
    bool instant_restitution_ = false;
    bool late_restitution_ = false;
};

void gather_news(State& state, StepReport& report) {
    std::vector<std::uint32_t>& touched = state.scratch.ids;
    touched.clear();
    for (ShareScratch& share : state.scratch.shares) {
        SolverNews& news = share.news;
        touched.insert(touched.end(), news.touched.begin(), news.touched.end());
        state.outdated.insert(state.outdated.end(), news.outdated.begin(), news.outdated.end());
        news.touched.clear();
        news.outdated.clear();
    }
    report_touches(state, touched, report);
}

}  // namespace

// Many small steps of one pass each are far stiffer than a few steps of many passes (Macklin and
// others, "Small Steps in Physics Simulation").
void solve(State& state, Crew& crew, StepReport& report) {
    const SolverConstants constants = constants_for(state);
    ContactPasses contacts(state, crew, constants);
    begin_step(state, crew, constants.substep_seconds);
    begin_joints(state);
    warm_start_joints(state);
    contacts.warm_start();
    for (int substep = 1; substep <= state.substeps; ++substep) {
        contacts.bounce();
        push_joints(state, constants);
        contacts.push();
        crew.split(state.rows.size(), least_rows, [&](Share share) {
            end_substep(state.rows, share.begin, share.end, substep < state.substeps);
        });
    }
    settle_joints(state, constants);
    contacts.settle();
    move_bodies(state, crew, constants.substep_seconds, report);
    gather_news(state, report);
}

}  // namespace thud::native
