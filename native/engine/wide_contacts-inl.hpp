// The arithmetic of a vector's worth of contacts. Highway includes this once for each target, hence
// the unusual guard.
#if defined(THUD_WIDE_CONTACTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THUD_WIDE_CONTACTS_INL
#undef THUD_WIDE_CONTACTS_INL
#else
#define THUD_WIDE_CONTACTS_INL
#endif

#include <array>

#include "engine/wide_geometry-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace thud::native::HWY_NAMESPACE {

/// One value for each point of each contact. The second is unused if contacts have one point.
struct PerPoint {
    Wide first;
    Wide second;
};

/// `Single` is for contacts that may share bodies: it takes one, and repeats it in every lane.
template <int Points, bool Single>
class WideContacts {
public:
    HWY_INLINE WideContacts(ContactBlock& block, std::size_t first_lane, bool has_surfaces)
        : block_(block), first_lane_(first_lane), has_surfaces_(has_surfaces) {}

    [[nodiscard]] HWY_INLINE bool has_surfaces() const { return has_surfaces_; }

    [[nodiscard]] HWY_INLINE Wide get(std::size_t which) const {
        if (Single) return splat(block_.fields[which][first_lane_]);
        return hn::Load(Floats{}, &block_.fields[which][first_lane_]);
    }

    HWY_INLINE void set(std::size_t which, Wide value) const {
        if (Single) {
            block_.fields[which][first_lane_] = hn::GetLane(value);
        } else {
            hn::Store(value, Floats{}, &block_.fields[which][first_lane_]);
        }
    }

    [[nodiscard]] HWY_INLINE bool any(std::size_t which) const {
        return !hn::AllTrue(Floats{}, get(which) == splat(0));
    }

    /// Returns the sum.
    HWY_INLINE Wide add(std::size_t which, Wide value) const {  // NOLINT(*-use-nodiscard)
        const Wide total = get(which) + value;
        set(which, total);
        return total;
    }

    [[nodiscard]] HWY_INLINE PerPoint get_points(DirectionField part) const {
        return {get(field(first_point, part)),
                Points == 2 ? get(field(second_point, part)) : splat(0)};
    }

    [[nodiscard]] static HWY_INLINE Wide lower(const PerPoint& values) {
        return Points == 2 ? hn::Min(values.first, values.second) : values.first;
    }

    [[nodiscard]] static HWY_INLINE Wide sum(const PerPoint& values) {
        return Points == 2 ? values.first + values.second : values.first;
    }

    HWY_INLINE void set_points(DirectionField part, const PerPoint& values) const {
        set(field(first_point, part), values.first);
        if (Points == 2) set(field(second_point, part), values.second);
    }

    [[nodiscard]] HWY_INLINE WidePair load(const Spatial* solver_bodies) const {
        if (Single)
            return {repeated(block_.slot_a[first_lane_].in(solver_bodies)),
                    repeated(block_.slot_b[first_lane_].in(solver_bodies))};
        return {load_bodies_at(solver_bodies, &block_.slot_a[first_lane_]),
                load_bodies_at(solver_bodies, &block_.slot_b[first_lane_])};
    }

    HWY_INLINE void store(const WidePair& pair, Spatial* solver_bodies) const {
        if (Single) {
            if (block_.fields[inverse_mass_a][first_lane_] > 0)
                block_.slot_a[first_lane_].in(solver_bodies) = first_of(pair.a);
            block_.slot_b[first_lane_].in(solver_bodies) = first_of(pair.b);
            return;
        }
        store_dynamic(pair.a, get(inverse_mass_a), solver_bodies, &block_.slot_a[first_lane_]);
        store_dynamic(pair.b, get(inverse_mass_b), solver_bodies, &block_.slot_b[first_lane_]);
    }

    /// How fast each gap grows, given velocities; or how much it grew, given moves.
    [[nodiscard]] HWY_INLINE PerPoint opening(const WidePair& pair) const {
        const Wide linear =
            (pair.b.x - pair.a.x) * get(axis_x) + (pair.b.y - pair.a.y) * get(axis_y);
        return {linear + turning(first_point, pair),
                Points == 2 ? linear + turning(second_point, pair) : splat(0)};
    }

    HWY_INLINE void apply_normal(const PerPoint& impulses, WidePair& velocity) const {
        turn_by_normal(impulses, velocity);
        push_and_rub(sum(impulses), splat(0), velocity);
    }

    /// The least impulses, none negative, that leave no `surplus` of opening speed negative, where
    /// `surplus` is what the impulses `before` gave. Two points are solved together and exactly, or
    /// the first would tip the body over before the second had its turn.
    [[nodiscard]] HWY_INLINE PerPoint solve_normal(const PerPoint& before,
                                                   const PerPoint& surplus) const {
        const Wide first_mass = get(field(first_point, effective_mass));
        if (Points == 1) {
            return {at_least_zero(before.first - first_mass * surplus.first), splat(0)};
        }
        // Guess the second impulse as if both points held. Solving for the first, and then for the
        // second again, gives the answer whichever of them really do.
        const Wide shared = get(coupling);
        const Wide guess = at_least_zero(
            before.second -
            get(coupled_mass) * (surplus.second - shared * first_mass * surplus.first));
        const Wide first = at_least_zero(
            before.first - first_mass * (surplus.first + shared * (guess - before.second)));
        const Wide second =
            at_least_zero(before.second - get(field(second_point, effective_mass)) *
                                              (surplus.second + shared * (first - before.first)));
        return {first, second};
    }

