#include <algorithm>

#include "support/support.hpp"

namespace thud::test {
namespace {

/// The native backend under another name, with one tuning key of its own.
Backend home_made(const std::string& name, double* seen_stiffness = nullptr) {
    const Backend native = BackendRegistry{}.find("native");
    Backend backend = native;
    backend.schema = {name, {{"stiffness", 3, 1, 10}}};
    backend.make_simulator = [=](const SimulationSettings& settings, const Tuning& tuning,
                                 ContactRules& rules) {
        if (seen_stiffness != nullptr) *seen_stiffness = tuning.at("stiffness");
        return native.make_simulator(settings, complete_tuning(native.schema, {}), rules);
    };
    return backend;
}

TEST(Registry, ListsNativeFirstAndEveryBackendWithAVersion) {
    const BackendRegistry registry;
    EXPECT_EQ(registry.all().front().schema.name, "native");
    for (const Backend& backend : registry.all()) {
        EXPECT_THAT(backend.version, testing::ContainsRegex("[0-9]\\.[0-9]"));
        EXPECT_EQ(&registry.find(backend.schema.name), &backend);
    }
}

TEST(Registry, IgnoresLetterCase) {
    EXPECT_EQ(make_world({.backend = "NaTiVe"}).backend_name(), "native");
}

TEST(Registry, Box2dMeansTheNewestVersion) {
    BackendRegistry registry;
    if (std::ranges::count(backend_names(), "box2d2") == 0) registry.add(home_made("box2d2"));
    if (std::ranges::count(backend_names(), "box2d3") == 0) {
        EXPECT_EQ(registry.find("Box2D").schema.name, "box2d2");
        registry.add(home_made("box2d3"));
    }
    EXPECT_EQ(registry.find("Box2D").schema.name, "box2d3");
}

TEST(Registry, AnUnknownNameGetsTheListAndASuggestion) {
    EXPECT_ERROR(make_world({.backend = "natve"}), "unknown backend 'natve'",
                 "did you mean 'native'");
    for (const std::string& name : backend_names()) {
        EXPECT_ERROR(make_world({.backend = ""}), name);
    }
}

TEST(Registry, AShippedBackendIsFoundOrSaidToBeLeftOut) {
    const BackendRegistry registry;
    for (const BackendSchema& schema : shipped_schemas()) {
        if (std::ranges::count(backend_names(), schema.name) > 0) {
            EXPECT_EQ(registry.find(schema.name).schema.name, schema.name);
        } else {
            EXPECT_ERROR(registry.find(schema.name), schema.name, "not built in", "has native");
        }
    }
}

TEST(Registry, RunsAUsersBackendWithItsTuning) {
    double stiffness = 0;
    BackendRegistry registry;
    registry.add(home_made("Mine", &stiffness));
    World world =
        make_world({.backend = "mine", .tuning = {{"mine", {{"stiffness", 7}}}}}, registry);
    add_floor(world);
    const BodyId crate = world.create(crate_at({0, 300}));
    run_seconds(world, 2);

    EXPECT_EQ(world.backend_name(), "mine");
    EXPECT_EQ(stiffness, 7);
    EXPECT_NEAR(world.position(crate).y, resting_y, Tolerances{}.rest);
    EXPECT_ERROR(make_world({.backend = "mine"}), "unknown backend");
}

TEST(Registry, RefusesABadBackendAndStaysAsItWas) {
    BackendRegistry registry;
    Backend blind = home_made("blind");
    blind.make_detector = nullptr;
    Backend inert = home_made("inert");
    inert.make_simulator = nullptr;

    EXPECT_ERROR(registry.add(home_made("")), "name");
    EXPECT_ERROR(registry.add(home_made("Native")), "native", "taken");
    EXPECT_ERROR(registry.add(home_made("box2d")), "box2d", "taken");
    EXPECT_ERROR(registry.add(blind), "blind", "make_detector");
    EXPECT_ERROR(registry.add(inert), "inert", "make_simulator");
    EXPECT_EQ(registry.all().size(), backend_names().size());
}

}  // namespace
}  // namespace thud::test
