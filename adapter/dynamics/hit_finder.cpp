#include "dynamics/hit_finder.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include <thud/geometry/proxy.hpp>

#include "model/body_parts.hpp"
#include "support/checks.hpp"

namespace thud::detail {
namespace {

// The cosine of 25°. A normal turns by less within one impact, and by more from a floor to a wall.
constexpr float same_direction = 0.9F;
// Points that close at this share of the fastest land together, as the corners of a flat box do.
constexpr float landing_together = 0.9F;
// A hit is not over while the two still close at this share of its speed.
constexpr float still_closing = 0.05F;

float closing_speed(const ContactImpulse& each) {
    return dot(velocity_at(each.a.velocity, each.a.arm) - velocity_at(each.b.velocity, each.b.arm),
               each.axis);
}

// A solver that is diverging reports before its backend can put the bodies back.
bool is_sane(const ContactImpulse& each) {
    return each.axis != Vec2{} && within(each.point, 4 * limits::coordinate) &&
           std::isfinite(closing_speed(each) + each.impulse + each.a.rotation.cos +
                         each.b.rotation.cos) &&
           within(each.a.arm, 4 * limits::coordinate) && within(each.b.arm, 4 * limits::coordinate);
}

ContactImpulse in_standard_form(ContactImpulse each) {
    each.impulse *= length(each.axis);
    each.axis = normalized(each.axis);
    if (each.a.body > each.b.body) {
        std::swap(each.a, each.b);
        each.axis = -each.axis;
    }
    return each;
}

/// In the body's frame.
Vec2 pivot_of(const BodyRecord& record) {
    return record.dynamic() ? mass_of(record).center : Vec2{};
}

bool is_bumper(const BodyRecord& record) {
    return record.extras && record.extras->def.bumper_speed > 0;
}

std::uint64_t pair_key(const Blow& blow) {
    return key_of({blow.hit.a.index, blow.hit.b.index});
}

bool comes_before(const ContactHit& first, const ContactHit& second) {
    return std::tie(first.a, first.b, first.normal.x, first.normal.y) <
           std::tie(second.a, second.b, second.normal.x, second.normal.y);
}

}  // namespace

std::span<Blow> HitFinder::find(std::span<const ContactImpulse> impulses) {
    order_.clear();
    for (std::uint32_t i = 0; i < impulses.size(); ++i) {
        if (is_sane(impulses[i]))
            order_.emplace_back(key_of({impulses[i].a.body, impulses[i].b.body}), i);
    }
    std::ranges::sort(order_);

    blows_.clear();
    for (std::size_t i = 0; i < order_.size(); ++i) {
        of_pair_.push_back(in_standard_form(impulses[order_[i].second]));
        if (i + 1 == order_.size() || order_[i + 1].first != order_[i].first) take_pair();
    }
    join_waiting();
    return blows_;
}

void HitFinder::take_pair() {
    while (!of_pair_.empty()) {
        const Vec2 normal = std::ranges::max_element(of_pair_, {}, closing_speed)->axis;
        of_direction_.clear();
        std::erase_if(of_pair_, [&](const ContactImpulse& each) {
            if (dot(each.axis, normal) < same_direction) return false;
            of_direction_.push_back(each);
            return true;
        });
        take_direction(of_direction_);
    }
}

void HitFinder::take_direction(std::span<const ContactImpulse> impulses) {
    const ContactImpulse& fastest = *std::ranges::max_element(impulses, {}, closing_speed);
    const BodyRecord& a = bodies_[fastest.a.body];
    const BodyRecord& b = bodies_[fastest.b.body];
    const float speed = closing_speed(fastest);
    const bool is_hit = speed > 0 && speed >= simulation_.settings().hit_speed();
    const bool awaited = std::ranges::binary_search(
        waiting_, key_of({fastest.a.body, fastest.b.body}), {}, pair_key);
    if (!is_hit && !awaited && !is_bumper(a) && !is_bumper(b)) return;

    Blow blow{{.a = bodies_.id_of(fastest.a.body),
               .b = bodies_.id_of(fastest.b.body),
               .user_a = a.user,
               .user_b = b.user,
               .normal = fastest.axis,
               .speed = is_hit ? speed : 0}};
    ContactHit& hit = blow.hit;
    float count = 0;
    for (const ContactImpulse& each : impulses) {
        hit.impulse += each.impulse;
        if (is_hit && closing_speed(each) < landing_together * speed) continue;
        if (count == 0) {
            hit.velocity_a = each.a.velocity.linear;
            hit.velocity_b = each.b.velocity.linear;
            hit.spin_a = radians(each.a.velocity.angular);
            hit.spin_b = radians(each.b.velocity.angular);
        }
        const float share = 1 / ++count;
        hit.point = lerp(hit.point, each.point, share);
        blow.arm_a = lerp(blow.arm_a, each.a.arm, share);
        blow.arm_b = lerp(blow.arm_b, each.b.arm, share);
    }
    if (hit.impulse <= 0 || !std::isfinite(hit.impulse)) return;
    if (is_hit) name_parts(blow, fastest.a.rotation, fastest.b.rotation);
    blows_.push_back(std::move(blow));
}

void HitFinder::name_parts(Blow& blow, Rotation turn_a, Rotation turn_b) const {
    ContactHit& hit = blow.hit;
    const BodyRecord& a = bodies_[hit.a.index];
    const BodyRecord& b = bodies_[hit.b.index];
    const Vec2 on_a = pivot_of(a) + unrotate(turn_a, blow.arm_a);
    const Vec2 on_b = pivot_of(b) + unrotate(turn_b, blow.arm_b);
    hit.part_a = part_near(a, on_a, &b).name;
    hit.part_b = part_near(b, on_b, &a).name;
    hit.cell_a = cell_behind(a, on_a, unrotate(turn_a, hit.normal));
    hit.cell_b = cell_behind(b, on_b, unrotate(turn_b, -hit.normal));
}

// A hit that has waited is marked by a step, so that it waits only once.
void HitFinder::join_waiting() {
    const std::size_t found = blows_.size();
    for (Blow& earlier : waiting_) {
        const std::span fresh = std::span{blows_}.first(found);
        const std::span of_pair{std::ranges::lower_bound(fresh, pair_key(earlier), {}, pair_key),
                                std::ranges::upper_bound(fresh, pair_key(earlier), {}, pair_key)};
        earlier.hit.step = 1;
        const auto rest = std::ranges::find_if(of_pair, [&](const Blow& blow) {
            return blow.hit.a == earlier.hit.a && blow.hit.b == earlier.hit.b &&
                   dot(blow.hit.normal, earlier.hit.normal) >= same_direction;
        });
        if (rest == of_pair.end()) {
            blows_.push_back(std::move(earlier));
        } else {
            earlier.hit.impulse += rest->hit.impulse;
            *rest = std::move(earlier);
        }
    }
    waiting_.clear();
    std::ranges::sort(blows_, comes_before, &Blow::hit);
}

float HitFinder::parting_speed(const Blow& blow) const {
    const auto velocity_of = [&](BodyId body, Vec2 arm) {
        return velocity_at(simulation_.velocity(body.index), arm);
    };
    return dot(velocity_of(blow.hit.b, blow.arm_b) - velocity_of(blow.hit.a, blow.arm_a),
               blow.hit.normal);
}

void HitFinder::report(std::uint64_t step, std::vector<ContactHit>& hits) {
    for (Blow& blow : blows_) {
        if (blow.hit.speed == 0) continue;
        if (blow.hit.step == 0 && both_live(blow) &&
            -parting_speed(blow) > still_closing * blow.hit.speed) {
            waiting_.push_back(std::move(blow));
        } else {
            hits.emplace_back(std::move(blow.hit)).step = step;
        }
    }
    blows_.clear();
}

}  // namespace thud::detail
