#ifndef THUD_THUD_H
#define THUD_THUD_H

// Thud for C99 and later, and for any C++. Link thud::c. The guide is docs/c.md.
//
// `world.set_velocity(body, v)` of the C++ API is `thud_set_velocity(world, body, v)` here, and
// fields have the same names, so the C++ headers and the manual describe both. What differs:
//
// - A function that returns a `ThudStatus` gives its results through its last arguments, and
//   changes nothing if it fails. A pointer may be null only where its comment says so.
// - Lengths are pixels and times are seconds. Angles are degrees, and turn +x toward +y.
// - A definition starts as the value of its `thud_default_...` function. No struct ever changes its
//   size: a later field takes the place of `reserved` ones.
// - The library copies what it is given. A list that it gives belongs to the world, and is valid
//   until the same function is next called for that world. A string lasts as long as the world.
// - Use a world, with its syncs and maps, from one thread at a time. Threads may share shapes and
//   snapshots, as long as none is destroyed while it is in use.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(readability-identifier-naming): C's constants have no scope, so they are in capitals

// Errors

typedef int32_t ThudStatus;
enum {
    THUD_OK,
    /// A pointer or a handle that must be given is null.
    THUD_ERROR_NULL,
    /// What a handle named has been destroyed.
    THUD_ERROR_STALE,
    /// A bad value or file, or something that the backend or this build cannot do.
    THUD_ERROR_REFUSED,
    THUD_ERROR_MEMORY,
    /// Any other exception, such as one that a callback threw.
    THUD_ERROR_OTHER
};

/// The message of this thread's last failure, which names the function and the cause. It is empty
/// at first, and valid until the next failure.
const char* thud_last_error(void);

typedef void (*ThudErrorHandler)(ThudStatus status, const char* message, void* context);
/// Has `handler` called for each failure on this thread. Null turns that off.
void thud_on_error(ThudErrorHandler handler, void* context);

// Handles. All zero is null. One is stale for good once its object is destroyed.

// clang-format off
typedef struct ThudWorld { uint32_t index, generation; } ThudWorld;
typedef struct ThudSync { uint32_t index, generation; } ThudSync;
typedef struct ThudMap { uint32_t index, generation; } ThudMap;
typedef struct ThudSnapshot { uint32_t index, generation; } ThudSnapshot;
/// These three mean something only in the world that made them.
typedef struct ThudBody { uint32_t index, generation; } ThudBody;
typedef struct ThudJoint { uint32_t index, generation; } ThudJoint;
typedef struct ThudHandler { uint32_t index, generation; } ThudHandler;

// Values

typedef struct ThudVec2 { float x, y; } ThudVec2;
typedef struct ThudPose { ThudVec2 position; float angle; } ThudPose;
typedef struct ThudBounds { ThudVec2 min, max; } ThudBounds;
typedef struct ThudLimits { float min, max; } ThudLimits;
typedef struct ThudCell { int32_t column, row; } ThudCell;
typedef struct ThudColor { uint8_t red, green, blue, alpha; } ThudColor;
// clang-format on

/// The value of an optional number that is left out. An optional vector, or pair of limits, is left
/// out if both its numbers are; if only one is, that counts as zero.
#define THUD_UNSET (-1e30F)
/// The same for an optional integer.
#define THUD_UNSET_INT (-((int64_t)1 << 62))

ThudVec2 thud_vec2(float x, float y);
bool thud_same_body(ThudBody a, ThudBody b);

enum { THUD_Y_DOWN, THUD_Y_UP };

// Shapes

/// What a body collides with, in pixels from its position. All zero is no shape. Its fields are the
/// library's.
typedef struct ThudShape {
    int32_t kind;
    float numbers[5];
    uint32_t index, generation;
} ThudShape;

/// These are plain values, which need no destroying and are checked where they are used. The first
/// two are centred on the origin.
ThudShape thud_circle(float radius);
ThudShape thud_box(float width, float height);
/// By its lowest x and y.
ThudShape thud_rect(float x, float y, float width, float height);
ThudShape thud_point(ThudVec2 at);
ThudShape thud_segment(ThudVec2 a, ThudVec2 b);
ThudShape thud_capsule(ThudVec2 a, ThudVec2 b, float radius);

/// A shape that comes through a last argument is a handle, to be destroyed. Bodies keep their own
/// copies, so that may be as soon as they are made. For a plain value it does nothing.
ThudStatus thud_shape_destroy(ThudShape shape);

/// Convex or concave, in either winding.
ThudStatus thud_shape_polygon(const ThudVec2* points, size_t count, ThudShape* shape);
/// `points` holds one ring after another, and `ring_sizes` how many each has.
ThudStatus thud_shape_polygon_with_holes(const ThudVec2* points, const size_t* ring_sizes,
                                         size_t ring_count, ThudShape* shape);
ThudStatus thud_shape_chain(const ThudVec2* points, size_t count, bool closed, ThudShape* shape);
ThudStatus thud_shape_compound(const ThudShape* parts, size_t count, ThudShape* shape);
/// Scaled about the origin, then turned about it, then moved.
ThudStatus thud_shape_transformed(ThudShape source, ThudVec2 scale, ThudPose pose,
                                  ThudShape* shape);
ThudStatus thud_shape_anchored(ThudShape source, ThudVec2 anchor, ThudShape* shape);
ThudStatus thud_shape_bounds(ThudShape shape, ThudPose pose, ThudBounds* bounds);
ThudStatus thud_shape_area(ThudShape shape, float* area);

