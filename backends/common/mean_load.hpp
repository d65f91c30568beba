#pragma once

#include <cmath>

#include <thud/geometry/joint_spec.hpp>

namespace thud::detail {

/// The mean of a joint's loads over the last step in which it had any.
class MeanLoad {
public:
    void begin_step() { samples_ = 0; }

    void add(const JointLoad& load) {
        // One overflow in an engine would stay in the mean for good.
        if (!std::isfinite(sum_norm(load.force) + load.torque)) return;
        const float share = 1 / ++samples_;
        mean_ = {mean_.force * (1 - share) + load.force * share,
                 mean_.torque * (1 - share) + load.torque * share};
    }

    [[nodiscard]] JointLoad value() const { return mean_; }

private:
    JointLoad mean_{};
    float samples_ = 0;
};

}  // namespace thud::detail
