// Calls every function with each of its arguments null, and then stale, in turn.

#include <array>
#include <set>

#include "c/calls.hpp"

// One of the arguments is a map.
#ifdef THUD_HAS_TILED

namespace thud::test {
namespace {

enum class Spoil : std::uint8_t { null, stale };

struct Subject {
    float x, y, width, height;
    ThudBody body;
};

/// A world with one of everything, live and stale, from which any function's arguments are drawn.
class Arguments {
public:
    Arguments() {
        config_.measure_contacts = true;
        body_def_.shape = part_.shape = thud_box(8, 8);
        layout_.x = THUD_FLOAT(Subject, x);
        layout_.y = THUD_FLOAT(Subject, y);
        layout_.width = THUD_FLOAT(Subject, width);
        layout_.height = THUD_FLOAT(Subject, height);
        OK(thud_destroy_world(worlds_[1] = get<ThudWorld>(thud_create_world, &config_)));
        const ThudWorld world = worlds_[0] = get<ThudWorld>(thud_create_world, &config_);
        // Each stale one is made first, so that the live one takes its slot.
        for (const int i : {1, 0}) {
            bodies_[i] = joint_def_.body = get<ThudBody>(thud_create_body, world, &body_def_);
            joints_[i] = get<ThudJoint>(thud_create_joint, world, &joint_def_);
            syncs_[i] = get<ThudSync>(thud_create_sync, world, &layout_);
            snapshots_[i] = get<ThudSnapshot>(thud_snapshot, world);
            shapes_[i] = get<ThudShape>(thud_shape, world, bodies_[i]);
            OK(thud_on_step(
                world, [](void*) {}, nullptr, &handlers_[i]));
            OK(thud_add_map(world, THUD_SOURCE_DIR "/tests/tiled/fixtures/twin.tmx", nullptr,
                            &maps_[i]));
            if (i == 1) destroy_the_stale();
        }
        OK(thud_sync_attach(syncs_[0], &subject_, THUD_FIT_RECTANGLE, nullptr));
        canvas_.line = [](ThudVec2, ThudVec2, ThudColor, void*) {};
    }
    Arguments(const Arguments&) = delete;
    Arguments& operator=(const Arguments&) = delete;
    ~Arguments() {
        thud_destroy_world(worlds_[0]);
        thud_destroy_snapshot(snapshots_[0]);
        thud_shape_destroy(shapes_[0]);
    }

    /// Calls `function` with the argument at `place` spoiled.
    template <class... T, std::size_t... I>
    ThudStatus call(ThudStatus (*function)(T...), std::index_sequence<I...> /*places*/,
                    std::size_t place, Spoil how) {
        return function(pick<T>(I == place, how)...);
    }

    template <class T>
    static constexpr bool can_spoil(Spoil how) {
        if constexpr (std::is_same_v<T, ThudShape>) return how == Spoil::stale;
        return requires(T t) {
            t.generation;
        }
        || (std::is_pointer_v<T> && how == Spoil::null);
    }

private:
    void destroy_the_stale() {
        OK(thud_destroy_body(worlds_[0], bodies_[1]));
        OK(thud_destroy_sync(syncs_[1]));
        OK(thud_remove_map(maps_[1]));
        OK(thud_destroy_snapshot(snapshots_[1]));
        OK(thud_shape_destroy(shapes_[1]));
        OK(thud_remove_handler(worlds_[0], handlers_[1]));
    }

    template <class T>
    T pick(bool spoiled, Spoil how) {
        if (spoiled && how == Spoil::null) return T{};
        return value(std::type_identity<T>{}, spoiled ? 1 : 0);
    }

    template <class T>
    using Of = std::type_identity<T>;
    // clang-format off
    auto value(Of<ThudWorld> /*type*/, int i) { return worlds_[i]; }
    auto value(Of<ThudBody> /*type*/, int i) { return bodies_[i]; }
    auto value(Of<ThudJoint> /*type*/, int i) { return joints_[i]; }
    auto value(Of<ThudSync> /*type*/, int i) { return syncs_[i]; }
    auto value(Of<ThudMap> /*type*/, int i) { return maps_[i]; }
    auto value(Of<ThudSnapshot> /*type*/, int i) { return snapshots_[i]; }
    auto value(Of<ThudShape> /*type*/, int i) { return shapes_[i]; }
    auto value(Of<ThudHandler> /*type*/, int i) { return handlers_[i]; }
    auto* value(Of<const ThudConfig*> /*type*/, int /*i*/) { return &config_; }
    auto* value(Of<const ThudBodyDef*> /*type*/, int /*i*/) { return &body_def_; }
    auto* value(Of<const ThudBodyPart*> /*type*/, int /*i*/) { return &part_; }
    auto* value(Of<const ThudJointDef*> /*type*/, int /*i*/) { return &joint_def_; }
    auto* value(Of<const ThudSpriteLayout*> /*type*/, int /*i*/) { return &layout_; }
    auto* value(Of<const ThudDebugCanvas*> /*type*/, int /*i*/) { return &canvas_; }
    auto* value(Of<const ThudExplosionDef*> /*type*/, int /*i*/) { return &explosion_; }
    auto* value(Of<const ThudQueryFilter*> /*type*/, int /*i*/) { return &filter_; }
    auto* value(Of<const ThudFreePlaceOptions*> /*type*/, int /*i*/) { return &free_place_; }
    auto* value(Of<const ThudMoveOptions*> /*type*/, int /*i*/) { return &move_; }
    auto* value(Of<void*> /*type*/, int /*i*/) { return &subject_; }
    static const char* value(Of<const char*> /*type*/, int /*i*/) { return ""; }
    static std::size_t value(Of<std::size_t> /*type*/, int /*i*/) { return 1; }
    // clang-format on
    template <class... T>
    static auto value(Of<void (*)(T...)> /*type*/, int /*i*/) -> void (*)(T...) {
        return [](T...) {};
    }
    /// Zeroes to read, or room for a result.
    template <class T>
    T* value(Of<T*> /*type*/, int /*i*/) {
        return reinterpret_cast<T*>(&room_[used_++]);
    }
    template <class T>
    static T value(Of<T> /*type*/, int /*i*/) {
        return T{};
    }

