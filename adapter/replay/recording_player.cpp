#include <optional>

#include "replay/edit_reader.hpp"
#include "replay/recording_data.hpp"
#include "world/snapshot_codec.hpp"
#include "world/stepping.hpp"
#include "world/world_access.hpp"

namespace thud {
namespace detail {
namespace {

using bytes::require;

/// Where a recording is within the game's calls to `advance` and `step`.
struct FramePlace {
    FrameSpan frame{};
    int steps_done = 0;
    bool open = false;

    void take(Entry entry, Reader& in) {
        if (entry == Entry::begin_frame) {
            *this = {in.next<FrameSpan>(), 0, true};
        } else if (entry == Entry::step) {
            require(open && steps_done++ < frame.steps, "a step is outside any frame");
        } else if (entry == Entry::end_frame) {
            require(std::exchange(open, false), "a frame ends that did not begin");
        }
    }
};

Entry read_entry(Reader& in) {
    return static_cast<Entry>(in.next<std::uint8_t>());
}

}  // namespace

Recording checked_recording(std::span<const std::byte> bytes, FormatVersion version) {
    Reader in = reader_of(bytes, version);
    RecordingData data{{bytes.begin(), bytes.end()}, read_snapshot(in).config(), 0, version};
    EditReader edits{in, nullptr};
    FramePlace place;
    while (!in.finished()) {
        const Entry entry = read_entry(in);
        place.take(entry, in);
        if (entry == Entry::step) ++data.steps;
        if (entry == Entry::restore) static_cast<void>(read_snapshot(in));
        if (is_edit(entry)) edits.read(entry);
    }
    return Recording{std::make_shared<RecordingData>(std::move(data))};
}

class Replay {
public:
    Replay(const Recording& recording, World given)
        : world(std::move(given)),
          recording_(recording),
          in_(reader_of(recording_.data().bytes, recording_.data().version)) {
        world.restore(read_snapshot(in_));
    }

    bool step() {
        if (state().stepping) throw Error("a world cannot be stepped from within its own step");
        state().clock.show_latest();
        begin_call(state());
        bool stepped = false;
        while (put_off_ || !in_.finished()) {
            const Entry entry = put_off_ ? Entry::step : read_entry(in_);
            // A listener that threw in the game leaves two steps with no mark between them.
            put_off_ = stepped && entry == Entry::step;
            if (put_off_ || (stepped && entry == Entry::step_answered)) break;
            stepped = stepped || entry == Entry::step;
            play(entry);
        }
        state().lasting = Lasting::one_call;
        const SteppingScope scope(state());
        end_call(state());
        state().handlers.finish();
        return stepped;
    }

    [[nodiscard]] std::uint64_t refused_edits() const { return edits_.refused(); }

    World world;

private:
    [[nodiscard]] WorldState& state() const { return WorldAccess::state(world); }

    void play(Entry entry) {
        place_.take(entry, in_);
        if (entry == Entry::restore) {
            world.restore(read_snapshot(in_));
            edits_.forget_joints();
        } else if (is_edit(entry)) {
            state().lasting = place_.open ? Lasting::one_step : Lasting::one_call;
            edits_.read(entry);
        } else {
            const SteppingScope scope(state());
            if (entry == Entry::begin_frame) begin_frame(state(), place_.frame);
            if (entry == Entry::step) run_step(state(), place_.frame, place_.steps_done - 1);
            if (entry == Entry::end_frame) end_frame(state(), place_.frame);
            if (entry == Entry::detect) run_detection(state());
        }
    }

    Recording recording_;
    Reader in_;
    EditReader edits_{in_, &world};
    FramePlace place_;
    bool put_off_ = false;
};

}  // namespace detail

RecordingPlayer::RecordingPlayer(const Recording& recording, World world)
    : replay_(std::make_unique<detail::Replay>(recording, std::move(world))) {}
RecordingPlayer::RecordingPlayer(RecordingPlayer&& other) noexcept = default;
RecordingPlayer& RecordingPlayer::operator=(RecordingPlayer&& other) noexcept = default;
RecordingPlayer::~RecordingPlayer() = default;

bool RecordingPlayer::step() {
    return replay_->step();
}

std::uint64_t RecordingPlayer::refused_edits() const {
    return replay_->refused_edits();
}

World& RecordingPlayer::world() {
    return replay_->world;
}

const World& RecordingPlayer::world() const {
    return replay_->world;
}

}  // namespace thud
