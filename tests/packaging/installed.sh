#!/usr/bin/env bash
# Installs and packs the release build that tools/test.sh made, and builds a game against each result.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source tests/packaging/common.sh

stage "find_package, after the install has moved"
quietly cmake --install "$checkout/build" --prefix "$scratch/first"
declare -r prefix="$scratch/moved here"
mv first "$prefix"
if grep -rIlF -e "$checkout/" -e "$scratch" "$prefix"; then fail "these files hold a fixed path"; fi
stacks_by_find_package "$prefix" "-DCOMPONENTS=sdl2;sfml;qt"
quietly "$prefix/bin/thud" run tower.toml

stage "The finer targets, and the bindings"
build found all
for program in from_parts light_first light_last; do
    stacks "found/stacking_$program" "$(all_backends)"
done
for program in geometry core light toolkits; do quietly "found/$program"; done
if readelf --dynamic found/light | grep -iE 'box2d|chipmunk'; then fail "thud::native needs an engine"; fi
[[ $(found/light_hash) == "$(found/hash)" ]] || fail "thud::native gives other bits than thud::backends"
strip found/light
# Half of what a minimal game took with release 1.0.
(($(stat --format=%s found/light) <= 800000)) || fail "a minimal game is larger than 0.8 MB"

stage "A project that has only C"
stacks_in_c "$prefix"

stage "What find_package says when something is missing"
declare -ra finding=(-DWAY=find_package -DCMAKE_PREFIX_PATH="$prefix")
refuses "it is in libhwy-dev" configure no_highway "${finding[@]}" -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON
refuses "no component 'gtk'. It has geometry, core" configure no_part "${finding[@]}" -DCOMPONENTS=gtk
refuses "thud::qt needs Qt6::Widgets" \
    configure no_qt "${finding[@]}" -DCOMPONENTS=qt -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON

stage "pkg-config"
stacks_by_pkg_config "$prefix"

stage "The tarball"
# The tools for a .deb may have been installed since the build was configured.
quietly cmake "$checkout/build"
quietly cpack --config "$checkout/build/CPackConfig.cmake" -B "$scratch/packages"
mkdir tarball
tar -xf packages/thud-*.tar.gz -C tarball --strip-components=1
stacks_by_find_package "$scratch/tarball" -DCOMPONENTS= -DOWN_BOX2D=ON

stage "The .deb"
needs=$(dpkg-deb --field packages/thud_*.deb Depends)
for package in libhwy-dev libbox2d-dev libchipmunk-dev libcairo2; do says "$package" "$needs"; done
dpkg-deb --extract packages/thud_*.deb deb
stacks_by_find_package "$scratch/deb/usr"
quietly deb/usr/bin/thud run tower.toml

stage "Each installed header compiles alone"
# sdl_traits.hpp is a part of the SDL bindings, and not every system has these three toolkits.
declare -a left_out=(! -name sdl_traits.hpp)
for binding in entt:entt/entt.hpp raylib:raylib.h sdl3:SDL3/SDL.h; do
    if ! c++ -std=c++20 -E -x c++ /dev/null -include "${binding#*:}" &>/dev/null; then
        echo "Skipped ${binding%:*}.hpp: ${binding#*:} is not installed."
        left_out+=(! -name "${binding%:*}.hpp")
    fi
done
# shellcheck disable=SC2046  # Each flag is a word.
find tarball/include -name '*.hpp' "${left_out[@]}" -print0 |
    xargs -0 --max-args=1 --max-procs="$(build_jobs)" \
        c++ -std=c++20 -fsyntax-only -Wall -Wextra -Wpedantic -Wshadow -Werror -fPIC -Itarball/include \
        $(pkg-config --cflags sdl2 Qt6Widgets | sed 's/-I/-isystem /g') -x c++ /dev/null -include
