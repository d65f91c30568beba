#pragma once

#include "element.hpp"

namespace thud::files::tiled {

/// Turns what `parse_json` gives for a map, tileset, template or project into the tags that the XML
/// form has. It knows how the two formats spell things, and none of their meaning.
[[nodiscard]] Element json_as_tmx(Element root);

}  // namespace thud::files::tiled
