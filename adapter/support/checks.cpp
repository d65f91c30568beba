#include "support/checks.hpp"

#include <thud/error.hpp>

#include "support/decimal.hpp"

namespace thud::detail {
namespace {

[[noreturn]] void throw_refusal(std::string_view field, std::string_view wanted,
                                const std::string& value) {
    throw Error(std::string(field) + " must be " + std::string(wanted) + ", but is " + value);
}

}  // namespace

std::string to_text(double value) {
    if (std::isnan(value)) return "NaN";
    // Seven digits show a float as it was typed.
    return decimal(value, 7);
}

std::string to_text(Vec2 value) {
    return "(" + to_text(value.x) + ", " + to_text(value.y) + ")";
}

void refuse(std::string_view field, std::string_view wanted, double value) {
    throw_refusal(field, wanted, to_text(value));
}

void refuse(std::string_view field, std::string_view wanted, Vec2 value) {
    throw_refusal(field, wanted, to_text(value));
}

void refuse_beyond(std::string_view field, float limit, Vec2 value) {
    refuse(field, "finite and from " + to_text(-limit) + " to " + to_text(limit), value);
}

void check_range(std::string_view field, double value, double min, double max) {
    if (value >= min && value <= max) return;
    refuse(field, "from " + to_text(min) + " to " + to_text(max), value);
}

void check_finite(std::string_view field, double value) {
    if (!std::isfinite(value)) refuse(field, "finite", value);
}

}  // namespace thud::detail
