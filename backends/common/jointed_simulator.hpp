#pragma once

#include <cassert>
#include <memory>
#include <utility>
#include <vector>

#include <thud/backend/simulator.hpp>

namespace thud::detail {

/// A simulator that has a `Joint` object for each joint. They outlive the derived class's members.
template <class Joint>
class JointedSimulator : public Simulator {
public:
    void remove_joint(JointIndex joint) override {
        assert(has_joint(joint));
        joints_[joint]->destroy();
        joints_[joint].reset();
    }

    void set_drive(JointIndex joint, const JointDrive& drive) final {
        assert(has_joint(joint));
        joints_[joint]->set_drive(drive);
    }

    void set_length(JointIndex joint, const JointSpec& spec) final {
        assert(has_joint(joint));
        joints_[joint]->set_length(spec.length);
    }

    [[nodiscard]] JointLoad joint_load(JointIndex joint) const final {
        return joint_at(joint).load();
    }

protected:
    template <class... Arguments>
    void make_joint(JointIndex joint, Arguments&&... arguments) {
        assert(!has_joint(joint));
        if (joint >= joints_.size()) joints_.resize(joint + 1);
        joints_[joint] = std::make_unique<Joint>(std::forward<Arguments>(arguments)...);
    }

    [[nodiscard]] const Joint& joint_at(JointIndex joint) const {
        assert(has_joint(joint));
        return *joints_[joint];
    }

    template <class Visit>
    void for_each_joint(const Visit& visit) {
        for (const std::unique_ptr<Joint>& joint : joints_) {
            if (joint) visit(*joint);
        }
    }

private:
    [[nodiscard]] bool has_joint(JointIndex joint) const {
        return joint < joints_.size() && joints_[joint];
    }

    std::vector<std::unique_ptr<Joint>> joints_;
};

}  // namespace thud::detail
