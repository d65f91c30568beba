#include "dynamics/seam_finder.hpp"

#include <algorithm>

namespace thud::detail {

void SeamFinder::note_placement(BodyIndex body) {
    if (!has_looked_ || layer_of(bodies_[body]) != Layer::fixed) return;
    placed_.push_back(body);
    // A paused game may go on placing bodies, and only a step empties the list.
    if (placed_.size() > 2 * bodies_.size()) {
        has_looked_ = false;
        placed_.clear();
    }
}

void SeamFinder::mark_placed_bodies() {
    if (!simulation_.started()) return;
    if (!std::exchange(has_looked_, true))
        bodies_.for_each([&](BodyIndex body) { look_around(body); });
    for (const BodyIndex body : placed_) look_around(body);
    placed_.clear();
}

void SeamFinder::look_around(BodyIndex body) {
    if (layer_of(bodies_[body]) != Layer::fixed) return;
    const Bounds bounds = bodies_[body].bounds();
    const Bounds reach =
        grown(bounds, weld_distance(max_each(abs_each(bounds.min), abs_each(bounds.max))));
    found_.clear();
    broad_phase_.query(Layer::fixed, reach, found_);
    std::ranges::sort(found_);
    for (const BodyIndex other : found_) {
        if (other == body || !meet(bodies_[other].bounds(), reach)) continue;
        mark(body);
        mark(other);
    }
}

void SeamFinder::mark(BodyIndex body) {
    BodyRecord& record = bodies_[body];
    const bool was_filtered = record.adjoins() || simulation_.filters(body);
    if (!std::exchange(record.abuts, true)) bodies_.note_edit(body);
    if (was_filtered) return;
    simulation_.update_pieces(body);
    // A simulator does not report the end of a contact whose pieces were replaced.
    contacts_.mark_dirty(body);
}

SeamFinder::Saved SeamFinder::save() const {
    Saved saved{has_looked_, placed_};
    bodies_.for_each_actor([&](BodyIndex body) {
        if (bodies_[body].abuts) saved.marked.push_back(body);
    });
    return saved;
}

void SeamFinder::load(const Saved& saved) {
    has_looked_ = saved.has_looked;
    placed_ = saved.placed;
    for (const BodyIndex body : saved.marked) bodies_[body].abuts = true;
}

}  // namespace thud::detail
