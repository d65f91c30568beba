#include "model/move_log.hpp"

#include <algorithm>

namespace thud::detail {

// Only a step empties the list, and a world that only detects takes none.
void MoveLog::record_teleport(BodyId body) {
    teleported_.push_back(body);
    if (teleported_.size() <= 2 * bodies_.size()) return;
    std::erase_if(teleported_, [&](BodyId each) { return !bodies_.contains(each); });
    std::ranges::sort(teleported_, {}, &BodyId::index);
    teleported_.erase(std::unique(teleported_.begin(), teleported_.end()), teleported_.end());
}

// Bodies that moved in the last step are still being drawn on their way, so they stay listed.
void MoveLog::begin_call() {
    if (still_moving_ == listed_.size()) return;
    std::erase_if(listed_, [&](BodyId body) {
        if (!bodies_.contains(body)) return true;
        BodyRecord& record = bodies_[body.index];
        record.listed_as_moved = moved_in_last_step(body.index);
        return !record.listed_as_moved;
    });
}

void MoveLog::end_call() {
    for (const BodyId body : teleported_) {
        if (bodies_.contains(body)) list(body.index);
    }
    teleported_.clear();
}

void MoveLog::list_actors() {
    for (const BodyId body : listed_) {
        if (bodies_.contains(body)) bodies_[body.index].listed_as_moved = false;
    }
    listed_.clear();
    still_moving_ = 0;
    bodies_.for_each_actor([&](BodyIndex body) { list(body); });
    teleported_ = listed_;
}

}  // namespace thud::detail
