#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include <thud/config.hpp>

namespace thud {

namespace detail {
struct SnapshotData;
}  // namespace detail

/// A world as it was at one moment: see `World::snapshot` and `World::restore`. It never changes,
/// is cheap to copy, outlives its world, and threads may share it.
class Snapshot {
public:
    /// For the library.
    explicit Snapshot(std::shared_ptr<const detail::SnapshotData> data) : data_(std::move(data)) {}
    // Having no move keeps a snapshot from ever being empty.
    Snapshot(const Snapshot&) = default;
    Snapshot& operator=(const Snapshot&) = default;
    ~Snapshot() = default;

    /// The world's, with `backend` naming the one that was in use.
    [[nodiscard]] const Config& config() const;
    /// The world's.
    [[nodiscard]] std::uint64_t step_count() const;

    /// For the library.
    [[nodiscard]] const detail::SnapshotData& data() const { return *data_; }

private:
    std::shared_ptr<const detail::SnapshotData> data_;
};

}  // namespace thud
