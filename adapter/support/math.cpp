#include <thud/math.hpp>

namespace thud {
namespace {

// 1 - x²/(n(n+1)) (1 - x²/((n+2)(n+3)) (...)): the series of cos x from n = 1, of sin x / x from 2.
double alternating_series(double x, int first) {
    double sum = 1;
    for (int n = first + 12; n >= first; n -= 2) sum = 1 - x * x / (n * (n + 1)) * sum;
    return sum;
}

}  // namespace

// The C library's sine and cosine differ between platforms in the last bit.
Rotation Angle::rotation() const {
    if (radians_ == 0) return {};
    int quarters = 0;
    double rest = std::remquo(radians_, std::numbers::pi / 2, &quarters);
    // A right angle that came through a float is still a right angle.
    if (std::abs(rest) < std::min(1e-7 * std::abs(radians_), 1e-6)) rest = 0;
    const auto cos = static_cast<float>(alternating_series(rest, 1));
    const auto sin = static_cast<float>(rest * alternating_series(rest, 2));
    switch (quarters & 3) {
        case 0:
            return {cos, sin};
        case 1:
            return {0 - sin, cos};
        case 2:
            return {-cos, 0 - sin};
        default:
            return {sin, -cos};
    }
}

Angle angle_of(Rotation rotation) {
    return radians(std::atan2(double{rotation.sin}, double{rotation.cos}));
}

Pose interpolate(const Pose& from, const Pose& to, float fraction) {
    if (fraction == 1) return to;
    const Vec2 position = lerp(from.position, to.position, fraction);
    if (from.rotation == to.rotation) return {position, to.rotation};

    const Rotation turn = inverse(from.rotation) * to.rotation;
    if (turn.cos < 0.99F) return {position, from.rotation * (angle_of(turn) * fraction).rotation()};
    // The chord of a small turn is within 0.003° of the arc, and much cheaper.
    const Vec2 direction = normalized(
        lerp({from.rotation.cos, from.rotation.sin}, {to.rotation.cos, to.rotation.sin}, fraction));
    return {position, {direction.x, direction.y}};
}

}  // namespace thud