typedef struct ThudMaskOptions {
    uint32_t version;
    /// A pixel with at least this alpha is solid.
    int32_t threshold;
    /// Bytes from one row to the next; 0 if the rows have no padding.
    size_t stride;
    /// One frame of an atlas. With no width and no height, the whole image.
    int32_t x, y, width, height;
    int32_t y_axis;
    /// Optional: gives the mask's outline, simplified by this many pixels, in place of its pixels.
    float outline;
    uint64_t reserved[4];
} ThudMaskOptions;
ThudMaskOptions thud_default_mask_options(void);

/// The solid pixels of an image of four bytes a pixel, alpha last. `options` may be null.
ThudStatus thud_shape_mask(const void* pixels, int32_t width, int32_t height,
                           const ThudMaskOptions* options, ThudShape* shape);
ThudStatus thud_shape_load_mask(const char* png_path, const ThudMaskOptions* options,
                                ThudShape* shape);

/// A tile grid from `columns * rows` cells, row 0 first. A cell of 0 is empty. One of n has the
/// shape `tiles[n - 1]`, from its lowest x and y, and is solid if that is no shape or n is beyond
/// `tile_count`.
ThudStatus thud_shape_tiles(const uint8_t* cells, int32_t columns, int32_t rows, ThudVec2 cell_size,
                            const ThudShape* tiles, size_t tile_count, ThudShape* shape);

// Pair tests, which need no world

typedef struct ThudContact {
    /// Null in a pair test.
    ThudBody a, b;
    ThudVec2 point, normal;
    float depth;
    uint64_t reserved[2];
} ThudContact;

typedef struct ThudClosestPoints {
    ThudVec2 on_a, on_b;
    float distance;
} ThudClosestPoints;

ThudStatus thud_pair_overlaps(ThudShape a, ThudPose pose_a, ThudShape b, ThudPose pose_b,
                              bool* overlaps);
/// The contact is all zero unless they overlap.
ThudStatus thud_pair_contact(ThudShape a, ThudPose pose_a, ThudShape b, ThudPose pose_b,
                             bool* overlaps, ThudContact* contact);
/// What to add to the position of `b` so that it no longer overlaps `a`.
ThudStatus thud_pair_separate(ThudShape a, ThudPose pose_a, ThudShape b, ThudPose pose_b,
                              ThudVec2* move);
/// Fails if either is no shape.
ThudStatus thud_pair_closest_points(ThudShape a, ThudPose pose_a, ThudShape b, ThudPose pose_b,
                                    ThudClosestPoints* points);

// Worlds

/// One of an engine's own settings.
typedef struct ThudTuning {
    const char* backend;
    const char* key;
    double value;
} ThudTuning;

/// A game's own job system. It calls `job(n, job_data)` for each n from 0 to `count - 1`, on any
/// threads, and returns when every call has.
typedef void (*ThudParallelFor)(int32_t count, void (*job)(int32_t, void*), void* job_data,
                                void* context);

typedef struct ThudConfig {
    uint32_t version;
    const char* backend;
    /// Optional. Unset, it is 980 px/s² toward the bottom of the screen.
    ThudVec2 gravity;
    int32_t y_axis;
    double steps_per_second;
    float pixels_per_meter;
    bool sleep;
    int32_t threads;
    const ThudTuning* tuning;
    size_t tuning_count;
    /// May be null.
    ThudParallelFor parallel_for;
    void* parallel_for_context;
    bool measure_contacts;
    /// Optional.
    float hit_speed, bounce_speed;
    uint64_t reserved[16];
} ThudConfig;
ThudConfig thud_default_config(void);

/// The names of the backends that are built in, `native` first. They last as long as the program.
ThudStatus thud_backends(const char* const** names, size_t* count);

/// `config` may be null, for the defaults.
ThudStatus thud_create_world(const ThudConfig* config, ThudWorld* world);
/// With the `[world]` table of a TOML file. The variable `THUD_BACKEND` overrides its backend.
ThudStatus thud_create_world_from_file(const char* path, ThudWorld* world);
/// Destroys its syncs and maps too. Fails from within one of its callbacks.
ThudStatus thud_destroy_world(ThudWorld world);

/// Without `parallel_for`. Its tuning is a list of the world's.
ThudStatus thud_config(ThudWorld world, ThudConfig* config);
ThudStatus thud_backend_name(ThudWorld world, const char** name);
ThudStatus thud_switch_backend(ThudWorld world, const char* name);
ThudStatus thud_gravity(ThudWorld world, ThudVec2* gravity);
ThudStatus thud_set_gravity(ThudWorld world, ThudVec2 gravity);

// Time

/// Runs the fixed steps that are due. `steps` gets their number, and may be null.
ThudStatus thud_advance(ThudWorld world, double frame_seconds, int32_t* steps);
ThudStatus thud_step(ThudWorld world);
ThudStatus thud_detect(ThudWorld world);
ThudStatus thud_step_count(ThudWorld world, uint64_t* count);
ThudStatus thud_step_seconds(ThudWorld world, double* seconds);
ThudStatus thud_time_scale(ThudWorld world, double* scale);
ThudStatus thud_set_time_scale(ThudWorld world, double scale);
ThudStatus thud_paused(ThudWorld world, bool* paused);
ThudStatus thud_set_paused(ThudWorld world, bool paused);

// Bodies

