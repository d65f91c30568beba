#include <thud/world.hpp>

#include <algorithm>
#include <utility>

#include "model/capabilities.hpp"
#include "support/checks.hpp"
#include "world/world_state.hpp"

namespace thud {

using detail::Entry;
using detail::record_edit;

Tuning detail::checked_tuning(const Config& config, const Backend& backend) {
    const std::string& name = backend.schema.name;
    if (!backend.make_detector || !backend.make_simulator) {
        throw Error("the backend '" + name + "' needs both make_detector and make_simulator");
    }
    if (config.threads > backend.max_threads) {
        detail::refuse("threads",
                       "at most " + std::to_string(backend.max_threads) + " on the backend " + name,
                       config.threads);
    }
    check_supported(backend, config);
    const auto given = config.tuning.find(name);
    return complete_tuning(backend.schema, given == config.tuning.end() ? Tuning{} : given->second);
}

std::unique_ptr<detail::WorldState> detail::make_state(Config config, const Backend& backend) {
    validate(config);
    Tuning tuning = checked_tuning(config, backend);
    const SimulationSettings settings{
        .gravity = gravity_of(config),
        .step_seconds = static_cast<float>(1 / config.steps_per_second),
        .pixels_per_meter = config.pixels_per_meter,
        .sleep = config.sleep,
        .threads = config.threads,
        .parallel_for = config.parallel_for,
        .given_bounce_speed = config.bounce_speed,
        .given_hit_speed = config.hit_speed};
    config.backend = backend.schema.name;
    config.gravity = settings.gravity;
    return std::make_unique<detail::WorldState>(std::move(config), backend, settings,
                                                std::move(tuning));
}

namespace {

void tell_listeners(const detail::WorldState* state, World* new_home) noexcept {
    if (state == nullptr) return;
    for (FrameListener* listener : state->listeners) {
        if (listener != nullptr) listener->world_relocated(new_home);
    }
}

}  // namespace

World::World(const Config& config, const Backend& backend, BackendFinder finder)
    : state_(detail::make_state(config, backend)) {
    state_->backend_finder = std::move(finder);
}

World::World(World&& other) noexcept : state_(std::move(other.state_)) {
    tell_listeners(state_.get(), this);
}

World& World::operator=(World&& other) noexcept {
    if (this == &other) return *this;
    tell_listeners(state_.get(), nullptr);
    state_ = std::move(other.state_);
    tell_listeners(state_.get(), this);
    return *this;
}

World::~World() {
    tell_listeners(state_.get(), nullptr);
}

void World::add_listener(FrameListener& listener) {
    std::vector<FrameListener*>& listeners = state_->listeners;
    if (std::ranges::find(listeners, &listener) == listeners.end()) listeners.push_back(&listener);
}

void World::remove_listener(FrameListener& listener) noexcept {
    std::ranges::replace(state_->listeners, &listener, nullptr);
    if (!state_->stepping) std::erase(state_->listeners, nullptr);
}

const Config& World::config() const {
    return state_->config;
}
const std::string& World::backend_name() const {
    return state_->config.backend;
}
Vec2 World::gravity() const {
    return state_->simulation.settings().gravity;
}
float World::contact_tolerance() const {
    return state_->simulation.settings().contact_tolerance();
}

void World::set_gravity(Vec2 gravity) {
    detail::check_within("gravity", gravity, limits::acceleration);
    state_->config.gravity = gravity;
    state_->simulation.set_gravity(gravity);
    record_edit<Entry::set_gravity>(*state_, gravity);
}

}  // namespace thud
