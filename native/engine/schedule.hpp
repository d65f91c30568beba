#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/contact_lanes.hpp"
#include "engine/workers.hpp"

namespace thud::native {

/// The order in which one of the solver's passes visits the contacts: a colour at a time, since
/// only within a colour may threads share them.
class Schedule {
public:
    /// Holds until a lane is added or removed.
    void plan(ContactLanes& lanes, std::uint8_t level);
    [[nodiscard]] bool empty() const { return batches_.empty(); }

    /// Calls `pass(batch, worker)` until it has had every contact.
    template <class Pass>
    void run(Workers& workers, const Pass& pass) const {
        for (const Stage& stage : stages_) {
            workers.split(stage.parts, min_blocks, [&](Range range) {
                for (std::size_t i = stage.first_batch; i < stage.end_batch; ++i) {
                    pass(part_of(batches_[i], range, stage.parts), range.index);
                }
            });
        }
    }

private:
    /// Fewer are solved sooner than another thread can be told of them.
    static constexpr std::size_t min_blocks = 6;

    struct Stage {
        std::size_t first_batch = 0;
        std::size_t end_batch = 0;
        std::uint32_t parts = 0;
    };

    /// A thread gets the same fraction of every batch, and so tends to meet the same bodies.
    static Batch part_of(const Batch& whole, Range range, std::uint32_t parts) {
        if (range.end - range.begin == parts) return whole;
        const std::uint64_t blocks = blocks_for(whole.lane_count);
        const auto first = static_cast<std::uint32_t>(blocks * range.begin / parts);
        const auto end = static_cast<std::uint32_t>(blocks * range.end / parts);
        const std::uint32_t end_lane = std::min(end * block_lanes, whole.lane_count);
        return {whole.blocks + first, end_lane - first * block_lanes, whole.kind,
                whole.against_walls, whole.shares_bodies};
    }

    std::vector<Batch> batches_;
    std::vector<Stage> stages_;
};

}  // namespace thud::native
