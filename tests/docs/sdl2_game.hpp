#pragma once

#include <thud/sdl2.hpp>

struct Ship {
    SDL_FRect rect;
    double degrees;
    SDL_RendererFlip flip;
    SDL_Rect source;
};