    std::array<ThudWorld, 2> worlds_{};
    std::array<ThudBody, 2> bodies_{};
    std::array<ThudJoint, 2> joints_{};
    std::array<ThudSync, 2> syncs_{};
    std::array<ThudMap, 2> maps_{};
    std::array<ThudSnapshot, 2> snapshots_{};
    std::array<ThudShape, 2> shapes_{};
    std::array<ThudHandler, 2> handlers_{};
    ThudConfig config_ = thud_default_config();
    ThudBodyDef body_def_ = thud_default_body();
    ThudBodyPart part_ = thud_default_part();
    ThudJointDef joint_def_ = thud_default_joint(THUD_JOINT_HINGE);
    ThudSpriteLayout layout_ = THUD_LAYOUT(Subject, body);
    ThudDebugCanvas canvas_ = thud_default_canvas();
    ThudExplosionDef explosion_ = thud_default_explosion();
    ThudQueryFilter filter_ = thud_default_query_filter();
    ThudFreePlaceOptions free_place_ = thud_default_free_place_options();
    ThudMoveOptions move_ = thud_default_move_options();
    Subject subject_{100, 0, 8, 8, {}};
    std::array<std::array<std::uint64_t, 128>, 4> room_{};
    std::size_t used_ = 0;
};

/// `NAME:PLACE` for each call that succeeded. Any that failed must have named itself, and for a
/// stale argument must have said so.
std::set<std::string> calls_that_succeed(Spoil how) {
    std::set<std::string> succeeded;
    const auto judge = [&](const std::string& name, std::size_t place, ThudStatus status) {
        if (status == THUD_OK) {
            succeeded.insert(name.substr(5) + ':' + std::to_string(place));
            return;
        }
        const std::string message = thud_last_error();
        EXPECT_TRUE(message.starts_with(name + ": ")) << name << " said " << message;
        EXPECT_TRUE(how == Spoil::null || status == THUD_ERROR_STALE) << place << ' ' << message;
    };
    const auto attempt = [&]<class... T>(const char* name, ThudStatus (*function)(T...)) {
        const std::array spoilable{Arguments::can_spoil<T>(how)...};
        for (std::size_t place = 0; place < spoilable.size(); ++place) {
            if (spoilable[place])
                judge(name, place,
                      Arguments{}.call(function, std::index_sequence_for<T...>{}, place, how));
        }
    };
#define THUD_EACH(function) attempt(#function, function);
#include "every_function.inc"
#undef THUD_EACH
    return succeeded;
}

TEST(BadArguments, NullIsAnErrorExceptWhereTheHeaderAllowsIt) {
    const std::set<std::string> allowed{"advance:2",
                                        "bodies_at:2",
                                        "bodies_in:2",
                                        "bodies_overlapping:3",
                                        "cast_ray:3",
                                        "cast_ray_all:3",
                                        "cast_rays:3",
                                        "cast_shape:4",
                                        "cast_shapes:4",
                                        "contains:1",
                                        "contains_joint:1",
                                        "create_body:2",
                                        "create_joint:2",
                                        "create_world:0",
                                        "map_property:1",
                                        "nearest_free_place:3",
                                        "nearest_free_place:4",
                                        "on_begin:4",
                                        "on_begin:5",
                                        "on_contact:2",
                                        "on_contact:3",
                                        "on_end:4",
                                        "on_end:5",
                                        "on_hit:2",
                                        "on_hit:3",
                                        "on_part_event:2",
                                        "on_part_event:3",
                                        "on_step:2",
                                        "on_step:3",
                                        "parts_overlapping:3",
                                        "set_field:2",
                                        "sync_attach:3",
                                        "sync_push_apart:3",
                                        "sync_sprite:1"};
    EXPECT_EQ(calls_that_succeed(Spoil::null), allowed);
}

TEST(BadArguments, AStaleHandleIsAnErrorExceptInAQuestionAboutIt) {
    const std::set<std::string> allowed{"contains:1", "contains_joint:1", "sync_sprite:1"};
    EXPECT_EQ(calls_that_succeed(Spoil::stale), allowed);
}

}  // namespace
}  // namespace thud::test

#endif
