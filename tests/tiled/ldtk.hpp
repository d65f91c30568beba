#pragma once

#include <fstream>
#include <string>
#include <vector>

#include "tiled/maps.hpp"

// LDtk projects, written as text.
namespace thud::test {

/// The text of `keep.ldtk`, with the first `from` changed to `to`.
inline std::string keep_with(const std::string& from = "", const std::string& to = "") {
    std::string text;
    std::getline(std::ifstream(fixture("keep.ldtk")), text, '\0');
    return text.replace(text.find(from), from.size(), to);
}

inline std::string keep_with(const std::vector<std::pair<std::string, std::string>>& changes) {
    std::string text = keep_with();
    for (const auto& [from, to] : changes) text.replace(text.find(from), from.size(), to);
    return text;
}

/// With a picture for its tileset.
inline TiledMap load_ldtk(const std::string& text,
                          const MapOptions& options = {.solid_layers = {"Walls"}},
                          YAxis y_axis = YAxis::down) {
    const Scratch folder;
    std::filesystem::create_directory(folder.path() / "art");
    std::filesystem::copy(THUD_SOURCE_DIR "/samples/scenes/cave.png", folder.path() / "art");
    return TiledMap(folder.write("keep.ldtk", text), options, y_axis);
}

/// One row of 16 px cells in the layer "Walls".
inline std::string ldtk_level(const std::string& name, int x, int columns, const std::string& csv) {
    return R"({"identifier": ")" + name + R"(", "worldX": )" + std::to_string(x) +
           R"(, "worldY": 0, "pxWid": )" + std::to_string(16 * columns) +
           R"(, "pxHei": 16, "layerInstances": [{"__identifier": "Walls",
           "layerDefUid": 1, "__gridSize": 16, "__cHei": 1, "__cWid": )" +
           std::to_string(columns) + R"(, "intGridCsv": [)" + csv + "]}]}";
}

inline std::string ldtk_project(const std::string& members) {
    return R"({"defs": {"layers": [{"__type": "IntGrid", "identifier": "Walls", "uid": 1,
              "intGridValues": [{"identifier": "stone"}, {"identifier": "ice"}]}]}, )" +
           members + "}";
}

}  // namespace thud::test
