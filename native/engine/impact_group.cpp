#include "engine/impact_group.hpp"

#include <algorithm>

namespace thud::native {
namespace {

constexpr int max_impact_iterations = 40;
// Of the first iteration's work. Speeds are then right to the precision of a float.
constexpr double converged = 1e-13;
// The same for an impact that loses all of its energy, beside which a thousandth of a speed is
// nothing.
constexpr double converged_if_lossy = 1e-6;

}  // namespace

void ImpactGroup::clear() {
    members_.clear();
    rows_.clear();
}

std::uint32_t ImpactGroup::find(BodyIndex body) const {
    const auto found = std::ranges::find(members_, body, &Member::body);
    return found == members_.end() ? no_index
                                   : static_cast<std::uint32_t>(found - members_.begin());
}

std::uint32_t ImpactGroup::add(const Member& member) {
    members_.push_back(member);
    return static_cast<std::uint32_t>(members_.size() - 1);
}

void ImpactGroup::add(const Row& row) {
    Row& added = rows_.emplace_back(row);
    added.inverse_mass = response(added, added);
    if (added.direction.keeps_speed) added.goal = speed_before(added);
}

// Both rows are between the same two members.
double ImpactGroup::response(const Row& row, const Row& other) const {
    const Wrench& p = row.direction.wrench;
    const Wrench& q = other.direction.wrench;
    const Member& a = members_[row.a];
    const Member& b = members_[row.b];
    return (p.x * q.x + p.y * q.y) * (a.inverse_mass + b.inverse_mass) +
           p.on_a * q.on_a * a.inverse_inertia + p.on_b * q.on_b * b.inverse_inertia;
}

double ImpactGroup::speed_before(const Row& row) const {
    const Wrench& along = row.direction.wrench;
    const Spatial& a = members_[row.a].velocity;
    const Spatial& b = members_[row.b].velocity;
    return along.x * (b.linear.x - a.linear.x) + along.y * (b.linear.y - a.linear.y) +
           along.on_b * b.angular - along.on_a * a.angular;
}

double ImpactGroup::surplus(const Row& row) const {
    const Wrench& along = row.direction.wrench;
    const Member& a = members_[row.a];
    const Member& b = members_[row.b];
    return speed_before(row) - row.goal + along.x * (b.x - a.x) + along.y * (b.y - a.y) +
           along.on_b * b.angular - along.on_a * a.angular;
}

// Returns twice the energy that the change would give bodies at rest.
double ImpactGroup::set_impulse(Row& row, double total) {
    const double change = total - row.impulse;
    row.impulse = total;
    const Wrench push = row.direction.wrench * change;
    Member& a = members_[row.a];
    Member& b = members_[row.b];
    a.x -= push.x * a.inverse_mass;
    a.y -= push.y * a.inverse_mass;
    a.angular -= push.on_a * a.inverse_inertia;
    b.x += push.x * b.inverse_mass;
    b.y += push.y * b.inverse_mass;
    b.angular += push.on_b * b.inverse_inertia;
    return change * change * row.inverse_mass;
}

double ImpactGroup::solve_row(Row& row) {
    if (row.inverse_mass <= 0) return 0;
    return set_impulse(row, std::clamp(row.impulse - surplus(row) / row.inverse_mass,
                                       row.direction.min, row.direction.max));
}

// Sets both as if both held. The pass over each that follows puts right whichever does not.
double ImpactGroup::solve_pair(Row& first, Row& second) {
    const double shared = response(first, second);
    const double own = second.inverse_mass - shared * shared / first.inverse_mass;
    // The points act as one on a body that cannot turn.
    if (own <= 1e-9 * second.inverse_mass) return 0;
    const double lack = surplus(second) - shared / first.inverse_mass * surplus(first);
    const double before = second.impulse;
    set_impulse(second, std::max(before - lack / own, second.direction.min));
    return (second.impulse - before) * (second.impulse - before) * own;
}

// Projected Gauss-Seidel.
void ImpactGroup::iterate(bool with_friction) {
    const float loss =
        with_friction ? 1 : 1 - std::ranges::max(rows_, {}, &Row::restitution).restitution;
    const double enough = converged + converged_if_lossy * (loss * loss) * (loss * loss);
    double first_work = 0;
    for (int iteration = 0; iteration < max_impact_iterations; ++iteration) {
        double work = 0;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            if (rows_[i].point_count > 0 && !with_friction) continue;
            if (rows_[i].paired) work += solve_pair(rows_[i], rows_[i + 1]);
            work += solve_row(rows_[i]);
        }
        if (iteration == 0) first_work = work;
        if (work <= enough * first_work) return;
    }
}

// Scaling by the energies rather than by 1 + e alone keeps the balance exact even if the iteration
// has not converged.
float ImpactGroup::rebound() {
    double work = 0;
    double closing_work = 0;
    double returned_work = 0;
    double response_work = 0;
    for (const Row& row : rows_) {
        const double closing = row.goal - speed_before(row);
        work += row.impulse * closing;
        response_work += row.impulse * (surplus(row) + closing);
        if (row.of_joint || closing <= 0) continue;
        closing_work += row.impulse * closing;
        returned_work += row.impulse * closing * row.restitution;
    }
    const bool stops_anything = work > 0 && closing_work > 0 && response_work > 0;
    const double restitution = stops_anything ? returned_work / closing_work : 0;
    // Between a wall and a kinematic body or a motor there may be no answer, and no energy to
    // balance.
    const auto is_steered = [](const Member& member) {
        return member.inverse_mass == 0 &&
               (member.velocity.linear != Vec2{} || member.velocity.angular != 0);
    };
    const bool driven =
        std::ranges::any_of(members_, is_steered) ||
        std::ranges::any_of(rows_, [](const Row& row) { return row.direction.keeps_speed; });
    const double balance = stops_anything ? work / response_work : 0;
    const double factor = (1 + restitution) * (driven ? std::min(balance, 1.0) : balance);
    for (Row& row : rows_) set_impulse(row, row.impulse * factor);
    return static_cast<float>(restitution);
}

// Friction only takes energy away, since it comes last and nothing may take back the rebound.
// With none to keep, the points may shift their load against the tipping that friction brings.
void ImpactGroup::rub(bool rebounded) {
    bool any = false;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        Row& row = rows_[i];
        double load = 0;
        for (std::size_t point = 1; point <= row.point_count; ++point) {
            load += rows_[i - point].impulse;
        }
        if (row.point_count > 0) {
            row.direction.max = load * row.friction;
            row.direction.min = -row.direction.max;
            any = any || row.direction.max > 0;
        } else if (rebounded && row.direction.min == 0) {
            row.direction.min = row.impulse;
        } else if (rebounded && row.direction.max == 0) {
            row.direction.max = row.impulse;
        }
    }
    if (any) iterate(true);
}

float ImpactGroup::solve() {
    iterate(false);
    const float restitution = rebound();
    rub(restitution > 0);
    return restitution;
}

}  // namespace thud::native
