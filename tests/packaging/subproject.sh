#!/usr/bin/env bash
# Builds Thud inside a game: first static with next to nothing installed, then shared with all there
# is. To save time both use one unoptimised folder, and its compiler is Clang with warnings as errors.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source tests/packaging/common.sh

# A repository of the working tree, so that changes are tested before they are committed.
git init --quiet --initial-branch=main origin
git -C "$checkout" ls-files -z --cached --others --exclude-standard |
    tar -C "$checkout" --null --files-from=- --ignore-failed-read -c | tar -x -C origin
git -C origin add --all
git -C origin -c user.name=test -c user.email=test@example.com commit --quiet --message=Thud
declare -ra fetching=(-DWAY=FetchContent -DFROM="file://$scratch/origin")

# without PACKAGE...: the options that hide these from find_package.
without() {
    printf -- '-DCMAKE_DISABLE_FIND_PACKAGE_%s=ON\n' "$@"
}

stage "What a game is told when Highway is missing, or it has a Box2D of its own"
refuses "apt install libhwy-dev" configure no_highway "${fetching[@]}" "$(without hwy)"
says "the box2d2 backend is left out" "$(configure own_box2d "${fetching[@]}" -DOWN_BOX2D=ON 2>&1)"
[[ -f own_box2d/build.ninja ]] || fail "a game with its own Box2D could not be configured"

stage "A game's search for its own version of a toolkit is left alone"
mkdir sfml3
touch sfml3/SFMLConfig.cmake
cat >sfml3/SFMLConfigVersion.cmake <<'END'
set(PACKAGE_VERSION 3.0.0)
string(COMPARE EQUAL "${PACKAGE_FIND_VERSION_MAJOR}" 3 PACKAGE_VERSION_COMPATIBLE)
END
quietly configure own_sfml "${fetching[@]}" -DOWN_SFML="$scratch/sfml3"
says "SFML_DIR:PATH=$scratch/sfml3" "$(<own_sfml/CMakeCache.txt)"
if grep -E '^(Qt6[A-Za-z]*_DIR|(ZLIB|PNG)_[A-Z_]*):(FILE)?PATH=' own_sfml/CMakeCache.txt; then
    echo "Thud left those paths in the game's cache." >&2
    exit 1
fi

stage "A toolkit that a game finds after adding Thud is the only one that it links"
cp -r sfml3 late
cat >late/SFMLConfig.cmake <<'END'
add_library(SFML::Graphics INTERFACE IMPORTED)
target_link_libraries(SFML::Graphics INTERFACE own_sfml)
END
echo 'find_package(SFML 3 CONFIG REQUIRED PATHS . NO_DEFAULT_PATH)' >late/CMakeLists.txt
cat >late/Qt6Config.cmake <<'END'
add_executable(Qt6::moc IMPORTED GLOBAL)
add_library(Qt6::Widgets INTERFACE IMPORTED)
target_link_libraries(Qt6::Widgets INTERFACE own_qt)
END
# toolkits_linked FOLDER OPTION...: the toolkits on the link line of a game with three bindings.
toolkits_linked() {
    quietly configure "$@" "${fetching[@]}" -DWITH_TOOLKITS=ON
    ninja -C "$1" -t commands toolkits | tail -n 1 |
        grep -oE 'own_[a-z0-9]+|lib(Qt6Widgets|SDL2|sfml-graphics)' | LC_ALL=C sort -u | xargs
}
[[ $(toolkits_linked later -DLATE_TOOLKITS="$scratch/late") == "own_qt own_sdl2 own_sfml" ]] ||
    fail "a game does not link its own toolkits alone"
[[ $(toolkits_linked never) == "libQt6Widgets libSDL2 libsfml-graphics" ]] ||
    fail "a game that finds no toolkit does not get those of the system"

declare has_fma=OFF
if grep --quiet --word-regexp fma /proc/cpuinfo; then has_fma=ON; fi

stage "FetchContent: static, with no engine and no optional library but toml++"
mapfile -t bare < <(without box2d2 box2d3 PNG ZLIB pugixml SDL2 SDL3 SFML raylib Qt6)
quietly configure inside "${fetching[@]}" "${bare[@]}" -DTHUD_WITH_CHIPMUNK=OFF \
    -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_FLAGS=-ffast-math -DTHUD_WARNINGS_AS_ERRORS=ON \
    -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_CXX_VISIBILITY_PRESET=hidden -DWITH_FUSED_MATHS=$has_fma
build inside all
stacks inside/stacking native
if [[ $has_fma == ON ]]; then
    [[ $(inside/hash) == "$(inside/hash_beside_fused)" ]] || fail "a game's fused maths changed the result"
    [[ $(inside/hash) != "$(inside/hash_with_fused)" ]] || fail "the check of fused maths sees nothing"
else
    echo "Skipped the check of fused maths: this CPU has no FMA."
fi
quietly cmake --install inside --prefix "$scratch/unasked"
[[ ! -e unasked ]] || fail "Thud added itself to the game's install"

stage "The command says what such a build lacks"
# Its pkg-config has heard of neither SDL2 nor cgif.
cat >pkg-config <<'END'
#!/bin/sh
case "$*" in *sdl2* | *cgif*) exit 1 ;; esac
exec pkg-config "$@"
END
chmod +x pkg-config
quietly configure inside -U '*sdl2*' -U '*SDL2_*' -DPKG_CONFIG_EXECUTABLE="$scratch/pkg-config" \
    -DWITH_COMMAND=ON
build inside thud_command
declare -r command=inside/_deps/thud-build/tools/thud
quietly "$command" run tower.toml --steps 1 --png tower.png
refuses "install libcgif-dev" "$command" run tower.toml --steps 1 --gif tower.gif
refuses "install libsdl2-dev" "$command" view tower.toml
refuses "install libpng" "$command" trace tower.png
refuses "install libpugixml-dev" "$command" run origin/samples/scenes/cave.tmx
refuses "libbox2d-dev" "$command" run tower.toml --backend box2d

stage "add_subdirectory: shared, with every engine"
mapfile -t still_bare < <(without SDL2 SDL3 SFML raylib Qt6)
quietly configure inside -DWAY=add_subdirectory -DFROM="$scratch/inside/_deps/thud-src" \
    -U 'CMAKE_DISABLE_FIND_PACKAGE_*' "${still_bare[@]}" -DTHUD_WITH_CHIPMUNK=ON \
    -DBUILD_SHARED_LIBS=ON -DCMAKE_SHARED_LINKER_FLAGS=-Wl,--no-undefined \
    -DTHUD_INSTALL=ON -DCMAKE_INSTALL_LIBDIR=lib
build inside all
stacks inside/stacking "$(all_backends)"
for program in geometry core light; do quietly "inside/$program"; done

stage "The shared libraries, installed and moved"
quietly cmake --install inside --prefix "$scratch/first"
mv first moved
rm -r inside
[[ -e moved/lib/libthud_core.so ]] || fail "the libraries are not shared"
# Shared libraries bring what they need, so the game does not look for it.
stacks_by_find_package "$scratch/moved" "$(without hwy)"
stacks_in_c "$scratch/moved"
stacks_by_pkg_config "$scratch/moved"
quietly moved/bin/thud run tower.toml --steps 1
