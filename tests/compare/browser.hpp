#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace thud::test {

/// Whether `chromium` or `chromium-browser` is on the PATH.
[[nodiscard]] bool has_browser();

/// Opens a report in headless Chromium, and returns what the function of probe.js named `probe`
/// returns. Throws if the page has an error or tries to load anything.
[[nodiscard]] nlohmann::json probe_page(std::string page, const std::string& probe);

}  // namespace thud::test
