// A stand-in for a user's game in C99. It stacks ten crates on each backend, in an array that moves
// as it grows, and prints the names of those on which the tower stands.

#include <stdio.h>
#include <stdlib.h>

#include <thud/thud.h>

typedef struct Crate {
    float x, y, width, height;
    ThudBody body;
} Crate;

static void give_up(ThudStatus status, const char* message, void* context) {
    (void)context;
    fprintf(stderr, "%s\n", message);
    exit(status);
}

static ThudSync make_sync(ThudWorld world) {
    ThudSpriteLayout layout = THUD_LAYOUT(Crate, body);
    layout.x = THUD_FLOAT(Crate, x);
    layout.y = THUD_FLOAT(Crate, y);
    layout.width = THUD_FLOAT(Crate, width);
    layout.height = THUD_FLOAT(Crate, height);
    layout.anchor = thud_vec2(0, 0);
    ThudSync sync;
    thud_create_sync(world, &layout, &sync);
    return sync;
}

static bool tower_stands(const char* backend) {
    ThudConfig config = thud_default_config();
    config.backend = backend;
    ThudWorld world;
    thud_create_world(&config, &world);
    ThudBodyDef ground = thud_default_body();
    ground.motion = THUD_FIXED;
    ground.shape = thud_rect(0, 400, 800, 50);
    thud_create_body(world, &ground, NULL);

    const ThudSync sync = make_sync(world);
    Crate* crates = NULL;
    size_t count = 0;
    for (; count < 10; ++count) {
        crates = realloc(crates, (count + 1) * sizeof *crates);
        if (crates == NULL) exit(1);
        crates[count] = (Crate){.x = 100, .y = 366 - 34.0F * count, .width = 32, .height = 32};
        thud_sync_attach(sync, &crates[count], THUD_FIT_RECTANGLE, NULL);
    }
    for (int frame = 0; frame < 180; ++frame) thud_sync_advance(sync, crates, count, 1.0 / 60);

    const Crate top = crates[count - 1];
    free(crates);
    thud_destroy_world(world);
    if (top.x > 99 && top.x < 101 && top.y > 78 && top.y < 82) return true;
    fprintf(stderr, "%s: the top crate is at %g, %g\n", backend, top.x, top.y);
    return false;
}

int main(void) {
    thud_on_error(give_up, NULL);
    const char* const* backends = NULL;
    size_t count = 0;
    thud_backends(&backends, &count);
    for (size_t i = 0; i < count; ++i) {
        if (!tower_stands(backends[i])) return 1;
        printf("It stands on %s\n", backends[i]);
    }

    // The library throws and catches within itself, in a program that was linked as C.
    thud_on_error(NULL, NULL);
    float area = 0;
    return thud_shape_area(thud_circle(-1), &area) == THUD_ERROR_REFUSED ? 0 : 1;
}
