// A game's own use of Thud's inline maths. Built with fused multiply-adds and no inlining, it gives
// the linker copies of these functions that round differently from the library's.

#include <thud/math.hpp>

float fused_maths(thud::Vec2 a, thud::Vec2 b, thud::Rotation turn) {
    return dot(a, rotate(turn * turn, b)) + cross(a, b) + length(a);
}
