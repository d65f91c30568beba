// raylib textures that tumble and can be dragged. F1 shows their bodies.

#include <array>
#include <span>
#include <stdexcept>

#include <thud/raylib.hpp>

#include "harness.hpp"

namespace {

struct Sprite {
    Texture2D texture{};
    Rectangle dest{};
    float rotation = 0;
    Vector2 origin{dest.width / 2, dest.height / 2};
    Rectangle source{0, 0, static_cast<float>(texture.width), static_cast<float>(texture.height)};
};

}  // namespace

template <>
struct thud::SpriteTraits<Sprite>
    : thud::raylib::Traits<&Sprite::dest, &Sprite::rotation, &Sprite::origin, &Sprite::source> {};

namespace {

Texture2D load(const std::string& name) {
    const Texture2D texture = LoadTexture(sample::art(name).c_str());
    if (texture.id == 0) throw std::runtime_error("cannot load " + name);
    return texture;
}

Texture2D paint_ball() {
    Image image = GenImageColor(48, 48, BLANK);
    ImageDrawCircle(&image, 24, 24, 24, GetColor(0xd9534fff));
    const Texture2D texture = LoadTextureFromImage(image);
    UnloadImage(image);
    return texture;
}

void play(bool report) {
    SetTraceLogLevel(LOG_ERROR);
    InitWindow(800, 580, "Thud");
    if (!IsWindowReady()) throw std::runtime_error("cannot open a window");
    SetTargetFPS(60);

    std::array walls{Rectangle{0, 560, 800, 20}, Rectangle{500, 300, 8, 260},
                     Rectangle{-20, -20, 20, 600}, Rectangle{800, -20, 20, 600},
                     Rectangle{0, -20, 800, 20}};
    std::array things{Sprite{load("crate"), {92, 432, 64, 64}},
                      Sprite{load("steel_crate"), {648, 348, 96, 96}},
                      Sprite{load("steel_crate"), {280, 70, 48, 48}, 25},
                      Sprite{paint_ball(), {754, 124, 48, 48}}};

    thud::World world = thud::make_world(thud::load_config(sample::config_file));
    thud::SpriteSync<Rectangle> scenery{world};
    thud::SpriteSync<Sprite> sprites{world};
    for (Rectangle& wall : walls) scenery.add(wall, {.motion = thud::Motion::fixed});
    for (Sprite& box : std::span{things}.first(3)) sprites.add(box);
    sprites.add(things.back(), thud::Fit::inscribed_circle,
                {.restitution = 0.4F, .angular_damping = 2});

    sample::Hand hand{world};
    bool show_bodies = false;
    // A key that goes down and up within one frame shows only in the queue.
    for (int key = KEY_NULL; !WindowShouldClose() && key != KEY_ESCAPE; key = GetKeyPressed()) {
        if (key == KEY_F1) show_bodies = !show_bodies;
        const thud::Vec2 pointer = thud::raylib::from_raylib(GetMousePosition());
        if (IsMouseButtonPressed(MOUSE_BUTTON_LEFT)) hand.press(pointer);
        hand.move(pointer);
        if (IsMouseButtonUp(MOUSE_BUTTON_LEFT)) hand.release();
        world.advance(GetFrameTime());

        BeginDrawing();
        ClearBackground(GetColor(0xb9cfdfff));
        for (const Rectangle& wall : walls) DrawRectangleRec(wall, GetColor(0x4a5568ff));
        for (const auto& [texture, dest, rotation, origin, source] : things)
            DrawTexturePro(texture, source, dest, origin, rotation, WHITE);
        if (show_bodies) thud::raylib::debug_draw(world);
        EndDrawing();
        SetWindowTitle(sample::title_of(world).c_str());
    }
    CloseWindow();

    if (!report) return;
    for (const auto& [texture, dest, rotation, origin, source] : things) {
        sample::report(dest.x - origin.x, dest.y - origin.y, dest.width, dest.height, rotation);
    }
}

}  // namespace

int main(int argc, char** argv) {
    return sample::run(play, argc, argv);
}
