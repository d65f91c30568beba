#pragma once

#include <sstream>
#include <string>

#include <thud/tiled_map.hpp>

#include "files/scratch.hpp"
#include "support/support.hpp"

// Small maps of 32 px tiles, written as text.
namespace thud::test {

inline constexpr std::uint32_t flip_x = 0x80000000;
inline constexpr std::uint32_t flip_y = 0x40000000;
inline constexpr std::uint32_t swap_axes = 0x20000000;
inline constexpr const char* full_square = "<object width='32' height='32'/>";

inline std::filesystem::path fixture(const std::string& name) {
    return std::filesystem::path(THUD_SOURCE_DIR) / "tests/tiled/fixtures" / name;
}

/// The contents start on line 2.
inline std::string tmx(const std::string& contents,
                       const std::string& size = "width='8' height='8'") {
    return "<map orientation='orthogonal' tilewidth='32' tileheight='32' " + size + ">\n" +
           contents + "</map>";
}

inline std::string tileset(const std::string& contents,
                           const std::string& attributes = "tilewidth='32' tileheight='32'") {
    return "<tileset firstgid='1' name='set' tilecount='4' " + attributes + ">" + contents +
           "</tileset>";
}

inline std::string tile(int id, const std::string& shapes, const std::string& more = "") {
    return "<tile id='" + std::to_string(id) + "'>" + more + "<objectgroup>" + shapes +
           "</objectgroup></tile>";
}

inline std::string property(const std::string& name, const std::string& value) {
    return "<properties><property name='" + name + "' value='" + value + "'/></properties>";
}

inline std::string layer(const std::string& name, int columns, int rows, const std::string& csv,
                         const std::string& more = "") {
    return "<layer name='" + name + "' width='" + std::to_string(columns) + "' height='" +
           std::to_string(rows) + "'>" + more + "<data encoding='csv'>" + csv + "</data></layer>";
}

inline std::string objects(const std::string& contents) {
    return "<objectgroup name='Things'>" + contents + "</objectgroup>";
}

inline std::string repeated(const std::string& text, std::size_t times) {
    std::string all;
    for (std::size_t i = 0; i < times; ++i) all += text;
    return all;
}

/// The format is told from the text, not from the file's name.
inline TiledMap load(const std::string& text, const MapOptions& options = {},
                     YAxis y_axis = YAxis::down) {
    return TiledMap(Scratch().write("map.tmx", text), options, y_axis);
}

inline const BodyDef& def_named(const TiledMap& map, std::string_view name) {
    for (const MapBody& body : map.bodies()) {
        if (body.name == name) return body.def;
    }
    throw Error("no body is named " + std::string(name));
}

inline Bounds bounds_of(const BodyDef& def) {
    return def.shape.bounds({def.position, def.angle.rotation()});
}

inline testing::Matcher<Bounds> spans(float left, float right, float top, float bottom) {
    return testing::AllOf(testing::Field(&Bounds::min, is_near({left, top}, 0.001F)),
                          testing::Field(&Bounds::max, is_near({right, bottom}, 0.001F)));
}

/// Every bit of every piece, and the settings, so that two worlds can be compared.
inline std::string dump(const TiledMap& map) {
    std::ostringstream text;
    text << std::hexfloat;
    for (const MapBody& body : map.bodies()) {
        const BodyDef& def = body.def;
        text << body.name << ' ' << static_cast<int>(def.motion) << def.sensor << def.one_way
             << def.enabled << ' ' << def.friction << ' ' << def.position.x << ' ' << def.position.y
             << ' ' << def.angle.radians() << '\n';
        for (const Convex& piece : def.shape.pieces()) {
            for (const Vec2 vertex : piece.view().vertices)
                text << vertex.x << ',' << vertex.y << ' ';
            text << piece.radius << '\n';
        }
    }
    return text.str();
}

}  // namespace thud::test
