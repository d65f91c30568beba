#include <thud/pair_tests.hpp>

#include <thud/backend/backend.hpp>
#include <thud/error.hpp>

#include "shapes/pair_tester.hpp"

namespace thud {
namespace {

using detail::PairTester;

detail::PlacedShape placed_of(const PosedShape& posed) {
    return {posed.shape(), posed.pose()};
}

std::optional<Contact> contact_by(PairTester& tester, const PosedShape& a, const PosedShape& b) {
    if (!tester.overlaps(placed_of(a), placed_of(b))) return std::nullopt;
    // The reach covers the rounding by which the two tests can differ.
    const std::optional<Separation> found = tester.separation(placed_of(a), placed_of(b), 1);
    if (!found) return std::nullopt;
    return Contact{found->point, found->normal, std::max(0.0F, -found->gap)};
}

std::unique_ptr<Detector> detector_of(const Backend& backend) {
    std::unique_ptr<Detector> detector;
    if (backend.make_detector) detector = backend.make_detector({});
    if (!detector) throw Error("the backend's make_detector returned no detector");
    return detector;
}

}  // namespace

bool overlaps(const PosedShape& a, const PosedShape& b) {
    return PairTester{}.overlaps(placed_of(a), placed_of(b));
}

std::optional<Contact> contact(const PosedShape& a, const PosedShape& b) {
    PairTester tester;
    return contact_by(tester, a, b);
}

Vec2 separate(const PosedShape& a, const PosedShape& b) {
    return PairTester{}.parting_move(placed_of(a), placed_of(b));
}

struct PairTests::State {
    explicit State(const Backend& backend) : detector(detector_of(backend)) {}

    std::unique_ptr<Detector> detector;
    PairTester tester{*detector};
};

PairTests::PairTests(const Backend& backend) : state_(std::make_unique<State>(backend)) {}
PairTests::PairTests(PairTests&& other) noexcept = default;
PairTests& PairTests::operator=(PairTests&& other) noexcept = default;
PairTests::~PairTests() = default;

bool PairTests::overlaps(const PosedShape& a, const PosedShape& b) {
    return state_->tester.overlaps(placed_of(a), placed_of(b));
}

std::optional<Contact> PairTests::contact(const PosedShape& a, const PosedShape& b) {
    return contact_by(state_->tester, a, b);
}

Vec2 PairTests::separate(const PosedShape& a, const PosedShape& b) {
    return state_->tester.parting_move(placed_of(a), placed_of(b));
}

}  // namespace thud
