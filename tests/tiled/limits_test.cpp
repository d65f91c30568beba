// Small files that ask for much. Each is refused in a process with little memory and time.

#include <sys/stat.h>

#include <iostream>

#include <thud/limits.hpp>

#include "limits/caps.hpp"
#include "tiled/maps.hpp"
#include "tiled/packing.hpp"

namespace thud::test {
namespace {

[[noreturn]] void load_under_caps(const std::filesystem::path& path, rlim_t mebibytes) {
    ::alarm(120);  // For a read that blocks.
    run_capped(
        [&] {
            const TiledMap map(path);
            std::cerr << "loaded " << map.bodies().size();
        },
        mebibytes);
}

class MapLimits : public testing::Test {
protected:
    void expect(const std::string& map, const std::string& words, rlim_t mebibytes = 512) const {
        EXPECT_EXIT(load_under_caps(folder.write("map.tmx", map), mebibytes),
                    testing::ExitedWithCode(0), testing::HasSubstr(words));
    }

    Scratch folder;
};

std::string wavy_line(std::size_t points) {
    std::string text;
    for (std::size_t i = 0; i < points; ++i)
        text += std::to_string(i) + (i % 2 == 0 ? ",0 " : ",9 ");
    return "<object><polyline points='" + text + "'/></object>";
}

/// Each use of its one tile makes that many bodies.
std::string tile_of_many_materials(int count) {
    std::string shapes;
    for (int i = 0; i < count; ++i) {
        shapes += "<object width='32' height='32'>" + property("friction", std::to_string(i)) +
                  "</object>";
    }
    return tileset(tile(0, shapes));
}

TEST_F(MapLimits, SizesAreCheckedBeforeAnythingIsAllocated) {
    expect(tmx(layer("G", 100'000, 100'000, "1")),
           "map.tmx:2: more than the limit of 33554432 cells");
    expect(tmx(layer("G", 5000, 5000, "1")), "the data has 1");
    expect(tmx("", "width='2000000' height='1'"), "pixels along a map's side");
    expect(
        tmx(layer("G", 1, 1, "<chunk x='3000000' width='1' height='1'>1</chunk>"), "infinite='1'"),
        "pixels from the origin");
    expect(tmx("<tileset firstgid='1' tilecount='200000000' tilewidth='1' tileheight='1'/>"),
           "loaded 0");
}

TEST_F(MapLimits, CompressedDataGetsNoMoreRoomThanItsLayer) {
    for (const std::string method : {"zlib", "gzip", "zstd"}) {
        std::string bomb = compressed(std::string(std::size_t{1} << 22U, '\0'), method);
        if (method == "zstd") bomb = repeated(bomb, 2000);
        expect(tmx(packed_layer("width='8' height='8'", method, bomb)), "the data has more");
    }
    const std::string blank = compressed(std::string(std::size_t{4} << 20U, '\0'), "zstd");
    expect(tmx(repeated(packed_layer("width='1024' height='1024'", "zstd", blank), 1000)),
           "cells in a map's tile layers");
}

TEST_F(MapLimits, DeepNestingIsRefused) {
    expect(tmx(repeated("<group>", 100'000) + repeated("</group>", 100'000)),
           "100 levels of nesting");
    expect("{\"layers\":" + std::string(1'000'000, '['), "100 levels of nesting");
    expect(tmx(repeated("<group>", 90) + repeated("</group>", 90)), "loaded 0");
}

TEST_F(MapLimits, EntitiesAreNotExpanded) {
    std::string entities = "<!ENTITY a0 'ha'>";
    for (int i = 1; i < 12; ++i) {
        entities += "<!ENTITY a" + std::to_string(i) + " '" +
                    repeated("&a" + std::to_string(i - 1) + ";", 10) + "'>";
    }
    expect("<!DOCTYPE map [" + entities + "]>" + tmx(property("laugh", "&a11;")), "loaded 0");
}

TEST_F(MapLimits, CyclesAndLongChainsOfFilesAreRefused) {
    folder.write("self.tsx", "<tileset source='./self.tsx'/>");
    expect(tmx("<tileset firstgid='1' source='self.tsx'/>"), "cycle: self.tsx -> self.tsx");
    folder.write("a.tx",
                 "<template><tileset firstgid='1' source='b.tsx'/><object gid='1'/></template>");
    folder.write("b.tsx", tileset(tile(0, "<object template='a.tx'/>")));
    expect(tmx(objects("<object template='a.tx'/>")), "cycle: a.tx -> b.tsx -> a.tx");
    expect(tmx("<tileset firstgid='1' source='map.tmx'/>"), "cycle: map.tmx -> map.tmx");
    for (int i = 0; i < 20; ++i) {
        folder.write(std::to_string(i) + ".tx",
                     "<template><object template='" + std::to_string(i + 1) + ".tx'/></template>");
    }
    expect(tmx(objects("<object template='0.tx'/>")), "16 files that each name the next");
}

TEST_F(MapLimits, PipesAndHugeFilesAreNeverOpened) {
    ASSERT_EQ(::mkfifo((folder.path() / "pipe").c_str(), 0600), 0);
    expect(tmx("<tileset firstgid='1' source='pipe'/>"), "a device or a pipe");
    expect(tmx(objects("<object template='pipe'/>")), "a device or a pipe");
    expect(tmx("<tileset firstgid='1' source='.'/>"), "a folder");
    expect(tmx(tileset("<image source='pipe'/>" + tile(0, full_square)) + layer("G", 1, 1, "1")),
           "loaded 1");
    std::filesystem::resize_file(folder.write("huge.tsx", "<"), limits::map_file_bytes + 1);
    expect(tmx("<tileset firstgid='1' source='huge.tsx'/>"), "bytes in a map's files");
}

TEST_F(MapLimits, CountsAreLimited) {
    expect(tmx(repeated("<group/>", limits::map_layers + 1)), "layers in a map");
    expect(tmx(objects(wavy_line(limits::map_polygon_points + 1))), "points in one object");
    expect(tmx(objects("<object name='" + std::string(2000, 'x') + "'/>")), "bytes in a name");
    expect(tmx(std::string(limits::map_values, '=')), "tags and values");
}

TEST_F(MapLimits, FilesTilesetsAndPicturesAreCounted) {
    expect(tmx(repeated(tileset(""), limits::map_files + 1)), "10000 tilesets in a map");
    std::string instances;
    for (std::size_t i = 0; i < limits::map_files; ++i) {
        folder.write(std::to_string(i), "<template><object/></template>");
        instances += "<object template='" + std::to_string(i) + "'/>";
    }
    expect(tmx(objects(instances)), "10000 files in a map");
    std::string tiles;
    for (std::size_t i = 0; i <= limits::map_pictures; ++i) {
        const std::string id = std::to_string(i);
        tiles.append("<tile id='").append(id).append("'><image source='p").append(id);
        tiles += "' width='8' height='8'/></tile>";
    }
    expect(tmx(tileset(tiles)), "100000 pictures in a map");
}

TEST_F(MapLimits, ObjectsAndTheirBodiesAreCounted) {
    expect(tmx(objects(repeated("<object/>", limits::map_objects + 1))), "1000000 objects in a map",
           1024);
    expect(tmx(tile_of_many_materials(1000) + objects(repeated("<object gid='1'/>", 1001))),
           "1000000 bodies for a map's objects", 1024);
}

TEST_F(MapLimits, KindsOfTileAndTileGridsAreCounted) {
    std::string gids = "1";
    for (int gid = 2; gid <= 1000; ++gid) gids += "," + std::to_string(gid);
    expect(tmx("<tileset firstgid='1' tilecount='1000' tilewidth='32' tileheight='32'/>" +
               repeated(layer("G", 1000, 1, gids), 1001)),
           "1000000 different tiles");
    expect(tmx(tile_of_many_materials(100) + repeated(layer("G", 1, 1, "1"), 101)),
           "10000 tile grids in a map");
    const std::string one_in_a_large_layer = "1" + repeated(",0", 512 * 512 - 1);
    expect(tmx(tile_of_many_materials(513) + layer("G", 512, 512, one_in_a_large_layer)),
           "134217728 cells in a map's tile grids");
}

TEST_F(MapLimits, WhatIsUsedManyTimesCountsEachTime) {
    expect(tmx(tileset(tile(0, wavy_line(5000))) + layer("G", 100, 100, repeated("1,", 10'000))),
           "pieces in a map's tiles");
    folder.write("long.tx", "<template>" + wavy_line(10'000) + "</template>");
    expect(tmx(objects(repeated("<object template='long.tx'/>", 1000))),
           "points in a map's shapes");
    expect(tmx(tileset(tile(0, wavy_line(10'000))) + objects(repeated("<object gid='1'/>", 1000))),
           "points in a map's shapes");
    folder.write("wordy.tx", "<template><object>" + property("story", std::string(1'000'000, 'x')) +
                                 "</object></template>");
    expect(tmx(objects(repeated("<object template='wordy.tx'/>", 2000))), "loaded 2000");
}

}  // namespace
}  // namespace thud::test
