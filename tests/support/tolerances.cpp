#include "support/tolerances.hpp"

#include <array>
#include <string>

#include <thud/error.hpp>

namespace thud::test {
namespace {

struct Row {
    std::string_view backend;
    Tolerances tolerances{};
};

// The only place where the conformance suite tells one backend from another.
constexpr std::array table{
    Row{"native", {.tower = 0.5F, .dropped_tower = 1}},
    Row{"box2d2", {.joint_degrees = 2.5F}},
    // The engine skids as much when it is called directly, at any number of substeps.
    Row{"box2d3", {.skid = 15}},
    Row{"chipmunk"},
};

}  // namespace

const Tolerances& tolerances_of(std::string_view backend) {
    for (const Row& row : table) {
        if (row.backend == backend) return row.tolerances;
    }
    throw Error("the tolerance table has no row for " + std::string(backend));
}

}  // namespace thud::test
