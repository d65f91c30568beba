#include <thud/config.hpp>

#include "support/checks.hpp"

namespace thud {

Vec2 gravity_of(const Config& config) {
    return config.gravity.value_or(Vec2{0, config.y_axis == YAxis::down ? 980.0F : -980.0F});
}

void validate(const Config& config) {
    detail::check_within("gravity", gravity_of(config), limits::acceleration);
    detail::check_range("steps_per_second", config.steps_per_second, 1, 10'000);
    detail::check_range("pixels_per_meter", config.pixels_per_meter, 1, 10'000);
    detail::check_range("threads", config.threads, 1, 1024);
    detail::check_range("hit_speed", config.hit_speed.value_or(0), 0, limits::speed);
    detail::check_range("bounce_speed", config.bounce_speed.value_or(0), 0, limits::speed);
}

}  // namespace thud
