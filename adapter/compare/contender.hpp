#pragma once

#include <optional>
#include <vector>

#include "compare/observer.hpp"

namespace thud::detail {

/// One run of a comparison, and its report as far as it has got.
class Contender {
public:
    Contender(const Backend& backend, float tolerance, float nudge);

    /// Starts the run at step zero, and steps it after that. Passes on what the run throws.
    void advance(std::uint64_t step, const PlaythroughSource& source, Roster& roster, bool last);
    void fail(std::uint64_t step, const std::exception& error);
    /// Fills in the errors of the latest step.
    void measure(Contender& reference, const Roster& roster);

    [[nodiscard]] bool running() const { return !report_.failure; }
    [[nodiscard]] bool diverged_at(std::uint64_t step) const;
    /// Of a run that has started.
    [[nodiscard]] const World& world() const { return observer_->world(); }
    [[nodiscard]] Playback::View view();
    /// Hands over the report. `comparison` has its names and settings; `nudged` may be null.
    [[nodiscard]] RunReport finish(const Comparison& comparison, const Contender& reference,
                                   const Contender* nudged);

private:
    [[nodiscard]] bool strayed_by(Role role, std::uint64_t step) const;

    const Backend* backend_;
    float tolerance_;
    float nudge_;
    std::optional<Observer> observer_;
    RunReport report_;
    /// By role, the step at which each body first strayed.
    std::vector<std::optional<std::uint64_t>> strayed_at_;
    Role first_stray_ = 0;
};

}  // namespace thud::detail
