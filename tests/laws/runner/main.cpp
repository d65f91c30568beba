// thud_laws BACKEND LAW FIRST_SEED COUNT [FOLDER]

#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>

#include "laws/kit/laws.hpp"

namespace thud::laws {
namespace {

struct Request {
    std::string backend;
    unsigned first_seed = 0;
    unsigned count = 0;
    /// For the shrunk scene of each failure. If empty, none is made.
    std::filesystem::path folder;
};

/// Returns how many scenes broke the law.
int run_law(const Law& law, const Request& request) {
    int failures = 0;
    std::map<std::string, int> by_family;
    for (unsigned i = 0; i < request.count; ++i) {
        const unsigned seed = request.first_seed + i;
        const Trial trial = trial_of(law, request.backend, seed);
        const Verdict verdict = law.check(trial);
        if (!verdict) continue;
        ++failures;
        ++by_family[trial.family];
        const std::string name =
            std::string(law.name) + "-" + request.backend + "-" + std::to_string(seed);
        std::cout << "  " << name << " (" << trial.family << "), step " << verdict->step << ": "
                  << verdict->what << '\n';
        if (request.folder.empty()) continue;
        std::filesystem::create_directories(request.folder);
        std::ofstream file{request.folder / (name + ".toml")};
        file << shrunk_scene_file(law, trial, seed) << std::flush;
        if (!file) throw Error("cannot write into " + request.folder.string());
    }
    std::cout << request.backend << ' ' << law.name << ": " << failures << " of " << request.count
              << " scenes break it";
    for (const auto& [family, count] : by_family) std::cout << "; " << family << ' ' << count;
    std::cout << '\n' << std::flush;
    return failures;
}

int run(const std::vector<std::string>& arguments) {
    const Request request{arguments[0], static_cast<unsigned>(std::stoul(arguments[2])),
                          static_cast<unsigned>(std::stoul(arguments[3])),
                          arguments.size() > 4 ? arguments[4] : ""};
    if (arguments[1] != "all") return run_law(law_named(arguments[1]), request);
    int failures = 0;
    for (const Law& law : all_laws()) {
        if (law.on_every_backend || request.backend == "native") failures += run_law(law, request);
    }
    return failures;
}

}  // namespace
}  // namespace thud::laws

int main(int count, char** words) {
    try {
        if (count == 5 || count == 6)
            return thud::laws::run({words + 1, words + count}) > 0 ? 1 : 0;
    } catch (const std::exception& error) {
        std::cerr << "thud_laws: " << error.what() << '\n';
    }
    std::cerr << "usage: thud_laws BACKEND LAW FIRST_SEED COUNT [FOLDER]\nLAW is all";
    for (const thud::laws::Law& law : thud::laws::all_laws()) std::cerr << ", " << law.name;
    std::cerr << '\n';
    return 2;
}
