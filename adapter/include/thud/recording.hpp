#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include <thud/world.hpp>

namespace thud {

namespace detail {
class RecorderState;
class Replay;
struct RecordingData;
}  // namespace detail

/// A world as it was when recording began, and every edit and step since. It never changes, is
/// cheap to copy, and threads may share it.
class Recording {
public:
    /// For the library.
    explicit Recording(std::shared_ptr<const detail::RecordingData> data)
        : data_(std::move(data)) {}
    // Having no move keeps a recording from ever being empty.
    Recording(const Recording&) = default;
    Recording& operator=(const Recording&) = default;
    ~Recording() = default;

    /// The world's when recording began, with one thread.
    [[nodiscard]] const Config& config() const;
    /// How many steps it holds.
    [[nodiscard]] std::uint64_t step_count() const;

    /// For the library.
    [[nodiscard]] const detail::RecordingData& data() const { return *data_; }

private:
    std::shared_ptr<const detail::RecordingData> data_;
};

/// Records a world for as long as it lives: what the game, its handlers, its sprite syncs and its
/// movers do to it. The recorder and the world may go in either order.
class Recorder {
public:
    /// Throws `Error` from within a step, or if the world has a recorder already.
    explicit Recorder(World& world);
    /// The recorder that was moved from may only be assigned to or destroyed.
    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder&& other) noexcept;
    ~Recorder();

    /// All so far. Recording goes on.
    [[nodiscard]] Recording recording() const;

private:
    std::unique_ptr<detail::RecorderState> state_;
};

/// Plays a recording in a world, on whichever backend that has:
/// `RecordingPlayer player{recording, make_world(recording.config())}`.
class RecordingPlayer {
public:
    /// Restores the recording's start in `world`, and throws as `World::restore` does.
    RecordingPlayer(const Recording& recording, World world);
    /// The player that was moved from may only be assigned to or destroyed.
    RecordingPlayer(RecordingPlayer&& other) noexcept;
    RecordingPlayer& operator=(RecordingPlayer&& other) noexcept;
    ~RecordingPlayer();

    /// Makes the edits that are due, runs one step, and makes the edits that answered it. With no
    /// step left, it makes any last edits and returns false.
    bool step();
    /// How many edits the world has refused, and the player has passed over. On another backend a
    /// joint may have broken before the game drove it.
    [[nodiscard]] std::uint64_t refused_edits() const;

    /// The player owns it. Bodies have the handles that they had in the game, unless you make or
    /// destroy some yourself.
    [[nodiscard]] World& world();
    [[nodiscard]] const World& world() const;

private:
    std::unique_ptr<detail::Replay> replay_;
};

}  // namespace thud
