#include <fstream>
#include <string>

#include <gtest/gtest.h>

#include <thud/detail/whole_file.hpp>

namespace thud::test {
namespace {

namespace fs = std::filesystem;

// Windows has other calls for creating, flushing and replacing a file, and narrow names lose
// letters.
TEST(Saving, ReplacesAFileInAFolderOfAnyName) {
    const fs::path folder = u8"\u30BB\u30FC\u30D6";
    fs::remove_all(folder);
    fs::create_directory(folder);
    for (const std::string text : {"first", "second\n"}) {
        files::Draft draft{folder / "save"};
        const files::Draft abandoned{folder / "save"};
        draft.write(std::as_bytes(std::span{text}));
        draft.commit();

        std::string saved;
        std::getline(std::ifstream{folder / "save", std::ios::binary}, saved, '\0');
        EXPECT_EQ(saved, text);
    }
    EXPECT_EQ(std::distance(fs::directory_iterator{folder}, {}), 1);
}

}  // namespace
}  // namespace thud::test
