#include <thud/comparison.hpp>

#include <algorithm>

namespace thud {
namespace {

float largest(const std::vector<StepSample>& samples, float StepSample::*field) {
    return samples.empty() ? 0 : std::ranges::max(samples, {}, field).*field;
}

}  // namespace

float RunReport::max_position_error() const {
    return largest(samples, &StepSample::position_error);
}

float RunReport::max_angle_error() const {
    return largest(samples, &StepSample::angle_error);
}

float RunReport::max_penetration() const {
    return largest(samples, &StepSample::penetration);
}

double RunReport::final_energy() const {
    return samples.empty() ? 0 : samples.back().energy;
}

double RunReport::seconds_per_step() const {
    double total = 0;
    for (const StepSample& sample : samples) total += sample.seconds;
    return samples.size() < 2 ? 0 : total / static_cast<double>(samples.size() - 1);
}

bool Comparison::agrees() const {
    return std::ranges::all_of(runs, &RunReport::agrees);
}

}  // namespace thud
