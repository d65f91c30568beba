#include "engine/schedule.hpp"

namespace thud::native {

void Schedule::plan(ContactLanes& lanes, Scope scope) {
    batches_.clear();
    stages_.clear();
    batches_.reserve(ContactLanes::color_count * lane_kinds.size());
    stages_.reserve(ContactLanes::color_count);
    for (std::size_t color = 0; color < ContactLanes::color_count; ++color) {
        Stage stage{.first_batch = batches_.size()};
        for (const LaneKind kind : lane_kinds) {
            LaneSet& set = lanes.set(color, kind);
            if (set.end == 0 || (scope == Scope::high_load && !kind.high_load)) continue;
            batches_.push_back({set.blocks.data(), set.end, kind});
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
