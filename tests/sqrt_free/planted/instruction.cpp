#include <cmath>

float planted_length(float x, float y) {
    return std::sqrt(x * x + y * y);
}
