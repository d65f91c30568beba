#pragma once

// The game that the fragments of docs/c.md take for granted.

#include <thud/thud.h>

typedef struct Crate {
    float x, y, width, height, degrees;
    ThudBody body;
} Crate;

typedef struct Enemy {
    struct {
        int x, y, w, h;
    } rect;
    bool alive;
    ThudBody body;
    struct Enemy* next;
} Enemy;

extern ThudWorld world;
extern ThudSync crate_sync, enemy_sync;
extern Crate* crates;
extern size_t crate_count;
extern Enemy player;
extern Enemy* enemies;
extern double frame_seconds;
extern const uint8_t level[15][20];

void log_error(ThudStatus status, const char* message, void* context);
void draw_line(ThudVec2 from, ThudVec2 to, ThudColor color, void* context);
void hurt(Enemy* enemy);
void play_thud(float speed);

/// Runs the fragments in order, and calls `between` after each.
void run_examples(void);
void between(void);
