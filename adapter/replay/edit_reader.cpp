#include "replay/edit_reader.hpp"

#include <tuple>

#include "world/world_access.hpp"

namespace thud::detail {
template <>
JointId EditReader::argument<JointId>() {
    const auto recorded = in_.next<JointId>();
    const auto actual = joints_.find(recorded);
    return actual != joints_.end() ? actual->second : recorded;
}

template <class Call>
void EditReader::attempt(const Call& edit) {
    if (world_ == nullptr) return;
    try {
        edit();
    } catch (const Error&) {
        ++refused_;
    }
}

template <class Row>
void EditReader::play() {
    typename Row::Arguments arguments;
    std::apply([&]<class... Types>(Types&... each) { ((each = argument<Types>()), ...); },
               arguments);
    if constexpr (std::is_same_v<decltype(Row::apply(*world_, arguments)), JointId>) {
        JointId& actual = joints_[in_.next<JointId>()] = {};
        attempt([&] { actual = Row::apply(*world_, arguments); });
    } else {
        attempt([&] { Row::apply(*world_, arguments); });
    }
}

void EditReader::slide() {
    const auto body = in_.next<BodyId>();
    attempt([&] {
        if (world_->motion(body) != Motion::kinematic) return;
        WorldAccess::state(*world_).kinematics.note_slide(body.index);
    });
}

void EditReader::read(Entry entry) {
    if (entry == Entry::slide) return slide();
    bool known = false;
    for_each_edit([&]<class Row>(Row /*row*/) {
        if (Row::entry != entry || Row::since > in_.context.version) return;
        known = true;
        play<Row>();
    });
    bytes::require(known, "an entry is of an unknown kind");
}

}  // namespace thud::detail