enum { THUD_DYNAMIC, THUD_KINEMATIC, THUD_FIXED };

/// Two bodies meet if their groups are equal and each one's category shares a bit with the other's
/// mask, unless they have one team other than zero.
typedef struct ThudFilter {
    int32_t group;
    uint32_t category, mask;
    int32_t team;
} ThudFilter;

/// What a sensor does to the bodies inside it. All zero is no field.
typedef struct ThudForceField {
    ThudVec2 flow;
    float drag, density, pull, pull_radius;
    uint64_t reserved[4];
} ThudForceField;

typedef struct ThudBodyPart {
    uint32_t version;
    /// May be null.
    const char* name;
    ThudShape shape;
    bool sensor;
    /// These seven are optional. What is unset comes from the body.
    float density, friction, restitution, surface_speed, rolling_resistance;
    int64_t category, mask;
    bool enabled;
    uint64_t reserved[8];
} ThudBodyPart;
ThudBodyPart thud_default_part(void);

typedef struct ThudBodyDef {
    uint32_t version;
    int32_t motion;
    ThudShape shape;
    ThudVec2 position;
    float angle;
    ThudVec2 velocity;
    /// In degrees a second.
    float spin;
    float density, friction, restitution, linear_damping, angular_damping, gravity_scale;
    bool fixed_rotation, sensor, one_way, seamless, enabled;
    ThudFilter filter;
    /// Comes back in each event: an id, or a pointer cast through `uintptr_t`.
    uint64_t user;
    const ThudBodyPart* parts;
    size_t part_count;
    float surface_speed, rolling_resistance, bumper_speed, break_impulse;
    /// These three are optional.
    float mass;
    ThudVec2 center_of_mass;
    float inertia;
    bool can_sleep;
    ThudForceField field;
    uint64_t reserved[16];
} ThudBodyDef;
ThudBodyDef thud_default_body(void);

/// `body` may be null.
ThudStatus thud_create_body(ThudWorld world, const ThudBodyDef* def, ThudBody* body);
ThudStatus thud_destroy_body(ThudWorld world, ThudBody body);
/// False, and no failure, for a null or stale body.
ThudStatus thud_contains(ThudWorld world, ThudBody body, bool* contains);
ThudStatus thud_bodies(ThudWorld world, const ThudBody** bodies, size_t* count);
ThudStatus thud_body_count(ThudWorld world, size_t* count);
/// The way to read any field. It leaves out the shapes, so there is nothing to destroy. Its parts
/// are a list of the world's.
ThudStatus thud_definition(ThudWorld world, ThudBody body, ThudBodyDef* def);

ThudStatus thud_pose(ThudWorld world, ThudBody body, ThudPose* pose);
ThudStatus thud_position(ThudWorld world, ThudBody body, ThudVec2* position);
ThudStatus thud_angle(ThudWorld world, ThudBody body, float* angle);
ThudStatus thud_bounds(ThudWorld world, ThudBody body, ThudBounds* bounds);
/// Where to draw the body: between its last two steps.
ThudStatus thud_drawn_pose(ThudWorld world, ThudBody body, ThudPose* pose);
ThudStatus thud_moved(ThudWorld world, const ThudBody** bodies, size_t* count);
/// Puts any body there at once.
ThudStatus thud_teleport(ThudWorld world, ThudBody body, ThudVec2 position);
ThudStatus thud_teleport_pose(ThudWorld world, ThudBody body, ThudPose pose);
/// Has a kinematic body travel there in the next steps, pushing what it meets.
ThudStatus thud_move_to(ThudWorld world, ThudBody body, ThudVec2 position);
ThudStatus thud_move_to_pose(ThudWorld world, ThudBody body, ThudPose pose);
ThudStatus thud_destination(ThudWorld world, ThudBody body, ThudPose* pose);

ThudStatus thud_velocity(ThudWorld world, ThudBody body, ThudVec2* velocity);
ThudStatus thud_velocity_at(ThudWorld world, ThudBody body, ThudVec2 point, ThudVec2* velocity);
ThudStatus thud_spin(ThudWorld world, ThudBody body, float* spin);
ThudStatus thud_set_velocity(ThudWorld world, ThudBody body, ThudVec2 velocity);
ThudStatus thud_set_spin(ThudWorld world, ThudBody body, float spin);
ThudStatus thud_mass(ThudWorld world, ThudBody body, float* mass);
ThudStatus thud_center_of_mass(ThudWorld world, ThudBody body, ThudVec2* center);
ThudStatus thud_inertia(ThudWorld world, ThudBody body, float* inertia);
ThudStatus thud_apply_impulse(ThudWorld world, ThudBody body, ThudVec2 impulse);
ThudStatus thud_apply_impulse_at(ThudWorld world, ThudBody body, ThudVec2 impulse, ThudVec2 point);
ThudStatus thud_apply_force(ThudWorld world, ThudBody body, ThudVec2 force);
ThudStatus thud_apply_force_at(ThudWorld world, ThudBody body, ThudVec2 force, ThudVec2 point);
ThudStatus thud_apply_force_if_awake(ThudWorld world, ThudBody body, ThudVec2 force);
ThudStatus thud_apply_torque(ThudWorld world, ThudBody body, float torque);
/// In inertia times radians a second.
ThudStatus thud_apply_angular_impulse(ThudWorld world, ThudBody body, float impulse);
ThudStatus thud_asleep(ThudWorld world, ThudBody body, bool* asleep);
ThudStatus thud_wake(ThudWorld world, ThudBody body);
ThudStatus thud_drop_through(ThudWorld world, ThudBody body);

