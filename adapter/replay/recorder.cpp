#include "replay/recording_data.hpp"
#include "world/snapshot_codec.hpp"
#include "world/world_access.hpp"

namespace thud {
namespace detail {

/// A recording under way. It listens only to learn where its world is.
class RecorderState final : public FrameListener {
public:
    explicit RecorderState(World& world) : world_(&world), config_(world.config()) {
        WorldState& state = WorldAccess::state(world);
        if (state.stepping) throw Error("a recording cannot begin within the world's own step");
        if (state.journal != nullptr) throw Error("the world is being recorded already");
        config_.threads = 1;
        config_.parallel_for = {};
        write_snapshot(journal_.out(), world.snapshot());
        world.add_listener(*this);
        state.journal = &journal_;
    }

    ~RecorderState() override {
        if (world_ == nullptr) return;
        WorldAccess::state(*world_).journal = nullptr;
        world_->remove_listener(*this);
    }

    [[nodiscard]] Recording recording() {
        return Recording{std::make_shared<RecordingData>(
            RecordingData{journal_.out().copy(), config_, journal_.steps()})};
    }

    void before_steps() override {}
    void after_steps() override {}
    void world_relocated(World* world) noexcept override { world_ = world; }

private:
    World* world_;
    Config config_;
    Journal journal_;
};

}  // namespace detail

const Config& Recording::config() const {
    return data_->config;
}

std::uint64_t Recording::step_count() const {
    return data_->steps;
}

Recorder::Recorder(World& world) : state_(std::make_unique<detail::RecorderState>(world)) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

Recording Recorder::recording() const {
    return state_->recording();
}

}  // namespace thud
