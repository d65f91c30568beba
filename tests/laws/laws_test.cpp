#include "laws/kit/laws.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

THUD_ON_EVERY_BACKEND(Laws);

/// Stops at the first scene that breaks it.
void expect_law(std::string_view name, const std::string& backend, unsigned scenes) {
    const laws::Law& law = laws::law_named(name);
    for (unsigned seed = 1; seed <= scenes; ++seed) {
        const laws::Trial trial = laws::trial_of(law, backend, seed);
        if (law.check(trial)) FAIL() << laws::shrunk_scene_file(law, trial, seed);
    }
}

TEST_P(Laws, NothingLeavesARoomOrChangesSides) {
    expect_law("containment", GetParam(), 150);
}

// A struck ball goes just under its own thickness in a step, toward one that a wall backs.
TEST_P(Laws, ABallThatIsDrivenIntoAnotherStaysOnItsSide) {
    const laws::Law& law = laws::law_named("containment");
    EXPECT_FALSE(law.check(laws::trial_of(law, GetParam(), 674)));
}

TEST_P(Laws, TravelAgreesWithVelocity) {
    expect_law("travel", GetParam(), 100);
}

TEST_P(Laws, RemovingOverlapAddsNoSpeedAndCrossesNoWall) {
    expect_law("overlap", GetParam(), 50);
}

// Two stars lie across a thin wall, so their contacts push against each other.
TEST_P(Laws, ABodyThatIsWedgedInOverlapIsNotThrown) {
    const laws::Law& law = laws::law_named("overlap");
    EXPECT_FALSE(law.check(laws::trial_of(law, GetParam(), 903)));
}

TEST_P(Laws, BodiesDoNotStayInsideEachOther) {
    expect_law("separation", GetParam(), 20);
}

TEST_P(Laws, WhatAbutsActsAsOneSolid) {
    expect_law("seams", GetParam(), 100);
}

TEST(NativeLaws, MomentumIsKeptAndEnergyDoesNotRise) {
    expect_law("energy", "native", 60);
}

// A small body at the end of a long weld hits a wall.
TEST(NativeLaws, AWeldThatABlowHasBentGivesNoEnergyBack) {
    const laws::Law& law = laws::law_named("energy");
    EXPECT_FALSE(law.check(laws::trial_of(law, "native", 1445)));
}

TEST(NativeLaws, QualityMakesNoStepChange) {
    expect_law("continuity", "native", 30);
}

TEST(NativeLaws, AHeapComesToRest) {
    expect_law("rest", "native", 4);
}

// Triangles, balls and heptagons with little friction, in narrow bins.
TEST(NativeLaws, ASlipperyHeapDoesNotSinkIntoItself) {
    const laws::Law& law = laws::law_named("rest");
    for (const unsigned seed : {215U, 365U, 796U})
        EXPECT_FALSE(law.check(laws::trial_of(law, "native", seed))) << seed;
}

}  // namespace
}  // namespace thud::test
