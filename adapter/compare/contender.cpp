#include "compare/contender.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace thud::detail {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

/// Infinite if only one of the two exists.
float distance_between(const Playback::Body& a, const Playback::Body& b) {
    const bool has_a = a.state != Playback::State::absent;
    const bool has_b = b.state != Playback::State::absent;
    if (has_a != has_b) return infinity;
    return length(a.position - b.position);
}

}  // namespace

Contender::Contender(const Backend& backend, float tolerance, float nudge)
    : backend_(&backend),
      tolerance_(tolerance),
      nudge_(nudge),
      report_{.backend = backend.schema.name, .version = backend.version} {}

void Contender::advance(std::uint64_t step, const PlaythroughSource& source, Roster& roster,
                        bool last) {
    if (step == 0) observer_.emplace(source(*backend_), roster, nudge_);
    if (step == 0 && last) observer_->detect();
    report_.samples.push_back(observer_->observe(step));
    if (!observer_->at_rest()) {
        report_.rest_step.reset();
    } else if (!report_.rest_step) {
        report_.rest_step = step;
    }
}

void Contender::fail(std::uint64_t step, const std::exception& error) {
    report_.failure = {step, error.what()};
    report_.rest_step.reset();
}

void Contender::measure(Contender& reference, const Roster& roster) {
    const std::size_t count = roster.names().size();
    std::vector<Playback::Body>& ours = observer_->bodies();
    std::vector<Playback::Body>& theirs = reference.observer_->bodies();
    ours.resize(count);
    theirs.resize(count);
    strayed_at_.resize(count);

    const std::uint64_t step = report_.samples.size() - 1;
    StepSample& sample = report_.samples.back();
    Role farthest = 0;
    float farthest_distance = 0;
    for (Role role = 0; role < count; ++role) {
        const float distance = distance_between(ours[role], theirs[role]);
        if (distance < infinity) {
            const float turn = std::remainder(ours[role].degrees - theirs[role].degrees, 360.0F);
            ours[role].error = distance;
            sample.position_error = std::max(sample.position_error, distance);
            sample.angle_error = std::max(sample.angle_error, std::abs(turn));
        }
        if (distance <= tolerance_) continue;
        ours[role].stray = true;
        ++sample.strays;
        if (!strayed_at_[role]) strayed_at_[role] = step;
        if (distance > farthest_distance) {
            farthest = role;
            farthest_distance = distance;
        }
    }

    if (sample.strays == 0 || report_.first_divergence) return;
    first_stray_ = farthest;
    report_.first_divergence = {.step = step, .body = roster.names()[farthest]};
    if (farthest_distance < infinity) report_.first_divergence->distance = farthest_distance;
}

bool Contender::diverged_at(std::uint64_t step) const {
    return report_.first_divergence && report_.first_divergence->step == step;
}

Playback::View Contender::view() {
    if (!running()) return {};
    return {observer_->bodies(), observer_->joints()};
}

bool Contender::strayed_by(Role role, std::uint64_t step) const {
    return role < strayed_at_.size() && strayed_at_[role] && *strayed_at_[role] <= step;
}

RunReport Contender::finish(const Comparison& comparison, const Contender& reference,
                            const Contender* nudged) {
    if (observer_ && this != &reference) {
        find_one_sided(reference.observer_->events(), observer_->events(), comparison, report_);
    }
    if (report_.first_divergence && nudged != nullptr) {
        // Engines start further apart than the nudge does, so it needs time to catch up.
        const auto second = static_cast<std::uint64_t>(std::lround(1 / comparison.step_seconds));
        report_.first_divergence->chaotic =
            nudged->strayed_by(first_stray_, report_.first_divergence->step + second);
    }
    return std::move(report_);
}

}  // namespace thud::detail