    /// The part of `apply_normal` that changes how fast the bodies slide.
    HWY_INLINE void turn_by_normal(const PerPoint& impulses, WidePair& velocity) const {
        const auto turn = [&](DirectionField lever) HWY_ATTR {
            const Wide first = impulses.first * get(field(first_point, lever));
            return Points == 2 ? first + impulses.second * get(field(second_point, lever)) : first;
        };
        velocity.a.angular -= turn(lever_a) * get(inverse_inertia_a);
        velocity.b.angular += turn(lever_b) * get(inverse_inertia_b);
    }

    /// The rest of it, for impulses that sum to `normal`, together with one along the tangent.
    HWY_INLINE void push_and_rub(Wide normal, Wide sideways, WidePair& velocity) const {
        apply({normal * get(axis_x) - sideways * get(axis_y),
               normal * get(axis_y) + sideways * get(axis_x),
               sideways * get(field(tangent, lever_a))},
              sideways * get(field(tangent, lever_b)), velocity);
    }

    /// The friction that stops sliding, as far as `normal` allows.
    [[nodiscard]] HWY_INLINE Wide solve_friction(Wide before, const PerPoint& normal,
                                                 const WidePair& velocity) const {
        Wide sliding = (velocity.b.y - velocity.a.y) * get(axis_x) -
                       (velocity.b.x - velocity.a.x) * get(axis_y) + turning(tangent, velocity);
        if (HWY_UNLIKELY(has_surfaces_)) sliding -= get(belt_speed);
        const Wide limit = get(friction) * sum(normal);
        return clamped(before - get(field(tangent, effective_mass)) * sliding, hn::Neg(limit),
                       limit);
    }

    HWY_INLINE void apply_rolling(Wide amount, WidePair& velocity) const {
        velocity.a.angular -= amount * get(inverse_inertia_a);
        velocity.b.angular += amount * get(inverse_inertia_b);
    }

    /// Corrects the angular impulse that stops rolling, as far as `normal` allows.
    HWY_INLINE void solve_rolling(const PerPoint& normal, WidePair& velocity) const {
        const Wide response = get(inverse_inertia_a) + get(inverse_inertia_b);
        const Wide stopping = hn::IfThenElseZero(
            response > splat(0), (velocity.a.angular - velocity.b.angular) / response);
        const Wide limit = get(rolling_lever) * (normal.first + normal.second);
        const Wide before = get(rolling_impulse);
        const Wide after = hn::Min(hn::Max(before + stopping, hn::Neg(limit)), limit);
        apply_rolling(after - before, velocity);
        set(rolling_impulse, after);
    }

    [[nodiscard]] static HWY_INLINE std::uint32_t count(Which chosen) {
        return static_cast<std::uint32_t>(
            std::min(hn::CountTrue(Floats{}, chosen), Single ? 1 : std::size_t{block_lanes}));
    }

    /// Appends the contacts of the chosen lanes.
    HWY_INLINE void list(hn::Mask<Floats> chosen, std::vector<std::uint32_t>& contacts) const {
        if (hn::AllFalse(Floats{}, chosen)) return;
        for (unsigned rest = Single ? 1 : bits_of(chosen); rest != 0; rest &= rest - 1) {
            contacts.push_back(
                block_.contact[first_lane_ + hwy::Num0BitsBelowLS1Bit_Nonzero32(rest)]);
        }
    }

private:
    [[nodiscard]] HWY_INLINE Wide turning(Direction direction, const WidePair& pair) const {
        return pair.b.angular * get(field(direction, lever_b)) -
               pair.a.angular * get(field(direction, lever_a));
    }

    HWY_INLINE void apply(const WideSpatial& against_a, Wide turn_of_b, WidePair& velocity) const {
        velocity.a.x -= against_a.x * get(inverse_mass_a);
        velocity.a.y -= against_a.y * get(inverse_mass_a);
        velocity.a.angular -= against_a.angular * get(inverse_inertia_a);
        velocity.b.x += against_a.x * get(inverse_mass_b);
        velocity.b.y += against_a.y * get(inverse_mass_b);
        velocity.b.angular += turn_of_b * get(inverse_inertia_b);
    }

    ContactBlock& block_;
    std::size_t first_lane_;
    bool has_surfaces_;
};

HWY_INLINE PerPoint operator+(const PerPoint& a, const PerPoint& b) {
    return {a.first + b.first, a.second + b.second};
}

HWY_INLINE PerPoint operator-(const PerPoint& a, const PerPoint& b) {
    return {a.first - b.first, a.second - b.second};
}

HWY_INLINE PerPoint operator*(const PerPoint& a, Wide factor) {
    return {a.first * factor, a.second * factor};
}

}  // namespace thud::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
