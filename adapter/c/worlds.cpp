// Making and destroying worlds, their settings, and time.

#include <thud/backends.hpp>

#include "c/owned_world.hpp"

#ifdef THUD_HAS_FILES
#include <thud/config_file.hpp>
#endif

namespace thud::c {
namespace {

ParallelFor parallel_for_from_c(ThudParallelFor given, void* context) {
    if (given == nullptr) return {};
    return [=](int count, const std::function<void(int)>& job) {
        const auto* pointer = &job;
        given(
            count, [](std::int32_t n, void* data) { (**static_cast<decltype(pointer)*>(data))(n); },
            &pointer, context);
    };
}

Config config_from_c(const ThudConfig* given) {
    if (given == nullptr) return {};
    const ThudConfig& c = definition(given, "the config", "thud_default_config");
    Config config{.backend = required(c.backend, "the config's backend"),
                  .gravity = if_set(c.gravity),
                  .y_axis = choice(c.y_axis, YAxis::up, "y_axis"),
                  .steps_per_second = c.steps_per_second,
                  .pixels_per_meter = c.pixels_per_meter,
                  .sleep = c.sleep,
                  .threads = c.threads,
                  .parallel_for = parallel_for_from_c(c.parallel_for, c.parallel_for_context),
                  .measure_contacts = c.measure_contacts,
                  .hit_speed = if_set(c.hit_speed),
                  .bounce_speed = if_set(c.bounce_speed)};
    for (const ThudTuning& entry : array(c.tuning, c.tuning_count, "the config's tuning")) {
        config.tuning[required(entry.backend, "a tuning's backend")]
                     [required(entry.key, "a tuning's key")] = entry.value;
    }
    return config;
}

/// Without what has to be lent.
ThudConfig config_to_c(const Config& config) {
    ThudConfig c{};
    c.version = struct_version;
    c.backend = "native";
    c.gravity = or_unset(config.gravity);
    c.y_axis = static_cast<std::int32_t>(config.y_axis);
    c.steps_per_second = config.steps_per_second;
    c.pixels_per_meter = config.pixels_per_meter;
    c.sleep = config.sleep;
    c.threads = config.threads;
    c.measure_contacts = config.measure_contacts;
    c.hit_speed = or_unset(config.hit_speed);
    c.bounce_speed = or_unset(config.bounce_speed);
    return c;
}

void create_world(const Config& config, ThudWorld& made) {
    made = worlds.add<ThudWorld>(std::make_unique<OwnedWorld>(make_world(config)));
}

struct BackendNames {
    BackendNames() {
        for (const Backend& backend : registry.all()) names.push_back(backend.schema.name.c_str());
    }

    BackendRegistry registry;
    std::vector<const char*> names;
};

}  // namespace

constinit HandleTable<OwnedWorld> worlds{"the world"};

void* OwnedWorld::buffer(const char* function, std::size_t bytes) {
    std::vector<std::uint64_t>& words = buffers_[function];
    const std::size_t needed = bytes / sizeof(std::uint64_t) + 1;
    if (words.size() < needed) words.resize(needed);
    return words.data();
}

BodyId live(const World& world, ThudBody body, const char* name) {
    if (!world.contains(from_c(body))) fail_handle(name, body.generation);
    return from_c(body);
}

JointId live(const World& world, ThudJoint joint) {
    if (!world.contains_joint(from_c(joint))) fail_handle("the joint", joint.generation);
    return from_c(joint);
}

}  // namespace thud::c

using namespace thud;
using namespace thud::c;

ThudConfig thud_default_config() {
    return config_to_c({});
}

ThudStatus thud_backends(const char* const** names, size_t* count) {
    return call([&] {
        static const auto* const never_destroyed = new BackendNames;
        std::size_t& size = out(count);
        out(names) = never_destroyed->names.data();
        size = never_destroyed->names.size();
    });
}

ThudStatus thud_create_world(const ThudConfig* config, ThudWorld* world) {
    return call([&] { create_world(config_from_c(config), out(world)); });
}

