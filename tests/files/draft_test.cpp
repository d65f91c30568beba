// The hidden file that a save is written to before it takes its name.

#ifndef _WIN32

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <set>

#include <gmock/gmock.h>

#include <thud/detail/whole_file.hpp>

#include "files/scratch.hpp"

namespace thud::test {
namespace {

std::set<std::string> names_in_folder(const Scratch& folder) {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator{folder.path()}) {
        names.insert(entry.path().filename().string());
    }
    return names;
}

TEST(Drafts, ALaterSaveClearsThoseOfAKilledProgram) {
    const Scratch folder;
    const pid_t child = ::fork();
    if (child == 0) {
        const files::Draft first{folder.path() / "a"};
        const files::Draft second{folder.path() / "b"};
        static_cast<void>(std::raise(SIGKILL));
    }
    ASSERT_EQ(::waitpid(child, nullptr, 0), child);
    ASSERT_EQ(names_in_folder(folder).size(), 2U);
    folder.write(".thud-draft-9", "after a gap");
    folder.write(".thud-draft-notes", "the user's");

    files::Draft{folder.path() / "save"}.commit();
    EXPECT_THAT(names_in_folder(folder), testing::ElementsAre(".thud-draft-notes", "save"));
}

TEST(Drafts, OneThatIsBeingWrittenIsLeftAlone) {
    const Scratch folder;
    files::Draft slow{folder.path() / "slow"};
    slow.write(std::as_bytes(std::span{"kept", 4}));
    files::Draft{folder.path() / "quick"}.commit();
    slow.commit();
    EXPECT_EQ(folder.read("slow"), "kept");
    EXPECT_THAT(names_in_folder(folder), testing::ElementsAre("quick", "slow"));
}

}  // namespace
}  // namespace thud::test

#endif
