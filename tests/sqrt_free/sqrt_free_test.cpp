#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include <gmock/gmock.h>

#include "sqrt_free/scan.hpp"

namespace thud::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

Findings scan_instruction(const std::string& instruction) {
    return scan_listing("0000000000000000 <f()>:\n   4:\t" + instruction + "\n");
}

Findings scan_symbol(const std::string& name) {
    return scan_listing("0000000000000000         *UND*\t0000000000000000 " + name +
                        "\n  0:\tret\n");
}

TEST(SqrtFree, TheCompiledGeometryTakesNoRoot) {
    EXPECT_THAT(scan_library(THUD_NATIVE_GEOMETRY), IsEmpty());
}

TEST(SqrtFree, TheCompiledEngineTakesNoRoot) {
    EXPECT_THAT(scan_library(THUD_NATIVE_ENGINE), IsEmpty());
}

TEST(SqrtFree, NoHeaderOrSourceNamesARoot) {
    int public_headers = 0;
    for (const auto& file :
         std::filesystem::recursive_directory_iterator(THUD_SOURCE_DIR "/native")) {
        const std::filesystem::path& path = file.path();
        if (!file.is_regular_file() || path.extension() == ".txt" || path.extension() == ".md")
            continue;
        std::ostringstream source;
        ASSERT_TRUE(source << std::ifstream(path).rdbuf()) << path;
        EXPECT_THAT(scan_source(source.str()), IsEmpty()) << path;
        if (path.parent_path().parent_path().filename() == "thud") ++public_headers;
    }
    EXPECT_GT(public_headers, 0);
}

TEST(RootScan, FindsAPlantedInstruction) {
    EXPECT_THAT(
        scan_library(THUD_PLANTED_INSTRUCTION),
        Contains(AllOf(StartsWith("instruction"), HasSubstr("planted_length"), HasSubstr("sqrt"))));
}

TEST(RootScan, FindsPlantedLibraryCalls) {
    const Findings findings = scan_library(THUD_PLANTED_CALL);
    EXPECT_THAT(findings, Contains(AllOf(StartsWith("symbol"), HasSubstr("hypot"))));
    EXPECT_THAT(findings, Contains(AllOf(StartsWith("symbol"), HasSubstr("pow"))));
}

TEST(RootScan, RefusesAnInputWithNoCode) {
    EXPECT_THAT(scan_listing(""), ElementsAre(HasSubstr("no instructions")));
    EXPECT_THAT(scan_listing("In archive libempty.a:\n"),
                ElementsAre(HasSubstr("no instructions")));
    EXPECT_THAT(scan_library(THUD_SOURCE_DIR "/LICENSE"), ElementsAre(HasSubstr("could not")));
    EXPECT_THAT(scan_library(THUD_SOURCE_DIR "/missing.a"), ElementsAre(HasSubstr("could not")));
}

TEST(RootScan, KnowsTheRootsOfEachInstructionSet) {
    for (const char* instruction :
         {"sqrtss %xmm0,%xmm0", "sqrtpd %xmm0,%xmm1", "rsqrtps %xmm0,%xmm1", "vsqrtps %ymm0,%ymm1",
          "vrsqrt14ps %zmm0,%zmm1", "{evex} vsqrtsd %xmm0,%xmm1,%xmm2", "fsqrt", "fyl2x",
          "fsqrt\tv0.4s, v0.4s", "frsqrte\ts0, s1", "frsqrts\ts0, s1, s2",
          "ursqrte\tv0.4s, v1.4s"}) {
        EXPECT_THAT(scan_instruction(instruction), SizeIs(1)) << instruction;
    }
    for (const char* instruction : {"divps %xmm0,%xmm1", "sqrdmulh\tv0.4s, v1.4s, v2.4s"}) {
        EXPECT_THAT(scan_instruction(instruction), IsEmpty()) << instruction;
    }
}

TEST(RootScan, KnowsTheSpellingsOfEachFunction) {
    for (const char* name :
         {"sqrtf", "sqrt@GLIBC_2.2.5", "cbrtl", "__hypot_finite", "powf", "cabsf", "_ZGVdN8vv_powf",
          "__powisf2", "logf", "exp2", "std::sqrt(float)"}) {
        EXPECT_THAT(scan_symbol(name), SizeIs(1)) << name;
    }
    for (const char* name : {"memcpy", "power_of_two(unsigned)", "std::__throw_logic_error"}) {
        EXPECT_THAT(scan_symbol(name), IsEmpty()) << name;
    }
}

TEST(RootScan, FindsARootInSourceButNotInAComment) {
    EXPECT_THAT(scan_source("return std::sqrt(x);  // not pow"), ElementsAre("sqrt"));
    EXPECT_THAT(scan_source("/* no\nhypot */ hn::ApproximateReciprocalSqrt(v)"), SizeIs(1));
    EXPECT_THAT(scan_source("// none\nbits = 0x5F3759DF - (bits >> 1);"), SizeIs(1));
    EXPECT_THAT(scan_source("explicit Root(float power);  // sqrt-free"), IsEmpty());
}

}  // namespace
}  // namespace thud::test
