#include <thud/math.hpp>

#include <array>
#include <limits>

namespace thud {
namespace {

// 1 - x²/(n(n+1)) (1 - x²/((n+2)(n+3)) (...)): the series of cos x from n = 1, of sin x / x from 2.
double alternating_series(double x, int first) {
    double sum = 1;
    for (int n = first + 12; n >= first; n -= 2) sum = 1 - x * x / (n * (n + 1)) * sum;
    return sum;
}

// For x from 0 to 1, within 1e-9: a fit at Chebyshev nodes, far finer than the floats it is given.
// Terms are summed in pairs (Estrin's scheme), since every moving sprite waits for the result.
double arc_tangent(double x) {
    constexpr std::array c{1.0,
                           -0.333333332933,
                           0.199999902759,
                           -0.142853179637,
                           0.111047067866,
                           -0.0903674233094,
                           0.0741749692885,
                           -0.0576071601245,
                           0.0383274450938,
                           -0.0192610806369,
                           0.00620725423774,
                           -0.000936299417195};
    const double s = x * x;
    const double s2 = s * s;
    const double s4 = s2 * s2;
    const auto four_terms = [&](std::size_t i) {
        return (c[i] + c[i + 1] * s) + (c[i + 2] + c[i + 3] * s) * s2;
    };
    return x * (four_terms(0) + four_terms(4) * s4 + four_terms(8) * (s4 * s4));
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

// So does its arc tangent. This one has no branch, since the angles in a pile are random.
Angle angle_of(Rotation rotation) {
    constexpr double pi = std::numbers::pi;
    static constexpr std::array nearest_axis{0.0, pi / 2, pi, pi / 2};
    static constexpr std::array side_of_axis{1.0, -1.0, -1.0, 1.0};
    const float across = std::abs(rotation.cos);
    const float along = std::abs(rotation.sin);
    const std::size_t octant =
        (std::signbit(across - along) ? 1 : 0) + (std::signbit(rotation.cos) ? 2 : 0);
    // `min` and `max` pass on a NaN that comes first, so each of the two comes first once.
    const double longer =
        std::max(double{std::max(along, across)}, std::numeric_limits<double>::min());
    const double from_axis = arc_tangent(std::min(across, along) / longer);
    return radians(std::copysign(nearest_axis[octant] + side_of_axis[octant] * from_axis,
                                 double{rotation.sin}));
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
