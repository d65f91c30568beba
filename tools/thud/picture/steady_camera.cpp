#include "steady_camera.hpp"

namespace thud::command {

void SteadyCamera::watch(const ScenePlayer& player) {
    if (start_.is_empty()) start_ = subject_of(player);
    const World& world = player.world();
    paths_.resize(player.body_ids().size());
    for (std::size_t i = 0; i < paths_.size(); ++i) {
        const BodyId id = player.body_ids()[i];
        if (!world.contains(id) || world.motion(id) == Motion::fixed) continue;
        paths_[i].last = world.bounds(id);
        paths_[i].covered = merged(paths_[i].covered, paths_[i].last);
    }
}

Camera SteadyCamera::frame(const ScenePlayer& ended, Vec2 picture_size) const {
    const Bounds stage = stage_of(ended.scene());
    Bounds stayed = Bounds::empty();
    Bounds all = Bounds::empty();
    for (const Path& path : paths_) {
        if (path.covered.is_empty()) continue;
        all = merged(all, path.covered);
        if (meet(path.last, stage)) stayed = merged(stayed, path.covered);
    }

    Bounds subject = start_;
    const Bounds action = stayed.is_empty() ? all : merged(stayed, subject_of(ended));
    if (!action.is_empty()) {
        subject =
            merged(subject, {max_each(action.min, stage.min), min_each(action.max, stage.max)});
    }
    return frame_bounds(subject, ended.world().config().y_axis, picture_size);
}

}  // namespace thud::command
