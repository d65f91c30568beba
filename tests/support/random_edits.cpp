#include "support/random_edits.hpp"

#include "codec/edits.hpp"

namespace thud::test {
namespace {

using detail::Entry;

/// Fills in an edit's arguments in turn, by their types.
struct ArgumentMaker {
    const World& world;
    Dice& dice;
    BodyId body;
    Entry entry;
    int place = 0;

    [[nodiscard]] BodyId any_body() const { return world.bodies()[dice.below(world.body_count())]; }
    [[nodiscard]] Vec2 near_body() const { return world.position(body) + dice.around(10); }

    [[nodiscard]] Vec2 vector() const {
        switch (place > 1 ? Entry::move_to : entry) {
            case Entry::teleport:
                return dice.place();
            case Entry::set_velocity:
                return dice.around(100);
            case Entry::apply_impulse:
            case Entry::apply_impulse_at:
                return dice.around(5e4F);
            case Entry::apply_force:
            case Entry::apply_force_at:
            case Entry::apply_force_if_awake:
                return dice.around(1e6F);
            case Entry::set_gravity:
                return {dice.between(-30, 30), 980};
            default:
                return near_body();
        }
    }

    [[nodiscard]] float number() const {
        switch (entry) {
            case Entry::apply_torque:
                return 1e6F;
            case Entry::apply_angular_impulse:
            case Entry::set_break_impulse:
            case Entry::set_inertia:
                return dice.between(2e4F, 2e5F);
            case Entry::set_break_force:
            case Entry::set_break_torque:
                return dice.between(1e6F, 1e8F);
            case Entry::set_surface_speed:
                return dice.between(-100, 100);
            case Entry::set_bumper_speed:
            case Entry::set_length:
                return dice.between(0, 100);
            case Entry::set_mass:
                return dice.between(200, 2000);
            case Entry::set_density:
                return dice.between(0.5F, 3);
            case Entry::set_restitution:
                return dice.between(0, 0.8F);
            default:
                return dice.between(0, 2);
        }
    }

    void fill(BodyId& value) const { value = place == 0 ? body : any_body(); }
    void fill(Vec2& value) const { value = entry == Entry::set_target ? dice.place() : vector(); }
    void fill(float& value) const { value = number(); }
    void fill(bool& value) const { value = dice.one_in(2); }
    void fill(Angle& value) const { value = degrees(dice.between(-100, 100)); }
    void fill(Motion& value) const { value = static_cast<Motion>(dice.below(3)); }
    void fill(DragMode& value) const { value = static_cast<DragMode>(dice.below(2)); }
    void fill(Release& value) const { value = static_cast<Release>(dice.below(2)); }
    void fill(Shape& value) const { value = shape_of_kind(dice.below(shape_kinds)); }
    void fill(Filter& value) const {
        value = {.category = 2, .mask = dice.one_in(2) ? 1U : 3U, .team = dice.below(2)};
    }
    void fill(UserData& value) const { value = UserData::from_id(dice.below(1000)); }
    void fill(Cell& value) const { value = {dice.below(2), dice.below(2)}; }
    void fill(Tile& value) const { value = random_tile(dice); }
    void fill(BodyDef& value) const { value = random_body(dice); }
    void fill(JointDef& value) const { value = random_joint(dice, world, body, any_body()); }
    void fill(Motor& value) const { value = Motor::turning(degrees(dice.between(-90, 90)), 1e7F); }
    void fill(BodyPart& value) const { value = random_part(dice); }
    void fill(std::vector<BodyPart>& value) const {
        value.assign(dice.one_in(4) ? 0 : 1, random_part(dice));
    }
    void fill(std::string& value) const { value = random_part(dice).name; }
    void fill(OptionalVec2& value) const {
        value = dice.one_in(4) ? OptionalVec2{} : dice.around(4);
    }
    void fill(ForceField& value) const { value = random_field(dice); }
    void fill(ExplosionDef& value) const {
        value = {near_body(), dice.between(20, 150), dice.between(-2e3F, 1e4F), dice.one_in(2)};
    }
    void fill(AngleLimits& value) const {
        value = {degrees(dice.between(-90, 0)), degrees(dice.between(0, 90))};
    }
    void fill(TravelLimits& value) const { value = {dice.between(-30, 0), dice.between(0, 30)}; }
    template <class T>
    void fill(std::optional<T>& value) const {
        if (!dice.one_in(4)) fill(value.emplace());
    }
    void fill(JointId& value) const {
        const std::vector<JointId> joints = world.joints();
        if (!joints.empty()) value = joints[dice.below(joints.size())];
    }
};

template <class Row>
void make_at_random(World& world, Dice& dice, BodyId body) {
    typename Row::Arguments arguments;
    ArgumentMaker maker{world, dice, body, Row::entry};
    std::apply([&](auto&... each) { ((maker.fill(each), ++maker.place), ...); }, arguments);
    Row::apply(world, arguments);
}

}  // namespace

const std::vector<RandomEdit>& random_edits() {
    static const auto all = [] {
        std::vector<RandomEdit> edits;
        detail::for_each_edit([&]<class Row>(Row /*row*/) {
            using First = std::tuple_element_t<0, typename Row::Arguments>;
            edits.push_back({std::string(Row::name), std::string(Row::method),
                             std::is_same_v<First, BodyId> && Row::entry != Entry::destroy,
                             std::is_same_v<First, JointId> && Row::entry != Entry::destroy_joint,
                             make_at_random<Row>});
        });
        return edits;
    }();
    return all;
}

void edit_any_joint(World& world, Dice& dice) {
    const RandomEdit* edit = nullptr;
    while (edit == nullptr || !edit->edits_one_joint)
        edit = &random_edits()[dice.below(random_edits().size())];
    edit->make(world, dice, {});
}

void explode_near(World& world, Dice& dice, BodyId body) {
    make_at_random<detail::Edit<Entry::explode>>(world, dice, body);
}

void edit_body(World& world, Dice& dice, BodyId body) {
    const RandomEdit* edit = nullptr;
    while (edit == nullptr || !edit->edits_one_body)
        edit = &random_edits()[dice.below(random_edits().size())];
    edit->make(world, dice, body);
}

}  // namespace thud::test