ThudStatus thud_create_world_from_file(const char* path, ThudWorld* world) {
    return call([&] {
        required(path, "the path");
        [[maybe_unused]] ThudWorld& made = out(world);
#ifdef THUD_HAS_FILES
        create_world(load_config(path), made);
#else
        fail_without_files();
#endif
    });
}

ThudStatus thud_destroy_world(ThudWorld world) {
    return with_owned(world, [&](OwnedWorld& owned, const char* /*function*/) {
        if (owned.busy > 0) throw Error("a world cannot be destroyed from one of its callbacks");
        // The world goes first, so that its syncs need not destroy their bodies one by one.
        const std::vector<ThudSync> its_syncs = std::move(owned.syncs);
        const std::vector<ThudMap> its_maps = std::move(owned.maps);
        worlds.remove(world);
        for (const ThudSync sync : its_syncs) discard(sync);
        for (const ThudMap map : its_maps) discard(map);
    });
}

ThudStatus thud_config(ThudWorld world, ThudConfig* config) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        std::vector<ThudTuning> tuning;
        for (const auto& [backend, values] : owned.world.config().tuning) {
            for (const auto& [key, value] : values)
                tuning.push_back({owned.lend(backend), owned.lend(key), value});
        }
        ThudConfig c = config_to_c(owned.world.config());
        c.backend = owned.lend(owned.world.backend_name());
        owned.lend(function, tuning, std::identity{}, &c.tuning, &c.tuning_count);
        out(config) = c;
    });
}

ThudStatus thud_backend_name(ThudWorld world, const char** name) {
    return with_owned(world, [&](OwnedWorld& owned, const char* /*function*/) {
        out(name) = owned.lend(owned.world.backend_name());
    });
}

ThudStatus thud_switch_backend(ThudWorld world, const char* name) {
    return with_world(world, [&](World& w) { w.switch_backend(required(name, "the name")); });
}

ThudStatus thud_gravity(ThudWorld world, ThudVec2* gravity) {
    return with_world(world, [&](World& w) { out(gravity) = to_c(w.gravity()); });
}

ThudStatus thud_set_gravity(ThudWorld world, ThudVec2 gravity) {
    return with_world(world, [&](World& w) { w.set_gravity(from_c(gravity)); });
}

ThudStatus thud_advance(ThudWorld world, double frame_seconds, int32_t* steps) {
    return with_owned(world, [&](OwnedWorld& owned, const char* /*function*/) {
        const Busy busy{owned};
        give(steps, owned.world.advance(frame_seconds));
    });
}

ThudStatus thud_step(ThudWorld world) {
    return with_owned(world, [&](OwnedWorld& owned, const char* /*function*/) {
        const Busy busy{owned};
        owned.world.step();
    });
}

ThudStatus thud_detect(ThudWorld world) {
    return with_owned(world, [&](OwnedWorld& owned, const char* /*function*/) {
        const Busy busy{owned};
        owned.world.detect();
    });
}

ThudStatus thud_step_count(ThudWorld world, uint64_t* count) {
    return with_world(world, [&](World& w) { out(count) = w.step_count(); });
}

ThudStatus thud_step_seconds(ThudWorld world, double* seconds) {
    return with_world(world, [&](World& w) { out(seconds) = w.step_seconds(); });
}

ThudStatus thud_time_scale(ThudWorld world, double* scale) {
    return with_world(world, [&](World& w) { out(scale) = w.time_scale(); });
}

ThudStatus thud_set_time_scale(ThudWorld world, double scale) {
    return with_world(world, [&](World& w) { w.set_time_scale(scale); });
}

ThudStatus thud_paused(ThudWorld world, bool* paused) {
    return with_world(world, [&](World& w) { out(paused) = w.paused(); });
}

ThudStatus thud_set_paused(ThudWorld world, bool paused) {
    return with_world(world, [&](World& w) { w.set_paused(paused); });
}

ThudMapOptions thud_default_map_options() {
    ThudMapOptions options{};
    options.version = struct_version;
    return options;
}