ThudStatus thud_motion(ThudWorld world, ThudBody body, int32_t* motion);
ThudStatus thud_enabled(ThudWorld world, ThudBody body, bool* enabled);
ThudStatus thud_filter(ThudWorld world, ThudBody body, ThudFilter* filter);
ThudStatus thud_user(ThudWorld world, ThudBody body, uint64_t* user);
/// These two give a shape to destroy. The second has the body's solid parts too.
ThudStatus thud_shape(ThudWorld world, ThudBody body, ThudShape* shape);
ThudStatus thud_whole_shape(ThudWorld world, ThudBody body, ThudShape* shape);

ThudStatus thud_set_motion(ThudWorld world, ThudBody body, int32_t motion);
ThudStatus thud_set_shape(ThudWorld world, ThudBody body, ThudShape shape);
ThudStatus thud_set_density(ThudWorld world, ThudBody body, float density);
ThudStatus thud_set_friction(ThudWorld world, ThudBody body, float friction);
ThudStatus thud_set_restitution(ThudWorld world, ThudBody body, float restitution);
ThudStatus thud_set_linear_damping(ThudWorld world, ThudBody body, float damping);
ThudStatus thud_set_angular_damping(ThudWorld world, ThudBody body, float damping);
ThudStatus thud_set_gravity_scale(ThudWorld world, ThudBody body, float scale);
ThudStatus thud_set_fixed_rotation(ThudWorld world, ThudBody body, bool fixed);
ThudStatus thud_set_sensor(ThudWorld world, ThudBody body, bool sensor);
ThudStatus thud_set_one_way(ThudWorld world, ThudBody body, bool one_way);
ThudStatus thud_set_enabled(ThudWorld world, ThudBody body, bool enabled);
ThudStatus thud_set_filter(ThudWorld world, ThudBody body, ThudFilter filter);
ThudStatus thud_set_user(ThudWorld world, ThudBody body, uint64_t user);
ThudStatus thud_set_surface_speed(ThudWorld world, ThudBody body, float speed);
ThudStatus thud_set_rolling_resistance(ThudWorld world, ThudBody body, float resistance);
ThudStatus thud_set_bumper_speed(ThudWorld world, ThudBody body, float speed);
ThudStatus thud_set_break_impulse(ThudWorld world, ThudBody body, float impulse);
ThudStatus thud_set_can_sleep(ThudWorld world, ThudBody body, bool can_sleep);
/// These three take `THUD_UNSET`.
ThudStatus thud_set_mass(ThudWorld world, ThudBody body, float mass);
ThudStatus thud_set_center_of_mass(ThudWorld world, ThudBody body, ThudVec2 center);
ThudStatus thud_set_inertia(ThudWorld world, ThudBody body, float inertia);
/// `field` may be null, for none.
ThudStatus thud_set_field(ThudWorld world, ThudBody body, const ThudForceField* field);

typedef struct ThudExplosionDef {
    uint32_t version;
    ThudVec2 center;
    float radius, impulse;
    bool shielded;
    uint32_t mask;
    uint64_t reserved[4];
} ThudExplosionDef;
ThudExplosionDef thud_default_explosion(void);

typedef struct ThudExplosionHit {
    ThudBody body;
    ThudVec2 impulse;
    uint64_t reserved[2];
} ThudExplosionHit;

/// `hits` and `count` may both be null.
ThudStatus thud_explode(ThudWorld world, const ThudExplosionDef* def, const ThudExplosionHit** hits,
                        size_t* count);

// Tiles. These fail unless the body's shape is a tile grid.

enum { THUD_TILE_EMPTY, THUD_TILE_SOLID, THUD_TILE_SHAPED };

ThudStatus thud_tile_grid_size(ThudWorld world, ThudBody body, int32_t* columns, int32_t* rows);
/// Empty outside the grid.
ThudStatus thud_tile(ThudWorld world, ThudBody body, ThudCell cell, int32_t* kind);
ThudStatus thud_set_tile(ThudWorld world, ThudBody body, ThudCell cell, bool solid);
ThudStatus thud_set_tile_shape(ThudWorld world, ThudBody body, ThudCell cell, ThudShape shape);
/// These two convert between cells and points in the world.
ThudStatus thud_cell_at(ThudWorld world, ThudBody body, ThudVec2 point, ThudCell* cell);
ThudStatus thud_cell_center(ThudWorld world, ThudBody body, ThudCell cell, ThudVec2* point);

// Contacts and hits. The name of a body's own shape is "". A cell is {-1, -1} outside tile grids.

typedef struct ThudContactEvent {
    /// False for an end.
    bool began;
    uint64_t step;
    ThudBody a, b;
    uint64_t user_a, user_b;
    uint32_t category_a, category_b;
    ThudVec2 point, normal;
    float approach_speed;
    uint64_t reserved[3];
} ThudContactEvent;

typedef struct ThudContactHit {
    uint64_t step;
    ThudBody a, b;
    uint64_t user_a, user_b;
    ThudVec2 point, normal;
    float speed, impulse;
    ThudVec2 velocity_a, velocity_b;
    float spin_a, spin_b;
    const char *part_a, *part_b;
    ThudCell cell_a, cell_b;
    uint64_t reserved[4];
} ThudContactHit;

