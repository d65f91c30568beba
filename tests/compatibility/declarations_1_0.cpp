// The structs, enums and limits of release 1.0. A program may fill a struct by position, so fields
// are added only at the end; enumerators keep their values, and limits only widen.

#include <thud/compare.hpp>
#include <thud/geometry/collide.hpp>
#include <thud/thud.hpp>

namespace thud::test {
namespace {

template <class Struct, auto... Fields>
constexpr bool begins_with = requires(Struct& given) {
    Struct{(given.*Fields)...};
};

template <auto... Enumerators>
constexpr bool count_from_zero = [] {
    int next = 0;
    // NOLINTNEXTLINE(google-readability-casting): Clang fills in each argument as a cast
    return (... && (static_cast<int>(Enumerators) == next++));
}();

static_assert(!begins_with<BodyDef, &BodyDef::motion, &BodyDef::density>);
static_assert(!count_from_zero<Motion::kinematic, Motion::dynamic>);

static_assert(begins_with<TuningKey, &TuningKey::name, &TuningKey::default_value, &TuningKey::min,
                          &TuningKey::max, &TuningKey::whole>);
static_assert(begins_with<BackendSchema, &BackendSchema::name, &BackendSchema::tuning_keys>);
static_assert(
    begins_with<Backend, &Backend::schema, &Backend::version, &Backend::max_threads,
                &Backend::make_detector, &Backend::make_simulator, &Backend::sweeps_dynamic_pairs>);
static_assert(begins_with<Separation, &Separation::gap, &Separation::normal, &Separation::point>);
static_assert(begins_with<Filter, &Filter::group, &Filter::category, &Filter::mask>);
static_assert(begins_with<BodyDef, &BodyDef::motion, &BodyDef::shape, &BodyDef::position,
                          &BodyDef::angle, &BodyDef::velocity, &BodyDef::spin, &BodyDef::density,
                          &BodyDef::friction, &BodyDef::restitution, &BodyDef::linear_damping,
                          &BodyDef::angular_damping, &BodyDef::gravity_scale,
                          &BodyDef::fixed_rotation, &BodyDef::sensor, &BodyDef::one_way,
                          &BodyDef::seamless, &BodyDef::enabled, &BodyDef::filter, &BodyDef::user>);
static_assert(begins_with<Color, &Color::red, &Color::green, &Color::blue, &Color::alpha>);
static_assert(
    begins_with<CompareOptions, &CompareOptions::steps, &CompareOptions::tolerance,
                &CompareOptions::nudge, &CompareOptions::playback, &CompareOptions::on_step>);
static_assert(begins_with<StepSample, &StepSample::position_error, &StepSample::angle_error,
                          &StepSample::strays, &StepSample::penetration, &StepSample::energy,
                          &StepSample::seconds>);
static_assert(begins_with<Divergence, &Divergence::step, &Divergence::body, &Divergence::distance,
                          &Divergence::chaotic>);
static_assert(begins_with<OneSidedEvent, &OneSidedEvent::step, &OneSidedEvent::type,
                          &OneSidedEvent::a, &OneSidedEvent::b, &OneSidedEvent::on_reference>);
static_assert(begins_with<RunFailure, &RunFailure::step, &RunFailure::message>);
static_assert(
    begins_with<RunReport, &RunReport::backend, &RunReport::version, &RunReport::samples,
                &RunReport::first_divergence, &RunReport::failure, &RunReport::one_sided_contacts,
                &RunReport::one_sided_events, &RunReport::rest_step>);
static_assert(begins_with<Playback, &Playback::shapes, &Playback::frames>);
static_assert(begins_with<Playback::Body, &Playback::Body::position, &Playback::Body::degrees,
                          &Playback::Body::shape, &Playback::Body::state, &Playback::Body::stray>);
static_assert(begins_with<Playback::Joint, &Playback::Joint::anchor, &Playback::Joint::base_anchor,
                          &Playback::Joint::present>);
static_assert(begins_with<Playback::View, &Playback::View::bodies, &Playback::View::joints>);
static_assert(begins_with<Playback::Frame, &Playback::Frame::step, &Playback::Frame::essential,
                          &Playback::Frame::views>);
static_assert(
    begins_with<Comparison, &Comparison::steps, &Comparison::step_seconds, &Comparison::y_axis,
                &Comparison::tolerance, &Comparison::nudge, &Comparison::bodies, &Comparison::runs,
                &Comparison::nudged, &Comparison::notes, &Comparison::playback>);
static_assert(begins_with<Config, &Config::backend, &Config::gravity, &Config::y_axis,
                          &Config::steps_per_second, &Config::pixels_per_meter, &Config::sleep,
                          &Config::threads, &Config::tuning, &Config::parallel_for>);
static_assert(begins_with<LayeredConfig, &LayeredConfig::config, &LayeredConfig::origins>);
static_assert(begins_with<Contact, &Contact::point, &Contact::normal, &Contact::depth>);
static_assert(std::is_member_object_pointer_v<decltype(&BodyContact::a)>);
static_assert(std::is_member_object_pointer_v<decltype(&BodyContact::b)>);
static_assert(
    begins_with<ContactEvent, &ContactEvent::type, &ContactEvent::step, &ContactEvent::a,
                &ContactEvent::b, &ContactEvent::user_a, &ContactEvent::user_b,
                &ContactEvent::category_a, &ContactEvent::category_b, &ContactEvent::point,
                &ContactEvent::normal, &ContactEvent::approach_speed>);
static_assert(begins_with<DebugOptions, &DebugOptions::shapes, &DebugOptions::contacts,
                          &DebugOptions::joints, &DebugOptions::mark_size>);
static_assert(
    begins_with<Motor, &Motor::spin, &Motor::max_torque, &Motor::speed, &Motor::max_force>);
static_assert(begins_with<AngleLimits, &AngleLimits::min, &AngleLimits::max>);
static_assert(begins_with<TravelLimits, &TravelLimits::min, &TravelLimits::max>);
static_assert(
    begins_with<JointDef, &JointDef::kind, &JointDef::body, &JointDef::base, &JointDef::anchor,
                &JointDef::base_anchor, &JointDef::length, &JointDef::axis, &JointDef::angle,
                &JointDef::frequency, &JointDef::damping_ratio, &JointDef::angle_limits,
                &JointDef::travel_limits, &JointDef::motor, &JointDef::break_force,
                &JointDef::break_torque, &JointDef::collide, &JointDef::user>);
static_assert(begins_with<JointState, &JointState::kind, &JointState::body, &JointState::base,
                          &JointState::anchor, &JointState::base_anchor, &JointState::axis,
                          &JointState::length, &JointState::travel, &JointState::angle,
                          &JointState::force, &JointState::torque>);
static_assert(
    begins_with<JointBreak, &JointBreak::joint, &JointBreak::body, &JointBreak::base,
                &JointBreak::point, &JointBreak::force, &JointBreak::torque, &JointBreak::user>);
static_assert(
    begins_with<BodySettings, &BodySettings::motion, &BodySettings::solid, &BodySettings::density,
                &BodySettings::friction, &BodySettings::restitution, &BodySettings::linear_damping,
                &BodySettings::angular_damping, &BodySettings::gravity_scale,
                &BodySettings::fixed_rotation, &BodySettings::sensor, &BodySettings::one_way,
                &BodySettings::enabled, &BodySettings::group, &BodySettings::category,
                &BodySettings::mask>);
static_assert(
    begins_with<MapOptions, &MapOptions::solid_layers, &MapOptions::layers, &MapOptions::classes,
                &MapOptions::snap, &MapOptions::project, &MapOptions::property_prefix>);
static_assert(begins_with<MapProperty, &MapProperty::name, &MapProperty::type, &MapProperty::text,
                          &MapProperty::class_name, &MapProperty::members, &MapProperty::origin>);
static_assert(begins_with<MoveOptions, &MoveOptions::platformer, &MoveOptions::max_slope,
                          &MoveOptions::step_height, &MoveOptions::drop_through,
                          &MoveOptions::max_push_mass, &MoveOptions::up>);
static_assert(
    begins_with<MoveHit, &MoveHit::body, &MoveHit::point, &MoveHit::normal, &MoveHit::pushed>);
static_assert(std::is_member_object_pointer_v<decltype(&MoveResult::position)>);
static_assert(std::is_member_object_pointer_v<decltype(&MoveResult::travel)>);
static_assert(std::is_member_object_pointer_v<decltype(&MoveResult::carried)>);
static_assert(std::is_member_object_pointer_v<decltype(&MoveResult::on_ground)>);
static_assert(std::is_member_object_pointer_v<decltype(&MoveResult::at_wall)>);
static_assert(std::is_member_object_pointer_v<decltype(&MoveResult::at_ceiling)>);
static_assert(std::is_member_object_pointer_v<decltype(&MoveResult::stuck)>);
static_assert(std::is_member_object_pointer_v<decltype(&MoveResult::ground)>);
static_assert(std::is_member_object_pointer_v<decltype(&MoveResult::ground_normal)>);
static_assert(std::is_member_object_pointer_v<decltype(&MoveResult::wall_normal)>);
static_assert(
    begins_with<PixelRect, &PixelRect::x, &PixelRect::y, &PixelRect::width, &PixelRect::height>);
static_assert(begins_with<MaskOptions, &MaskOptions::threshold, &MaskOptions::stride,
                          &MaskOptions::region, &MaskOptions::y_axis>);
static_assert(begins_with<OutlineRing, &OutlineRing::points, &OutlineRing::hole>);
static_assert(begins_with<QueryFilter, &QueryFilter::group, &QueryFilter::mask,
                          &QueryFilter::sensors, &QueryFilter::ignore>);
static_assert(begins_with<Hit, &Hit::body, &Hit::point, &Hit::normal, &Hit::fraction>);
static_assert(
    begins_with<SceneBody, &SceneBody::name, &SceneBody::def, &SceneBody::scale, &SceneBody::image,
                &SceneBody::region, &SceneBody::color, &SceneBody::origin>);
static_assert(begins_with<SceneJoint, &SceneJoint::name, &SceneJoint::def, &SceneJoint::body,
                          &SceneJoint::base, &SceneJoint::origin>);
static_assert(begins_with<SceneAction, &SceneAction::at, &SceneAction::type, &SceneAction::body,
                          &SceneAction::to, &SceneAction::backend, &SceneAction::origin>);
static_assert(begins_with<SceneMap, &SceneMap::map, &SceneMap::first_body>);
static_assert(begins_with<Scene, &Scene::world, &Scene::bodies, &Scene::maps, &Scene::joints,
                          &Scene::actions, &Scene::files>);
static_assert(begins_with<Flip, &Flip::x, &Flip::y>);
static_assert(begins_with<Cell, &Cell::column, &Cell::row>);
static_assert(begins_with<MapLayer, &MapLayer::name, &MapLayer::class_name, &MapLayer::properties,
                          &MapLayer::visible, &MapLayer::bodies>);
static_assert(
    begins_with<MapObject, &MapObject::id, &MapObject::name, &MapObject::class_name,
                &MapObject::properties, &MapObject::layer, &MapObject::position, &MapObject::angle,
                &MapObject::size, &MapObject::points, &MapObject::body, &MapObject::bodies>);
static_assert(begins_with<MapTile, &MapTile::tileset, &MapTile::id, &MapTile::class_name,
                          &MapTile::properties>);
static_assert(begins_with<MapBody, &MapBody::name, &MapBody::def, &MapBody::layer, &MapBody::object,
                          &MapBody::origin>);
static_assert(begins_with<MapPicture, &MapPicture::path, &MapPicture::size, &MapPicture::color_key,
                          &MapPicture::origin>);
static_assert(begins_with<MapSprite, &MapSprite::picture, &MapSprite::source, &MapSprite::placement,
                          &MapSprite::opacity, &MapSprite::body>);
static_assert(begins_with<Affine, &Affine::x_axis, &Affine::y_axis, &Affine::origin>);
static_assert(begins_with<Bounds, &Bounds::min, &Bounds::max>);
static_assert(begins_with<ManifoldPoint, &ManifoldPoint::position, &ManifoldPoint::gap>);
static_assert(begins_with<Manifold, &Manifold::axis, &Manifold::round_scale, &Manifold::gap,
                          &Manifold::count, &Manifold::points>);
static_assert(
    begins_with<ConvexView, &ConvexView::vertices, &ConvexView::normals, &ConvexView::radius>);
static_assert(
    begins_with<Convex, &Convex::vertices, &Convex::normals, &Convex::count, &Convex::radius>);
static_assert(begins_with<Velocity, &Velocity::linear, &Velocity::angular>);
static_assert(begins_with<MassProperties, &MassProperties::mass, &MassProperties::center,
                          &MassProperties::inertia>);
static_assert(begins_with<JointDrive, &JointDrive::speed, &JointDrive::strength>);
static_assert(
    begins_with<JointSpec, &JointSpec::kind, &JointSpec::a, &JointSpec::b, &JointSpec::frame_a,
                &JointSpec::frame_b, &JointSpec::length, &JointSpec::stiffness, &JointSpec::damping,
                &JointSpec::limited, &JointSpec::min, &JointSpec::max, &JointSpec::drive,
                &JointSpec::breakable>);
static_assert(begins_with<JointLoad, &JointLoad::force, &JointLoad::torque>);
static_assert(begins_with<Rotation, &Rotation::cos, &Rotation::sin>);
static_assert(begins_with<Pose, &Pose::position, &Pose::rotation>);
static_assert(begins_with<Proxy, &Proxy::bounds, &Proxy::id>);
static_assert(begins_with<IdPair, &IdPair::a, &IdPair::b>);
static_assert(begins_with<Segment, &Segment::a, &Segment::b>);
static_assert(begins_with<Circle, &Circle::center, &Circle::radius>);
static_assert(begins_with<Capsule, &Capsule::a, &Capsule::b, &Capsule::radius>);
static_assert(begins_with<Rect, &Rect::position, &Rect::size>);
static_assert(
    begins_with<RotatedRect, &RotatedRect::center, &RotatedRect::size, &RotatedRect::rotation>);
static_assert(begins_with<BodyState, &BodyState::pose, &BodyState::velocity, &BodyState::awake>);
static_assert(begins_with<BodyProperties, &BodyProperties::mass, &BodyProperties::root_friction,
                          &BodyProperties::restitution, &BodyProperties::gravity_scale>);
static_assert(begins_with<Piece, &Piece::convex, &Piece::tag>);
static_assert(
    begins_with<ProposedContact, &ProposedContact::a, &ProposedContact::b, &ProposedContact::tag_a,
                &ProposedContact::tag_b, &ProposedContact::axis, &ProposedContact::gap,
                &ProposedContact::points, &ProposedContact::frame_a, &ProposedContact::frame_b>);
static_assert(begins_with<MovedBody, &MovedBody::body, &MovedBody::pose>);
static_assert(
    begins_with<ContactChange, &ContactChange::a, &ContactChange::b, &ContactChange::touching,
                &ContactChange::point, &ContactChange::axis, &ContactChange::relative_velocity>);
static_assert(begins_with<StepReport, &StepReport::moved, &StepReport::changes>);
static_assert(
    begins_with<SimulationSettings, &SimulationSettings::gravity, &SimulationSettings::step_seconds,
                &SimulationSettings::pixels_per_meter, &SimulationSettings::sleep,
                &SimulationSettings::threads, &SimulationSettings::parallel_for>);
static_assert(begins_with<Vec2, &Vec2::x, &Vec2::y>);
static_assert(begins_with<BodyId, &BodyId::index, &BodyId::generation>);

static_assert(
    count_from_zero<Playback::State::absent, Playback::State::awake, Playback::State::asleep,
                    Playback::State::kinematic, Playback::State::fixed, Playback::State::sensor,
                    Playback::State::disabled>);
static_assert(count_from_zero<YAxis::down, YAxis::up>);
static_assert(count_from_zero<ContactEvent::Type::end, ContactEvent::Type::begin>);
static_assert(
    count_from_zero<DebugPart::awake, DebugPart::asleep, DebugPart::kinematic, DebugPart::fixed,
                    DebugPart::sensor, DebugPart::contact, DebugPart::joint>);
static_assert(count_from_zero<DragMode::push, DragMode::block>);
static_assert(count_from_zero<Release::thrown, Release::dropped>);
static_assert(
    count_from_zero<MapProperty::Type::text, MapProperty::Type::number, MapProperty::Type::flag,
                    MapProperty::Type::color, MapProperty::Type::file, MapProperty::Type::object,
                    MapProperty::Type::members>);
static_assert(count_from_zero<SceneAction::Type::destroy, SceneAction::Type::disable,
                              SceneAction::Type::enable, SceneAction::Type::teleport,
                              SceneAction::Type::velocity, SceneAction::Type::drag,
                              SceneAction::Type::release, SceneAction::Type::switch_backend>);
static_assert(count_from_zero<Fit::rectangle, Fit::enclosing_circle, Fit::inscribed_circle,
                              Fit::upright_box, Fit::none>);
static_assert(count_from_zero<Turn::clockwise, Turn::counterclockwise>);
static_assert(count_from_zero<Motion::dynamic, Motion::kinematic, Motion::fixed>);
static_assert(count_from_zero<JointKind::rod, JointKind::rope, JointKind::spring, JointKind::hinge,
                              JointKind::slider, JointKind::weld, JointKind::wheel>);

static_assert(limits::coordinate >= 4e6F);
static_assert(limits::min_size <= 0.01F);
static_assert(limits::speed >= 1e6F);
static_assert(limits::spin >= 1e4F);
static_assert(limits::acceleration >= 1e8F);
static_assert(limits::min_density <= 1e-6F);
static_assert(limits::max_density >= 1e6F);
static_assert(limits::coefficient >= 1e4F);
static_assert(limits::bodies >= 2'000'000);
static_assert(limits::joints >= 2'000'000);
static_assert(limits::world_pieces >= 32'000'000);
static_assert(limits::shape_points >= 1'000'000);
static_assert(limits::compound_pieces >= 1'000'000);
static_assert(limits::tile_pieces >= 100'000);
static_assert(limits::shape_nesting >= 400);
static_assert(limits::mask_runs >= 2'000'000);
static_assert(limits::png_side >= 32'768);
static_assert(limits::scene_bytes >= std::size_t{256} << 20U);
static_assert(limits::scene_values >= 32'000'000);
static_assert(limits::scene_nesting >= 32);
static_assert(limits::scene_dotted_keys >= 20'000);
static_assert(limits::scene_pixels >= std::size_t{1} << 31U);
static_assert(limits::scene_maps >= 1000);
static_assert(limits::snapshot_bytes >= std::size_t{2} << 30U);
static_assert(limits::snapshot_tile_blocks >= std::size_t{1} << 24U);
static_assert(limits::snapshot_tile_pieces >= std::size_t{1} << 24U);
static_assert(limits::map_files >= 10'000);
static_assert(limits::map_file_bytes >= std::size_t{256} << 20U);
static_assert(limits::map_values >= 16'000'000);
static_assert(limits::map_nesting >= 100);
static_assert(limits::map_reference_depth >= 16);
static_assert(limits::map_name_bytes >= 1000);
static_assert(limits::map_layers >= 10'000);
static_assert(limits::map_pictures >= 100'000);
static_assert(limits::map_objects >= 1'000'000);
static_assert(limits::map_polygon_points >= 10'000);
static_assert(limits::map_points >= 4'000'000);
static_assert(limits::map_cells >= std::size_t{1} << 25U);
static_assert(limits::map_tile_kinds >= 1'000'000);
static_assert(limits::map_tile_pieces >= std::size_t{1} << 24U);
static_assert(limits::map_grids >= 10'000);
static_assert(limits::map_grid_cells >= std::size_t{1} << 27U);
static_assert(PixelMask::max_side >= 16'384 && PixelMask::max_pixels >= 8192 * 8192);
static_assert(TileGrid::max_side >= 65'536 && TileGrid::max_cells >= 16'384 * 16'384);
static_assert(Convex::max_vertices == 8 && ground_body == 0xFFFFFFFF);

static_assert(SimpleShape<Segment> && BatchShape<Rect> &&
              std::is_base_of_v<std::runtime_error, Error>);
static_assert(std::is_constructible_v<World, Config, Backend, BackendFinder>);
static_assert(std::is_constructible_v<ParallelFor, void (*)(int, const std::function<void(int)>&)>);

// What a backend's author calls or overrides, beyond what backend_1_0.hpp does.
template <class Settings, class AnySimulator, class AnyPhase, class AnyRules>
constexpr bool serves_backends = requires(Settings settings, AnySimulator& simulator,
                                          AnyPhase& phase, AnyRules& rules,
                                          std::vector<IdPair> pairs) {
    settings.sleep_speed() + settings.bounce_speed() + settings.contact_tolerance();
    Settings::flight_substeps + Settings::seconds_to_sleep + Settings::sleep_meters_per_second;
    simulator.sleep_together(std::span<const BodyIndex>{}) &&
        simulator.load_memory(simulator.save_memory());
    phase.find_pairs(std::span<const Proxy>{}, pairs);
    phase.find_all_pairs(0, pairs);
    rules.may_collide(0, 1) && rules.accepts(ProposedContact{});
};
static_assert(serves_backends<SimulationSettings, Simulator, BroadPhase, ContactRules>);

}  // namespace
}  // namespace thud::test
