// Choosing calls, and those that act on the whole world.

#include "soak/soak.hpp"

#include <array>

#include <thud/thud.hpp>

#include "support/every_backend.hpp"
#include "support/invariants.hpp"
#include "support/scenes.hpp"

namespace thud::test {
namespace {

Config measuring_if(Config config, bool measures) {
    config.measure_contacts = measures;
    return config;
}

struct ThrownOnPurpose {
    int number;
};

}  // namespace

Soak::Soak(const Config& config, std::uint32_t seed, bool travels)
    : seed_(seed),
      travels_(travels),
      dice_(seed, 0),
      home_(config.backend),
      world_(make_world(measuring_if(config, seed % 2 == 1))) {
    const std::string row(40, '#');
    add({.motion = Motion::fixed,
         .shape = TileGrid::from_rows({row, row, row}, {16, 16}),
         .position = {-320, floor_top}});
    ground_ = world_.bodies().front();
    for (int body = 0; body < 12; ++body) create();

    const auto guarded = [this](const auto& work) {
        try {
            work();
        } catch (const std::exception&) {
            if (!fault_in_handler_) fault_in_handler_ = std::current_exception();
        }
    };
    world_.on_step([=, this] {
        guarded([&] {
            require(world_.step_count() == model_.steps, "a step was lost");
            meddle(Caller::step_handler);
        });
    });
    world_.on_contact(
        [=, this](const ContactEvent&) { guarded([&] { meddle(Caller::contact_handler); }); });
    // These come last, so they show that a handler that throws does not stop the others.
    world_.on_step([this] { ++model_.steps; });
    world_.on_contact([=, this](const ContactEvent& event) {
        ++events_heard_;
        ++counts_[event.began() ? "begin" : "end"];
        guarded([&] { model_.hear(event); });
    });
}

std::uint64_t Soak::run(std::uint64_t calls) {
    try {
        while (calls_at_home_ < calls) make_call();
        const std::uint64_t hash = world_.state_hash();
        for (const BodyId body : world_.bodies()) world_.destroy(body);
        handlers_meddle_ = false;
        world_.step();
        if (fault_in_handler_) std::rethrow_exception(fault_in_handler_);
        require(model_.contacts.empty(), "a begin has no end");
        return hash;
    } catch (const std::exception& error) {
        throw Broken("seed " + std::to_string(seed_) + ", call " + std::to_string(calls_at_home_) +
                     " (" + latest_call_ + " on " + world_.backend_name() + "): " + error.what());
    }
}

void Soak::make_call() {
    static constexpr auto calls = std::to_array<Call>({
        {"step", 24, &Soak::step},
        {"create", 14, &Soak::create},
        {"destroy", 12, &Soak::destroy},
        {"reshape", 12, &Soak::reshape},
        {"refilter", 12, &Soak::refilter},
        {"teleport", 20, &Soak::teleport},
        {"edit", 40, &Soak::edit},
        {"drag", 12, &Soak::drag},
        {"walk", 8, &Soak::walk},
        {"join", 8, &Soak::join},
        {"joint", 8, &Soak::edit_joint},
        {"tile", 12, &Soak::set_tile},
        {"query", 8, &Soak::query},
        {"misuse", 6, &Soak::misuse},
        {"switch", 1, &Soak::switch_backend},
        {"restore", 1, &Soak::restore},
        {"snapshot", 2, &Soak::take_snapshot},
    });
    constexpr int total_weight = 200;
    const Call* call = calls.data();
    for (int roll = dice_.below(total_weight); roll >= call->weight; ++call) roll -= call->weight;

    if (world_.backend_name() == home_) {
        ++calls_at_home_;
    } else if (dice_.one_in(20)) {
        world_.switch_backend(home_);
    }
    latest_call_ = call->name;
    model_.drop_broken_joints(world_);
    const std::uint64_t hash = world_.state_hash();
    try {
        (this->*call->make)();
        ++counts_[call->name];
    } catch (const Error& error) {
        ++counts_["refusal"];
        require(world_.state_hash() == hash,
                "a refusal changed the world: " + std::string(error.what()));
    }
    model_.drop_broken_joints(world_);
    model_.check_handles(world_);
}

void Soak::meddle(Caller caller) {
    if (!handlers_meddle_ || !dice_.one_in(caller == Caller::step_handler ? 2 : 4)) return;
    if (dice_.one_in(8)) {
        ++counts_["throw"];
        throw ThrownOnPurpose{++throws_};
    }
    ++counts_["call from a handler"];
    caller_ = caller;
    make_call();
    caller_ = Caller::game;
}

void Soak::step() {
    if (caller_ != Caller::game) {
        world_.step();
        throw Broken("a handler could step the world");
    }
    handlers_meddle_ = dice_.one_in(2);
    events_heard_ = 0;
    throws_ = 0;
    int caught = 0;
    const int way = dice_.below(6);
    const std::uint64_t steps_before = model_.steps;
    try {
        if (way == 0) world_.detect();
        if (way == 1) world_.advance(dice_.between(0, 0.05F));
        if (way > 1) world_.step();
    } catch (const ThrownOnPurpose& thrown) {
        caught = thrown.number;
    } catch (const Error& error) {
        throw Broken("a step was refused: " + std::string(error.what()));
    }
    if (fault_in_handler_) std::rethrow_exception(fault_in_handler_);
    require(caught == (throws_ > 0 ? 1 : 0), "a step did not pass on the first exception");
    require(world_.step_count() == model_.steps, "a step ran without its handlers");
    require(world_.events().size() == events_heard_, "the handlers did not hear every event");
    check_invariants(world_);
    check_speeds(world_);
    const bool looked = way == 0 || model_.steps > steps_before;
    // As after a handler's edit, the ends of a broken body's contacts come with the next step.
    if (looked && !handlers_meddle_ && world_.broken_bodies().empty())
        model_.check_contacts(world_);
}

void Soak::switch_backend() {
    static const std::vector<std::string> names = backend_names();
    const std::set<Model::Pair> before = pairs_in_contact(world_);
    const std::string& name = names[dice_.below(names.size())];
    world_.switch_backend(travels_ ? name : home_);
    require(pairs_in_contact(world_) == before, "a switch changed the contacts");
}

void Soak::take_snapshot() {
    const Snapshot snapshot = world_.snapshot();
    // Among contact handlers the model has not yet heard all that the world knows.
    if (caller_ != Caller::contact_handler) saved_.emplace(snapshot, model_);
#ifdef THUD_HAS_FILES
    try {
        const Snapshot read = snapshot_from_bytes(to_bytes(snapshot));
        if (caller_ != Caller::contact_handler && dice_.one_in(2)) saved_.emplace(read, model_);
    } catch (const Error& error) {
        throw Broken("a snapshot cannot be read back: " + std::string(error.what()));
    }
#endif
}

void Soak::restore() {
    if (!saved_) return;
    try {
        world_.restore(saved_->first);
    } catch (const Error& error) {
        require(caller_ != Caller::game, "a restore was refused: " + std::string(error.what()));
        throw;
    }
    require(caller_ == Caller::game, "a handler could restore the world");
    model_ = saved_->second;
    check_invariants(world_);
}

}  // namespace thud::test