typedef struct ThudContactPoint {
    ThudBody other;
    ThudVec2 point, normal;
    float depth;
    const char *part, *other_part;
    ThudCell other_cell;
    uint64_t reserved[2];
} ThudContactPoint;

typedef struct ThudBodyBreak {
    ThudBody body, other;
    ThudVec2 point;
    float impulse;
    uint64_t user;
    uint64_t reserved[2];
} ThudBodyBreak;

/// Those of the last advance, step or detect. Editing the world while reading them is safe.
ThudStatus thud_events(ThudWorld world, const ThudContactEvent** events, size_t* count);
ThudStatus thud_contacts(ThudWorld world, const ThudContact** contacts, size_t* count);
ThudStatus thud_contacts_of(ThudWorld world, ThudBody body, const ThudContact** contacts,
                            size_t* count);
ThudStatus thud_contact_points(ThudWorld world, ThudBody body, const ThudContactPoint** points,
                               size_t* count);
ThudStatus thud_contact_tolerance(ThudWorld world, float* tolerance);
ThudStatus thud_overlaps(ThudWorld world, ThudBody a, ThudBody b, bool* overlaps);
ThudStatus thud_ignored(ThudWorld world, ThudBody a, ThudBody b, bool* ignored);
ThudStatus thud_set_ignored(ThudWorld world, ThudBody a, ThudBody b, bool ignored);
/// These two need `measure_contacts` in the config.
ThudStatus thud_hits(ThudWorld world, const ThudContactHit** hits, size_t* count);
ThudStatus thud_contact_force(ThudWorld world, ThudBody a, ThudBody b, float* force);
ThudStatus thud_broken_bodies(ThudWorld world, const ThudBodyBreak** breaks, size_t* count);

// Parts

typedef struct ThudPartEvent {
    bool began;
    uint64_t step;
    ThudBody a, b;
    const char *part_a, *part_b;
    uint64_t user_a, user_b;
    uint64_t reserved[4];
} ThudPartEvent;

typedef struct ThudPartOfBody {
    ThudBody body;
    const char* part;
} ThudPartOfBody;

ThudStatus thud_add_part(ThudWorld world, ThudBody body, const ThudBodyPart* part);
ThudStatus thud_remove_part(ThudWorld world, ThudBody body, const char* name);
ThudStatus thud_set_part_enabled(ThudWorld world, ThudBody body, const char* name, bool enabled);
ThudStatus thud_set_parts(ThudWorld world, ThudBody body, const ThudBodyPart* parts, size_t count);
ThudStatus thud_part_events(ThudWorld world, const ThudPartEvent** events, size_t* count);
ThudStatus thud_part_contacts(ThudWorld world, ThudBody body, const char* name,
                              const ThudPartOfBody** parts, size_t* count);
ThudStatus thud_part_at(ThudWorld world, ThudBody body, ThudVec2 point, const char** name);

// Handlers. They run between steps, and may do anything but step or destroy the world. What they
// are given lasts only for the call. `context` and `handler` may be null.

typedef void (*ThudContactCallback)(const ThudContactEvent* event, void* context);
typedef void (*ThudHitCallback)(const ThudContactHit* hit, void* context);
typedef void (*ThudPartCallback)(const ThudPartEvent* event, void* context);
typedef void (*ThudStepCallback)(void* context);

ThudStatus thud_on_contact(ThudWorld world, ThudContactCallback callback, void* context,
                           ThudHandler* handler);
/// The event's `a` is the body of `categories_a`.
ThudStatus thud_on_begin(ThudWorld world, uint32_t categories_a, uint32_t categories_b,
                         ThudContactCallback callback, void* context, ThudHandler* handler);
ThudStatus thud_on_end(ThudWorld world, uint32_t categories_a, uint32_t categories_b,
                       ThudContactCallback callback, void* context, ThudHandler* handler);
ThudStatus thud_on_step(ThudWorld world, ThudStepCallback callback, void* context,
                        ThudHandler* handler);
ThudStatus thud_on_hit(ThudWorld world, ThudHitCallback callback, void* context,
                       ThudHandler* handler);
ThudStatus thud_on_part_event(ThudWorld world, ThudPartCallback callback, void* context,
                              ThudHandler* handler);
ThudStatus thud_remove_handler(ThudWorld world, ThudHandler handler);

// Queries. `filter` may be null, to find every body.

typedef struct ThudQueryFilter {
    uint32_t version;
    /// Optional.
    int64_t group;
    uint32_t mask;
    bool sensors;
    ThudBody ignore;
    uint64_t reserved[4];
} ThudQueryFilter;
ThudQueryFilter thud_default_query_filter(void);

typedef struct ThudHit {
    /// False, with the rest zero, for a miss.
    bool found;
    ThudBody body;
    ThudVec2 point, normal;
    float fraction;
    uint64_t reserved[3];
} ThudHit;

ThudStatus thud_bodies_at(ThudWorld world, ThudVec2 point, const ThudQueryFilter* filter,
                          const ThudBody** bodies, size_t* count);
ThudStatus thud_bodies_in(ThudWorld world, ThudBounds region, const ThudQueryFilter* filter,
                          const ThudBody** bodies, size_t* count);
ThudStatus thud_bodies_overlapping(ThudWorld world, ThudShape shape, ThudPose pose,
                                   const ThudQueryFilter* filter, const ThudBody** bodies,
                                   size_t* count);
ThudStatus thud_parts_overlapping(ThudWorld world, ThudShape shape, ThudPose pose,
                                  const ThudQueryFilter* filter, const ThudPartOfBody** parts,
                                  size_t* count);
