// Runs the fragments of docs/c.md. The first of them has every failure reported here.

#include "game.h"

#include <stdio.h>

static Crate one_crate = {.x = 100, .y = 100, .width = 32, .height = 32};
static Enemy ogre = {.rect = {110, 210, 32, 32}, .alive = true};
static int failures = 0;
static int lines = 0;
static int hurts = 0;

ThudWorld world;
ThudSync crate_sync, enemy_sync;
Crate* crates = &one_crate;
size_t crate_count = 1;
Enemy player = {.rect = {100, 200, 32, 32}, .alive = true};
Enemy* enemies = &ogre;
double frame_seconds = 1.0 / 60;
const uint8_t level[15][20] = {{1, 1, 1}};

void log_error(ThudStatus status, const char* message, void* context) {
    (void)context;
    printf("%d: %s\n", (int)status, message);
    ++failures;
}

void draw_line(ThudVec2 from, ThudVec2 to, ThudColor color, void* context) {
    (void)from, (void)to, (void)color, (void)context;
    ++lines;
}

void hurt(Enemy* enemy) {
    hurts += enemy == &ogre;
}

void play_thud(float speed) {
    (void)speed;
}

// The ogre joins in once its sync has run a frame, so that its event is there to be read.
void between(void) {
    static int blocks = 0;
    if (++blocks != 4) return;
    ThudBodyDef def = thud_default_body();
    def.motion = THUD_KINEMATIC;
    thud_sync_attach(enemy_sync, &ogre, THUD_FIT_RECTANGLE, &def);
}

int main(void) {
    ThudSpriteLayout layout = THUD_LAYOUT(Crate, body);
    layout.x = THUD_FLOAT(Crate, x);
    layout.y = THUD_FLOAT(Crate, y);
    layout.width = THUD_FLOAT(Crate, width);
    layout.height = THUD_FLOAT(Crate, height);
    if (thud_create_world(NULL, &world) != THUD_OK ||
        thud_create_sync(world, &layout, &crate_sync) != THUD_OK ||
        thud_sync_attach(crate_sync, crates, THUD_FIT_RECTANGLE, NULL) != THUD_OK) {
        return 1;
    }
    run_examples();
    thud_destroy_world(world);
    printf("%d failures, %d lines, %d hurt\n", failures, lines, hurts);
    return failures == 0 && lines > 0 && hurts == 1 && one_crate.y > 100 ? 0 : 1;
}
