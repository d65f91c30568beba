#include "other_formats.hpp"

#include <array>
#include <fstream>
#include <string_view>

#include "text_file.hpp"
#include "value.hpp"

namespace thud::files {
namespace {

struct OtherFormat {
    std::string_view name;
    /// Each followed by a space.
    std::string_view extensions{};
    /// The name of an XML file's root, or of a member of a JSON file's.
    std::string_view mark{};
    std::string_view advice =
        "Thud reads its own scenes, Tiled's maps and worlds, and LDtk's projects";
    /// The bytes that such a file starts with.
    std::string_view signature{};
};

constexpr std::string_view if_exported =
    "if Tiled exported it, load the .tmx or .tmj file that it came from";

constexpr std::array other_formats{
    OtherFormat{"a Thud recording", "", "",
                "give it to 'thud compare', or read it with load_recording", "THUDRECD"},
    OtherFormat{"a Thud snapshot", "", "", "a game reads it with load_snapshot", "THUDSNAP"},
    OtherFormat{"a Lua file", ".lua ", "", if_exported},
    OtherFormat{"a JavaScript file", ".js ", "", if_exported},
    OtherFormat{"a CSV file", ".csv ", "", if_exported},
    OtherFormat{"a tIDE map", ".tbin .tide ", "", if_exported, "tBIN10"},
    OtherFormat{"a Defold file", ".tilemap .collection ", "", if_exported},
    OtherFormat{"a MapTool map", ".rpmap ", "", if_exported},
    OtherFormat{"one level of an LDtk project", ".ldtkl ", "layerInstances",
                "load the project's .ldtk file, and name the level in 'levels'"},
    OtherFormat{"a Tiled project", ".tiled-project .tiled-session ", "",
                "load one of its maps, and name the .tiled-project file in 'project'"},
    OtherFormat{"a R.U.B.E. scene", ".rube ", "metaworld"},
    OtherFormat{"a R.U.B.E. scene", "", "stepsPerSecond"},
    OtherFormat{"a texture atlas", ".atlas .tps ", "TextureAtlas"},
    OtherFormat{"a texture atlas", "", "frames"},
    OtherFormat{"a Spine skeleton", ".spine .skel ", "skeleton"},
    OtherFormat{"a PhysicsEditor file", ".pes ", "bodydef"},
    OtherFormat{"a property list", ".plist ", "plist"},
    OtherFormat{"an Ogmo Editor file", ".ogmo .oep .oel ", "ogmoVersion"},
    OtherFormat{"a Godot scene or resource", ".tscn .tres .escn .scn "},
    OtherFormat{"a Unity scene or prefab", ".unity .prefab "},
    OtherFormat{"a GameMaker file", ".yy .yyp .gmx "},
    OtherFormat{"a Gazebo world", ".sdf ", "sdf"},
    OtherFormat{"an SVG drawing", ".svg ", "svg"},
    OtherFormat{"an Aseprite sprite", ".ase .aseprite "},
    OtherFormat{"a picture", ".png ", "",
                "name it in a body's mask or outline, or give it to 'thud trace'"},
};

[[noreturn]] void refuse_format(const std::filesystem::path& path, const OtherFormat& format) {
    throw Error(to_utf8(path) + ": this is " + std::string(format.name) +
                ", which cannot be loaded as a scene or a map; " + std::string(format.advice));
}

}  // namespace

void refuse_known_file(const std::filesystem::path& path) {
    std::array<char, 16> bytes{};
    std::ifstream(path, std::ios::binary).read(bytes.data(), bytes.size());
    const std::string_view start(bytes.data(), bytes.size());
    for (const OtherFormat& format : other_formats) {
        if (!format.signature.empty() && start.starts_with(format.signature))
            refuse_format(path, format);
    }
    if (!path.has_extension()) return;
    const std::string extension = folded(to_utf8(path.extension())) + " ";
    for (const OtherFormat& format : other_formats) {
        if (format.extensions.find(extension) != std::string_view::npos)
            refuse_format(path, format);
    }
}

void refuse_known_contents(const tiled::Element& root) {
    // Tiled keeps no member that it does not know, but other tools that write its maps do.
    if (root.has("tilewidth")) return;
    for (const OtherFormat& format : other_formats) {
        const std::string_view mark = format.mark;
        if (!mark.empty() && (root.name == mark || root.has(mark) || root.child(mark) != nullptr)) {
            refuse_format(*root.origin.file, format);
        }
    }
}

}  // namespace thud::files