ThudStatus thud_cast_ray(ThudWorld world, ThudVec2 from, ThudVec2 to, const ThudQueryFilter* filter,
                         ThudHit* hit);
ThudStatus thud_cast_ray_all(ThudWorld world, ThudVec2 from, ThudVec2 to,
                             const ThudQueryFilter* filter, const ThudHit** hits, size_t* count);
ThudStatus thud_cast_shape(ThudWorld world, ThudShape shape, ThudPose start, ThudVec2 travel,
                           const ThudQueryFilter* filter, ThudHit* hit);

typedef struct ThudRay {
    ThudVec2 from, to;
} ThudRay;
/// Each fills `count` hits.
ThudStatus thud_cast_rays(ThudWorld world, const ThudRay* rays, size_t count,
                          const ThudQueryFilter* filter, ThudHit* hits);
ThudStatus thud_cast_shapes(ThudWorld world, ThudShape shape, const ThudRay* paths, size_t count,
                            const ThudQueryFilter* filter, ThudHit* hits);

// Overlaps. `options` may be null.

typedef struct ThudFreePlaceOptions {
    uint32_t version;
    float reach;
    bool through_walls;
    uint64_t reserved[4];
} ThudFreePlaceOptions;
ThudFreePlaceOptions thud_default_free_place_options(void);

/// `filter` may be null, for every solid body. With no place found, `position` is that of `pose`.
ThudStatus thud_nearest_free_place(ThudWorld world, ThudShape shape, ThudPose pose,
                                   const ThudFreePlaceOptions* options,
                                   const ThudQueryFilter* filter, bool* found, ThudVec2* position);
/// `stuck` lists those that found no place. It and `stuck_count` may both be null.
ThudStatus thud_push_apart(ThudWorld world, const ThudBody* bodies, size_t count,
                           const ThudFreePlaceOptions* options, const ThudBody** stuck,
                           size_t* stuck_count);
ThudStatus thud_stuck_bodies(ThudWorld world, const ThudBody** bodies, size_t* count);

// The mover

typedef struct ThudMoveOptions {
    uint32_t version;
    bool platformer;
    float max_slope, step_height;
    bool drop_through;
    float max_push_mass;
    /// Optional.
    ThudVec2 up;
    uint64_t reserved[8];
} ThudMoveOptions;
ThudMoveOptions thud_default_move_options(void);

typedef struct ThudMoveHit {
    ThudBody body;
    ThudVec2 point, normal;
    bool pushed;
    uint64_t reserved[1];
} ThudMoveHit;

typedef struct ThudMoveResult {
    ThudVec2 position, travel, carried;
    bool on_ground, at_wall, at_ceiling, stuck;
    ThudBody ground;
    ThudVec2 ground_normal, wall_normal;
    ThudMoveHit hits[8];
    size_t hit_count;
    uint64_t reserved[8];
} ThudMoveResult;

/// Moves a kinematic body, stopping at solid ones and sliding along them. It gets there, with its
/// sprite, in the next advance. `options` and `result` may be null.
ThudStatus thud_move_and_slide(ThudWorld world, ThudBody body, ThudVec2 travel,
                               const ThudMoveOptions* options, ThudMoveResult* result);

// Dragging

enum { THUD_DRAG_PUSH, THUD_DRAG_BLOCK };
enum { THUD_THROWN, THUD_DROPPED };

ThudStatus thud_grab(ThudWorld world, ThudBody body, ThudVec2 pointer, int32_t mode);
ThudStatus thud_drag(ThudWorld world, ThudBody body, ThudVec2 pointer);
ThudStatus thud_release(ThudWorld world, ThudBody body, int32_t release);
ThudStatus thud_held(ThudWorld world, ThudBody body, bool* held);

// Joints

enum {
    THUD_JOINT_ROD,
    THUD_JOINT_ROPE,
    THUD_JOINT_SPRING,
    THUD_JOINT_HINGE,
    THUD_JOINT_SLIDER,
    THUD_JOINT_WELD,
    THUD_JOINT_WHEEL,
    THUD_JOINT_RAIL,
    THUD_JOINT_GEAR,
    THUD_JOINT_PULLEY,
    THUD_JOINT_TARGET
};

/// All zero is no motor. The first two are for turning, and the last two for sliding.
typedef struct ThudMotor {
    float spin, max_torque, speed, max_force;
} ThudMotor;

typedef struct ThudJointDef {
    uint32_t version;
    int32_t kind;
    /// A null base is the world itself.
    ThudBody body, base;
    /// These three are optional. Points are in the world.
    ThudVec2 anchor, base_anchor;
    float length;
    ThudVec2 axis;
    float angle, frequency, damping_ratio;
    /// Optional.
    ThudLimits angle_limits, travel_limits;
    ThudMotor motor;
    /// Optional. Unset, it never breaks.
    float break_force, break_torque;
    bool collide;
    uint64_t user;
    bool sprung;
    float ratio;
    ThudVec2 over, base_over;
    uint64_t reserved[16];
} ThudJointDef;
ThudJointDef thud_default_joint(int32_t kind);

typedef struct ThudJointState {
    int32_t kind;
    ThudBody body, base;
    ThudVec2 anchor, base_anchor, axis;
    float length, travel, angle;
    ThudVec2 force;
    float torque;
    uint64_t reserved[4];
} ThudJointState;

