#include "support/matchers.hpp"

#include <ostream>

#include <thud/error.hpp>

namespace thud {

void PrintTo(Vec2 v, std::ostream* out) {
    *out << '(' << testing::PrintToString(v.x) << ", " << testing::PrintToString(v.y) << ')';
}

void PrintTo(Angle angle, std::ostream* out) {
    *out << angle.degrees() << " degrees";
}

void PrintTo(const Pose& pose, std::ostream* out) {
    *out << testing::PrintToString(pose.position) << " facing "
         << testing::PrintToString(Vec2{pose.rotation.cos, pose.rotation.sin});
}

void PrintTo(const Bounds& bounds, std::ostream* out) {
    *out << testing::PrintToString(bounds.min) << " to " << testing::PrintToString(bounds.max);
}

void PrintTo(BodyId body, std::ostream* out) {
    *out << "body " << body.index << '.' << body.generation;
}

}  // namespace thud

namespace thud::test {

testing::Matcher<Vec2> is_near(Vec2 expected, float tolerance) {
    return testing::AllOf(testing::Field("x", &Vec2::x, testing::FloatNear(expected.x, tolerance)),
                          testing::Field("y", &Vec2::y, testing::FloatNear(expected.y, tolerance)));
}

testing::AssertionResult throws_error(const std::function<void()>& action,
                                      const std::vector<std::string>& words) {
    try {
        action();
    } catch (const Error& error) {
        const std::string message = error.what();
        for (const std::string& word : words) {
            if (message.find(word) == std::string::npos) {
                return testing::AssertionFailure()
                       << '"' << message << "\" lacks \"" << word << '"';
            }
        }
        return testing::AssertionSuccess() << message;
    }
    return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace thud::test
