#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace thud::test {

/// Whether `chromium` or `chromium-browser` is on the PATH.
[[nodiscard]] bool has_browser();

/// Opens a report in headless Chromium, and returns what the function of probe.js named `probe`
/// returns. Throws if the page has an error or tries to load anything. The page is
/// `width` by `height` CSS pixels.
[[nodiscard]] nlohmann::json probe_page(std::string page, const std::string& probe,
                                        int width = 1400, int height = 1000);

}  // namespace thud::test
