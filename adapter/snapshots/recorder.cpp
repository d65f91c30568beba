#include "snapshots/image_codec.hpp"
#include "snapshots/journal.hpp"
#include "world/world_access.hpp"

namespace thud {
namespace detail {

Journal::Journal(World& world) : world_(&world), config_(world.config()) {
    WorldState& state = WorldAccess::state(world);
    if (state.stepping) throw Error("a recording cannot begin within the world's own step");
    if (state.journal != nullptr) throw Error("the world is being recorded already");
    config_.threads = 1;
    config_.parallel_for = {};
    write_snapshot(out_, world.snapshot());
    world.add_listener(*this);
    state.journal = this;
}

Journal::~Journal() {
    if (world_ == nullptr) return;
    WorldAccess::state(*world_).journal = nullptr;
    world_->remove_listener(*this);
}

void Journal::write_restore(const Snapshot& snapshot) {
    write(Entry::restore);
    write_snapshot(out_, snapshot);
}

Recording Journal::recording() const {
    return Recording{std::make_shared<RecordingData>(RecordingData{out_.copy(), config_, steps_})};
}

}  // namespace detail

const Config& Recording::config() const {
    return data_->config;
}

std::uint64_t Recording::step_count() const {
    return data_->steps;
}

Recorder::Recorder(World& world) : journal_(std::make_unique<detail::Journal>(world)) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

Recording Recorder::recording() const {
    return journal_->recording();
}

}  // namespace thud