typedef struct ThudJointBreak {
    ThudJoint joint;
    ThudBody body, base;
    ThudVec2 point, force;
    float torque;
    uint64_t user;
    uint64_t reserved[2];
} ThudJointBreak;

/// `joint` may be null.
ThudStatus thud_create_joint(ThudWorld world, const ThudJointDef* def, ThudJoint* joint);
ThudStatus thud_destroy_joint(ThudWorld world, ThudJoint joint);
/// False, and no failure, for a null or stale joint.
ThudStatus thud_contains_joint(ThudWorld world, ThudJoint joint, bool* contains);
ThudStatus thud_joints(ThudWorld world, const ThudJoint** joints, size_t* count);
ThudStatus thud_joints_of(ThudWorld world, ThudBody body, const ThudJoint** joints, size_t* count);
ThudStatus thud_joint_definition(ThudWorld world, ThudJoint joint, ThudJointDef* def);
ThudStatus thud_joint_state(ThudWorld world, ThudJoint joint, ThudJointState* state);
ThudStatus thud_broken_joints(ThudWorld world, const ThudJointBreak** breaks, size_t* count);
ThudStatus thud_set_motor(ThudWorld world, ThudJoint joint, ThudMotor motor);
ThudStatus thud_set_length(ThudWorld world, ThudJoint joint, float length);
ThudStatus thud_set_spring(ThudWorld world, ThudJoint joint, float frequency, float damping_ratio);
ThudStatus thud_set_target(ThudWorld world, ThudJoint joint, ThudVec2 point, float angle);
/// These four take `THUD_UNSET`.
ThudStatus thud_set_angle_limits(ThudWorld world, ThudJoint joint, ThudLimits limits);
ThudStatus thud_set_travel_limits(ThudWorld world, ThudJoint joint, ThudLimits limits);
ThudStatus thud_set_break_force(ThudWorld world, ThudJoint joint, float force);
ThudStatus thud_set_break_torque(ThudWorld world, ThudJoint joint, float torque);

// Sprite sync. A sprite is a struct of the game's with one member added: a `ThudBody`. The library
// touches sprites only within a call that is given them, so `realloc` and `qsort` may move them.

enum { THUD_MEMBER_NONE, THUD_MEMBER_FLOAT, THUD_MEMBER_DOUBLE, THUD_MEMBER_INT, THUD_MEMBER_BOOL };

/// Where a sprite keeps a value. All zero is a value that it does not have.
typedef struct ThudMember {
    int32_t type;
    uint32_t offset;
} ThudMember;
ThudMember thud_member(int32_t type, size_t offset);

/// As in `layout.x = THUD_FLOAT(Sprite, rect.x)`. Each names the member's own type.
#define THUD_FLOAT(sprite, member) thud_member(THUD_MEMBER_FLOAT, offsetof(sprite, member))
#define THUD_DOUBLE(sprite, member) thud_member(THUD_MEMBER_DOUBLE, offsetof(sprite, member))
#define THUD_INT(sprite, member) thud_member(THUD_MEMBER_INT, offsetof(sprite, member))
#define THUD_BOOL(sprite, member) thud_member(THUD_MEMBER_BOOL, offsetof(sprite, member))

typedef struct ThudSpriteLayout {
    uint32_t version;
    /// The size of a sprite, and the offset of its `ThudBody`, in bytes.
    size_t stride, body;
    /// The only two that are required.
    ThudMember x, y;
    /// A radius stands for both. With none of the three, each body must be given a shape.
    ThudMember width, height, radius;
    /// Without it, bodies stay upright.
    ThudMember angle;
    /// For a pool: a sprite in which this is zero is gone.
    ThudMember active;
    /// The point that x and y name, as a fraction of the size. The centre at first.
    ThudVec2 anchor;
    /// Optional: the point that the sprite turns about, if that is not the anchor.
    ThudVec2 pivot;
    /// Whether `angle` is in radians, and whether it turns +y toward +x.
    bool radians, reverse_angle;
    /// A kinematic sprite that the game moves farther at once meets nothing on the way.
    float teleport_distance;
    uint64_t reserved[16];
} ThudSpriteLayout;
ThudSpriteLayout thud_default_layout(size_t stride, size_t body);
/// The same, from the sprite's type and the name of its `ThudBody`.
#define THUD_LAYOUT(sprite, body) thud_default_layout(sizeof(sprite), offsetof(sprite, body))

/// The shape that a sprite gets if it is given none.
enum {
    THUD_FIT_RECTANGLE,
    THUD_FIT_ENCLOSING_CIRCLE,
    THUD_FIT_INSCRIBED_CIRCLE,
    THUD_FIT_UPRIGHT_BOX,
    THUD_FIT_NONE
};

ThudStatus thud_create_sync(ThudWorld world, const ThudSpriteLayout* layout, ThudSync* sync);
/// Destroys its bodies too.
ThudStatus thud_destroy_sync(ThudSync sync);

/// Makes a new body where the sprite is, and stores it in the sprite. `def` may be null, and must
/// leave the position and angle unset. Its shape, if any, is from the sprite's centre.
ThudStatus thud_sync_attach(ThudSync sync, void* sprite, int32_t fit, const ThudBodyDef* def);
/// Gives the sprite a body that exists and has no sprite, as after a restore, and moves the sprite
/// to it. Give the fit and shape that it was attached with.
ThudStatus thud_sync_adopt(ThudSync sync, void* sprite, ThudBody body, int32_t fit,
                           ThudShape shape);

