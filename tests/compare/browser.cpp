#include "compare/browser.hpp"

#include <unistd.h>

#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "files/scratch.hpp"

namespace thud::test {
namespace {

std::filesystem::path find_browser() {
    const char* const path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "");
    for (std::string folder; std::getline(folders, folder, ':');) {
        for (const char* name : {"chromium", "chromium-browser"}) {
            std::filesystem::path program = std::filesystem::path(folder) / name;
            if (::access(program.c_str(), X_OK) == 0) return program;
        }
    }
    return {};
}

}  // namespace

bool has_browser() {
    return !find_browser().empty();
}

nlohmann::json probe_page(std::string page, const std::string& probe, int width, int height) {
    std::ostringstream script;
    script << std::ifstream(THUD_SOURCE_DIR "/tests/compare/probe.js").rdbuf();
    page.insert(page.rfind("</body>"), "<script>runProbe(" + probe + ")</script>");
    page.insert(page.find("</head>"), "<script>" + script.str() + "</script>");

    const Scratch folder;
    const std::string base = folder.path().string();
    folder.write("report.html", page);
    // A window cannot be as narrow as a phone, but a frame can.
    const std::string frame =
        "<iframe src='report.html#step=0&theme=light' width=" + std::to_string(width) +
        " height=" + std::to_string(height) +
        " onload='this.replaceWith(this.contentDocument.querySelector(`output`))'></iframe>";
    const std::string command =
        "timeout 240 '" + find_browser().string() + "' --headless --disable-gpu --disable-quic" +
        " --no-first-run --disable-background-networking --disable-component-update" +
        " --disable-sync --allow-file-access-from-files --hide-scrollbars" +
        " --window-size=1400,1000 --user-data-dir='" + base + "/profile'" +
        (::geteuid() == 0 ? " --no-sandbox" : "") + " --dump-dom 'file://" +
        folder.write("frame.html", frame).string() + "' >'" + base + "/dom' 2>'" + base + "/log'";
    const int status = std::system(command.c_str());

    const std::string dom = folder.read("dom");
    const std::string start = "<output>";
    const std::size_t first = dom.find(start);
    if (status != 0 || first == std::string::npos) {
        throw std::runtime_error("Chromium gave no answer:\n" + folder.read("log"));
    }
    const std::size_t size = dom.find("</output>") - first - start.size();
    const nlohmann::json answer = nlohmann::json::parse(dom.substr(first + start.size(), size));
    if (!answer["errors"].empty()) throw std::runtime_error(answer["errors"].dump());
    return answer["result"];
}

}  // namespace thud::test
