#include <thud/compare.hpp>

#include <algorithm>
#include <utility>

#include "compare/contender.hpp"
#include "compare/links.hpp"
#include "support/checks.hpp"

namespace thud {
namespace {

using detail::Contender;

constexpr std::uint64_t default_steps = 600;

/// A nudge that grows less than this was only carried along.
constexpr float chaotic_growth = 100;

/// What playback may hold: about 120 MB, and as much again for the steps that a report links to.
constexpr std::size_t most_poses = 5'000'000;
constexpr std::size_t most_frames = 16'000;

void check_request(std::span<const Backend> backends, const CompareOptions& options) {
    detail::check_range("tolerance", options.tolerance, 0, 1e9F);
    detail::check_range("nudge", options.nudge, 0, 1);
    if (backends.size() < 2) {
        throw Error("a comparison needs at least two backends, not " +
                    std::to_string(backends.size()));
    }
    const std::span<const Backend> others = backends.subspan(1);
    for (const Backend& backend : others) {
        const auto same = [&](const Backend& b) { return b.schema.name == backend.schema.name; };
        if (std::ranges::count_if(others, same) > 1) {
            throw Error("the backend '" + backend.schema.name + "' is listed twice");
        }
    }
}

/// A map has a disabled body for each piece of its decoration, and their outlines would hide the
/// few bodies that play.
void leave_out_idle_bodies(std::vector<Playback::Frame>& frames, std::size_t body_count) {
    std::vector<bool> plays(body_count);
    for (const Playback::Frame& frame : frames) {
        for (const Playback::View& view : frame.views) {
            for (std::size_t role = 0; role < view.bodies.size(); ++role) {
                const Playback::Body& body = view.bodies[role];
                const bool enabled = body.state != Playback::State::absent &&
                                     body.state != Playback::State::disabled;
                if (enabled || body.stray) plays[role] = true;
            }
        }
    }
    for (Playback::Frame& frame : frames) {
        for (Playback::View& view : frame.views) {
            for (std::size_t role = 0; role < view.bodies.size(); ++role) {
                if (!plays[role]) view.bodies[role] = Playback::Body{};
            }
        }
    }
}

/// Steps every run in turn, so that no run's history has to be kept for the others.
class Lockstep {
public:
    Lockstep(const PlaythroughSource& source, std::span<const Backend> backends,
             const CompareOptions& options)
        : source_(source),
          backends_(backends),
          options_(options),
          shown_(backends.size()),
          roster_(options.playback) {
        for (const Backend& backend : backends) runs_.emplace_back(backend, options.tolerance, 0);
        if (options.nudge > 0) {
            runs_.emplace_back(backends.front(),
                               std::max(options.tolerance, chaotic_growth * options.nudge),
                               options.nudge);
        }
    }

    [[nodiscard]] std::uint64_t steps() const { return options_.steps.value_or(default_steps); }

    void advance(std::uint64_t step) {
        step_runs(step);
        if (options_.playback) keep_frame(step, step == steps());
    }

    Comparison finish() {
        const Contender& reference = runs_.front();
        Comparison comparison{.steps = steps(),
                              .step_seconds = reference.world().step_seconds(),
                              .y_axis = reference.world().config().y_axis,
                              .tolerance = options_.tolerance,
                              .nudge = options_.nudge,
                              .bodies = roster_.names()};
        Contender* const nudged = runs_.size() > shown_ ? &runs_.back() : nullptr;
        for (Contender& run : shown()) {
            comparison.runs.push_back(run.finish(comparison, reference, nudged));
        }
        if (nudged != nullptr) comparison.nudged = nudged->finish(comparison, reference, nudged);
        if (options_.playback) add_linked_frames(detail::linked_steps(comparison));
        leave_out_idle_bodies(frames_, roster_.names().size());
        comparison.playback = {roster_.shapes(), std::move(frames_)};
        return comparison;
    }

private:
    /// All but the nudged run.
    std::span<Contender> shown() { return std::span{runs_}.first(shown_); }

    void step_runs(std::uint64_t step) {
        const bool last = step == steps();
        Contender& reference = runs_.front();
        reference.advance(step, source_, roster_, last);
        for (Contender& run : std::span{runs_}.subspan(1)) {
            if (!run.running()) continue;
            try {
                run.advance(step, source_, roster_, last);
                run.measure(reference, roster_);
            } catch (const std::exception& error) {
                run.fail(step, error);
            }
        }
    }

    void add_frame(std::uint64_t step, bool essential) {
        Playback::Frame frame{step, essential};
        for (Contender& run : shown()) frame.views.push_back(run.view());
        frames_.push_back(std::move(frame));
    }

    // Which events are one-sided is known only at the end, when their frames may have been thinned
    // out. Runs repeat, so they are played again as far as the last of those.
    void add_linked_frames(std::vector<std::uint64_t> wanted) {
        std::erase_if(wanted, [&](std::uint64_t step) {
            return std::ranges::binary_search(frames_, step, {}, &Playback::Frame::step);
        });
        wanted.resize(std::min(wanted.size(), most_poses / (shown_ * roster_.names().size() + 1)));
        if (wanted.empty()) return;
        runs_.clear();
        for (const Backend& backend : backends_) runs_.emplace_back(backend, options_.tolerance, 0);
        for (std::uint64_t step = 0; step <= wanted.back(); ++step) {
            step_runs(step);
            if (std::ranges::binary_search(wanted, step)) add_frame(step, false);
        }
        std::ranges::sort(frames_, {}, &Playback::Frame::step);
    }

    void keep_frame(std::uint64_t step, bool last) {
        const auto diverges = [step](const Contender& run) { return run.diverged_at(step); };
        const bool essential = last || std::ranges::any_of(runs_, diverges);
        if (!essential && step % stride_ != 0) return;
        add_frame(step, essential);

        const std::size_t poses = frames_.size() * shown_ * roster_.names().size();
        if ((poses <= most_poses && frames_.size() <= most_frames) || stride_ > step) return;
        stride_ *= 2;
        std::erase_if(frames_, [&](const Playback::Frame& kept) {
            return !kept.essential && kept.step % stride_ != 0;
        });
    }

    const PlaythroughSource& source_;
    std::span<const Backend> backends_;
    const CompareOptions& options_;
    std::size_t shown_;
    detail::Roster roster_;
    std::vector<Contender> runs_;
    std::vector<Playback::Frame> frames_;
    std::uint64_t stride_ = 1;
};

}  // namespace

std::string Playthrough::name(BodyId body) const {
    const std::string name = "body-" + std::to_string(body.index + 1);
    // Generations are odd while a body lives, so this counts the uses of its slot.
    const std::uint32_t use = (body.generation + 1) / 2;
    return use == 1 ? name : name + "." + std::to_string(use);
}

Comparison compare(const PlaythroughSource& source, std::span<const Backend> backends,
                   const CompareOptions& options) {
    if (!source) throw Error("a comparison needs a source of playthroughs");
    check_request(backends, options);
    Lockstep lockstep(source, backends, options);
    for (std::uint64_t step = 0; step <= lockstep.steps(); ++step) {
        lockstep.advance(step);
        if (options.on_step) options.on_step(step);
    }
    return lockstep.finish();
}

}  // namespace thud
