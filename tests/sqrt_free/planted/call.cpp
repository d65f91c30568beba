#include <cmath>

float planted_length(float x, float y) {
    return std::hypot(x, y);
}

double planted_root(double value, double degree) {
    return std::pow(value, 1 / degree);
}
