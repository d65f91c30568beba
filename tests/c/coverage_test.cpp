// The C header is compared with the C++ ones as text, so that what is added there is missed here.

#include <cctype>
#include <fstream>
#include <map>
#include <set>

#include "c/calls.hpp"

namespace thud::test {
namespace {

bool in_word(char c) {
    return c == '_' || std::isalnum(static_cast<unsigned char>(c)) != 0;
}

/// Without its comments.
std::string code_of(const std::string& header) {
    std::ifstream file{THUD_SOURCE_DIR "/adapter/" + header};
    std::string code;
    for (std::string line; std::getline(file, line);)
        code += line.substr(0, line.find("//")) + '\n';
    return code;
}

/// From `start` to the end of the struct or class.
std::string block_of(const std::string& code, const std::string& start) {
    const std::size_t from = code.find(start) + start.size();
    return code.substr(from, code.find("\n}", from) - from);
}

/// The words that stand just before one of `marks`, outside any brackets.
std::set<std::string> words_before(const std::string& code, std::string_view marks) {
    std::set<std::string> words;
    std::string word;
    int depth = 0;
    for (std::size_t at = 0; at < code.size(); ++at) {
        const char c = code[at];
        if (in_word(c)) {
            if (at > 0 && !in_word(code[at - 1])) word.clear();
            word += c;
            continue;
        }
        if (depth == 0 && !word.empty() && marks.find(c) != std::string_view::npos)
            words.insert(word);
        if (c == '(' || c == '{') ++depth;
        if (c == ')' || c == '}') --depth;
        if (c != ' ') word.clear();
    }
    return words;
}

TEST(Coverage, EveryMethodOfWorldHasACounterpartOrIsLeftOut) {
    const std::map<std::string, std::string> renamed{{"World", "create_world"},
                                                     {"create", "create_body"},
                                                     {"destroy", "destroy_body"},
                                                     {"tiles", "tile"}};
    // Each takes or gives a C++ object. `thud_backends` and the C sync do their jobs.
    const std::set<std::string> left_out{"add_listener", "remove_listener", "find_backend"};

    const std::string header = code_of("c/include/thud/thud.h");
    const std::set<std::string> methods =
        words_before(block_of(code_of("include/thud/world.hpp"), "class World {"), "(");
    ASSERT_GT(methods.size(), 100U);
    for (const std::string& method : methods) {
        const std::string name = renamed.contains(method) ? renamed.at(method) : method;
        const bool found = header.find("ThudStatus thud_" + name + "(") != std::string::npos;
        EXPECT_NE(found, left_out.contains(method)) << "World::" << method;
    }
    for (const std::string& method : left_out) EXPECT_TRUE(methods.contains(method)) << method;
}

TEST(Coverage, EveryFieldOfADefinitionOrAReportHasACounterpart) {
    const std::multimap<std::string, std::string> structs{
        {"body", "BodyDef"},          {"part", "BodyPart"},
        {"part", "PartEvent"},        {"field", "ForceField"},
        {"field", "ExplosionDef"},    {"config", "Config"},
        {"joint", "JointDef"},        {"joint", "JointState"},
        {"joint", "JointBreak"},      {"hit", "ContactHit"},
        {"hit", "ContactPoint"},      {"hit", "BodyBreak"},
        {"query", "QueryFilter"},     {"query", "Hit"},
        {"mover", "MoveOptions"},     {"contact", "ContactEvent"},
        {"map_options", "MapOptions"}};
    const std::string header = code_of("c/include/thud/thud.h");
    for (const auto& [file, name] : structs) {
        const std::string block =
            block_of(code_of("include/thud/" + file + ".hpp"), "struct " + name + " {");
        std::set<std::string> fields = words_before(block, "{=");
        // What a method or a nested type leaves; and `type`, which is `began` in C.
        for (const char* other : {"const", "operator", "uint8_t", "type"}) fields.erase(other);
        EXPECT_GE(fields.size(), 4U) << name;
        const auto in_c = words_before(block_of(header, "struct Thud" + name + " {"), ",;");
        for (const std::string& field : fields)
            EXPECT_TRUE(in_c.contains(field)) << name << "::" << field;
    }
}

TEST(Coverage, EveryKindOfJointHasItsConstant) {
    std::string kinds =
        block_of(code_of("../native/include/thud/geometry/joint_kind.hpp"), "std::uint8_t {");
    std::erase_if(kinds, [](char c) { return c == ' ' || c == '\n'; });
    std::string expected;
    for (std::size_t at = 0; at < kinds.size(); ++at) {
        if (at == 0 || kinds[at - 1] == ',') expected += "THUD_JOINT_";
        expected += static_cast<char>(std::toupper(kinds[at]));
    }
    expected.back() = '}';
    std::string header = code_of("c/include/thud/thud.h");
    std::erase_if(header, [](char c) { return c == ' ' || c == '\n'; });
    EXPECT_NE(header.find('{' + expected), std::string::npos) << expected;
}

// A program that was built against an earlier header passes and indexes these by their old sizes.
TEST(Coverage, StructsKeepTheirSizes) {
    if (sizeof(void*) != 8) GTEST_SKIP() << "the sizes are those of 64-bit systems";
    const std::vector<std::size_t> sizes{
        sizeof(ThudShape),         sizeof(ThudMaskOptions),  sizeof(ThudContact),
        sizeof(ThudClosestPoints), sizeof(ThudTuning),       sizeof(ThudConfig),
        sizeof(ThudFilter),        sizeof(ThudForceField),   sizeof(ThudBodyPart),
        sizeof(ThudBodyDef),       sizeof(ThudExplosionDef), sizeof(ThudExplosionHit),
        sizeof(ThudContactEvent),  sizeof(ThudContactHit),   sizeof(ThudContactPoint),
        sizeof(ThudBodyBreak),     sizeof(ThudPartEvent),    sizeof(ThudPartOfBody),
        sizeof(ThudQueryFilter),   sizeof(ThudHit),          sizeof(ThudFreePlaceOptions),
        sizeof(ThudMoveOptions),   sizeof(ThudMoveHit),      sizeof(ThudMoveResult),
        sizeof(ThudMotor),         sizeof(ThudJointDef),     sizeof(ThudJointState),
        sizeof(ThudJointBreak),    sizeof(ThudMember),       sizeof(ThudSpriteLayout),
        sizeof(ThudMapSetting),    sizeof(ThudMapOptions),   sizeof(ThudMapObject),
        sizeof(ThudDebugCanvas)};
    const std::vector<std::size_t> released{32,  72,  56,  20, 24, 232, 16, 56,  160, 360, 64, 32,
                                            104, 152, 72,  56, 96, 16,  64, 56,  48,  96,  40, 448,
                                            16,  272, 104, 72, 8,  232, 24, 160, 104, 112};
    EXPECT_EQ(sizes, released);
}

}  // namespace
}  // namespace thud::test
