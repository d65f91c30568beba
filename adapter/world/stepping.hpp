#pragma once

#include <utility>

#include "world/world_state.hpp"

namespace thud::detail {

/// Marks the world as stepping, until the call returns or a listener throws.
class SteppingScope {
public:
    explicit SteppingScope(WorldState& state) : state_(state) {
        if (std::exchange(state_.stepping, true)) {
            throw Error("a world cannot be stepped from within its own step");
        }
    }

    SteppingScope(const SteppingScope&) = delete;
    SteppingScope& operator=(const SteppingScope&) = delete;

    ~SteppingScope() {
        state_.stepping = false;
        state_.lasting = Lasting::one_call;
        std::erase(state_.listeners, nullptr);
    }

private:
    WorldState& state_;
};

inline void tell_listeners(WorldState& state, void (FrameListener::*hook)()) {
    // NOLINTNEXTLINE(modernize-loop-convert): a listener may add another
    for (std::size_t i = 0; i < state.listeners.size(); ++i) {
        if (state.listeners[i] != nullptr) (state.listeners[i]->*hook)();
    }
}

// The parts of `World::advance` in their order, for a recording's player to run a step at a time.
// What a handler throws waits for `Handlers::finish`.
void begin_call(WorldState& state);
void begin_frame(WorldState& state, const FrameSpan& frame);
void run_step(WorldState& state, const FrameSpan& frame, int step);
void end_frame(WorldState& state, const FrameSpan& frame);
void end_call(WorldState& state);

/// `World::detect`, but it adds to the events.
void run_detection(WorldState& state);

}  // namespace thud::detail
