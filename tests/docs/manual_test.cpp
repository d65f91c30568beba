#include <cctype>
#include <set>

#include "files/scratch.hpp"
#include "support/support.hpp"

namespace thud::test {
namespace {

namespace fs = std::filesystem;

fs::path readme() {
    return fs::path{THUD_SOURCE_DIR} / "README.md";
}

std::vector<fs::path> pages() {
    std::vector<fs::path> found;
    for (const fs::path& file : fs::directory_iterator{THUD_SOURCE_DIR "/docs"}) {
        if (file.extension() == ".md") found.push_back(file);
    }
    return found;
}

/// The lines outside its code blocks.
std::vector<std::string> prose_of(const fs::path& page) {
    std::vector<std::string> lines;
    std::ifstream file{page};
    bool in_block = false;
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with("```")) in_block = !in_block;
        if (!in_block) lines.push_back(line);
    }
    return lines;
}

/// Of its headings, as GitHub spells them.
std::set<std::string> anchors_of(const fs::path& page) {
    std::set<std::string> anchors;
    for (const std::string& line : prose_of(page)) {
        if (!line.starts_with('#')) continue;
        std::string anchor = "#";
        for (const unsigned char c : line.substr(line.find(' ') + 1)) {
            if (c == ' ' || c == '-') anchor += '-';
            if (c == '_' || std::isalnum(c) != 0) anchor += static_cast<char>(std::tolower(c));
        }
        anchors.insert(anchor);
    }
    return anchors;
}

std::vector<std::string> local_links_of(const fs::path& page) {
    std::vector<std::string> links;
    for (const std::string& line : prose_of(page)) {
        for (auto at = line.find("]("); at != std::string::npos; at = line.find("](", at + 1)) {
            const std::string link = line.substr(at + 2, line.find(')', at) - at - 2);
            if (!link.starts_with("http")) links.push_back(link);
        }
    }
    return links;
}

TEST(Manual, EveryLinkLeadsSomewhere) {
    std::vector<fs::path> all = pages();
    all.push_back(readme());
    for (const fs::path& page : all) {
        for (const std::string& link : local_links_of(page)) {
            const std::string file = link.substr(0, link.find('#'));
            const fs::path target = file.empty() ? page : page.parent_path() / file;
            EXPECT_TRUE(fs::exists(target)) << page << " links to " << link;
            if (file == link) continue;
            EXPECT_THAT(anchors_of(target), testing::Contains(link.substr(file.size()))) << page;
        }
    }
}

TEST(Manual, TheReadmeListsEveryPage) {
    ASSERT_FALSE(pages().empty());
    for (const fs::path& page : pages()) {
        EXPECT_THAT(local_links_of(readme()),
                    testing::Contains("docs/" + page.filename().string()));
    }
}

TEST(Manual, TheReadmeShowsWhatItsProgramPrints) {
    const Scratch folder;
    const std::string command = "'" THUD_README_PROGRAM "' >'" + folder.path().string() + "/out'";
    ASSERT_EQ(std::system(command.c_str()), 0);
    std::ostringstream text;
    text << std::ifstream{readme()}.rdbuf();
    EXPECT_THAT(text.str(), testing::HasSubstr("```text\n" + folder.read("out") + "```"));
}

}  // namespace
}  // namespace thud::test
