#include "engine/schedule.hpp"

namespace thud::native {

void Schedule::plan(ContactLanes& lanes, std::uint8_t level) {
    batches_.clear();
    stages_.clear();
    batches_.reserve(2 * ContactLanes::color_count);
    stages_.reserve(ContactLanes::color_count);
    if (lanes.count(level) == 0) return;
    for (std::size_t color = 0; color < ContactLanes::color_count; ++color) {
        Stage stage{.first_batch = batches_.size()};
        for (const LaneKind kind : {LaneKind{1, level}, LaneKind{2, level}}) {
            LaneSet& set = lanes.set(color, kind);
            if (set.end == 0) continue;
            batches_.push_back({set.blocks.data(), set.end, kind,
                                color >= ContactLanes::first_wall_color,
                                color == ContactLanes::overflow_color});
            stage.parts += blocks_for(set.end);
        }
        if (stage.parts == 0) continue;
        // These contacts do share bodies.
        if (color == ContactLanes::overflow_color) stage.parts = 1;
        stage.end_batch = batches_.size();
        stages_.push_back(stage);
    }
}

}  // namespace thud::native
