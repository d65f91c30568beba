// Links thud::core and nothing else.

#include <thud/pair_tests.hpp>

int main() {
    const thud::Shape ball = thud::Shape::circle(10);
    const bool near = thud::overlaps({ball, {0, 0}}, {ball, {15, 0}});
    const bool far = thud::overlaps({ball, {0, 0}}, {ball, {25, 0}});
    return near && !far ? 0 : 1;
}