/// Takes in where the game has put `count` sprites. Call it any number of times before an advance
/// or a step. If it was called at all, that destroys the body of each sprite that was neither
/// shown nor just attached. Of two sprites in one call that hold the same body, one keeps it: the
/// one that has not moved in memory, or else the first. The other's is set to null.
ThudStatus thud_sync_read(ThudSync sync, void* sprites, size_t count);
/// Moves those of the sprites whose bodies have moved.
ThudStatus thud_sync_write(ThudSync sync, void* sprites, size_t count);
/// A whole frame, for a world whose moving sprites are all in one array: read, advance and write.
/// If a handler may reallocate the array, make the three calls yourself.
ThudStatus thud_sync_advance(ThudSync sync, void* sprites, size_t count, double frame_seconds);

/// Moves the sprites out of each other and out of other solids, as `thud_push_apart` does bodies.
/// It reads and writes them itself, and passes over fixed ones and sensors. `options` may be null.
ThudStatus thud_sync_push_apart(ThudSync sync, void* sprites, size_t count,
                                const ThudFreePlaceOptions* options);

/// The address at which the body's sprite was last attached, read or written. Null, and no failure,
/// if the body is stale or is not this sync's.
ThudStatus thud_sync_sprite(ThudSync sync, ThudBody body, void** sprite);
/// Puts the body where the sprite is at once, so that even a kinematic one pushes nothing.
ThudStatus thud_sync_teleport(ThudSync sync, void* sprite);
ThudStatus thud_sync_set_shape(ThudSync sync, void* sprite, int32_t fit, ThudShape shape);

// Maps of Tiled and LDtk. Their lists and strings are the world's.

/// As if a layer, or everything of a class, had a custom property: `{"Coins", "sensor", "true"}`.
typedef struct ThudMapSetting {
    const char *target, *property, *value;
} ThudMapSetting;

typedef struct ThudMapOptions {
    uint32_t version;
    const char* const* solid_layers;
    size_t solid_layer_count;
    const ThudMapSetting* layers;
    size_t layer_count;
    const ThudMapSetting* classes;
    size_t class_count;
    float snap;
    /// These two may be null.
    const char *project, *property_prefix;
    const char* const* levels;
    size_t level_count;
    uint64_t reserved[8];
} ThudMapOptions;
ThudMapOptions thud_default_map_options(void);

typedef struct ThudMapObject {
    /// Its place in the list of `thud_map_objects`.
    size_t index;
    int32_t id;
    const char *name, *class_name, *layer;
    ThudVec2 position;
    float angle;
    ThudVec2 size;
    /// The first of its bodies, or null.
    ThudBody body;
    uint64_t reserved[4];
} ThudMapObject;

/// Reads the file and makes its bodies. `options` and `map` may be null.
ThudStatus thud_add_map(ThudWorld world, const char* path, const ThudMapOptions* options,
                        ThudMap* map);
/// Destroys the map, and those of its bodies that are left.
ThudStatus thud_remove_map(ThudMap map);
ThudStatus thud_map_bounds(ThudMap map, ThudBounds* bounds);
ThudStatus thud_map_warnings(ThudMap map, const char* const** warnings, size_t* count);
ThudStatus thud_map_layer_bodies(ThudMap map, const char* layer, const ThudBody** bodies,
                                 size_t* count);
ThudStatus thud_map_objects(ThudMap map, const ThudMapObject** objects, size_t* count);
/// Fails if there is none of that name.
ThudStatus thud_map_object(ThudMap map, const char* name, ThudMapObject* object);
/// A custom property as it is written, or null if there is none. `object` may be null, for one of
/// the map's own.
ThudStatus thud_map_property(ThudMap map, const ThudMapObject* object, const char* name,
                             const char** text);

// Snapshots. One outlives its world, and must be destroyed.

ThudStatus thud_snapshot(ThudWorld world, ThudSnapshot* snapshot);
ThudStatus thud_restore(ThudWorld world, ThudSnapshot snapshot);
ThudStatus thud_destroy_snapshot(ThudSnapshot snapshot);
ThudStatus thud_state_hash(ThudWorld world, uint64_t* hash);
ThudStatus thud_save_snapshot(ThudSnapshot snapshot, const char* path);
ThudStatus thud_load_snapshot(const char* path, ThudSnapshot* snapshot);
/// The bytes last as long as the snapshot.
ThudStatus thud_snapshot_to_bytes(ThudSnapshot snapshot, const void** bytes, size_t* size);
ThudStatus thud_snapshot_from_bytes(const void* bytes, size_t size, ThudSnapshot* snapshot);

// Debug drawing

typedef struct ThudDebugCanvas {
    uint32_t version;
    /// Only `line` is required. They must not edit the world.
    void (*line)(ThudVec2 from, ThudVec2 to, ThudColor color, void* context);
    void (*polygon)(const ThudVec2* corners, size_t count, ThudColor color, void* context);
    void (*circle)(ThudVec2 center, float radius, ThudColor color, void* context);
    void* context;
    bool shapes, contacts, joints;
    float mark_size;
    uint64_t reserved[8];
} ThudDebugCanvas;
ThudDebugCanvas thud_default_canvas(void);

/// Draws what reaches into `view`, in the world's coordinates.
ThudStatus thud_debug_draw(ThudWorld world, const ThudDebugCanvas* canvas, ThudBounds view);

// NOLINTEND(readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
