#!/usr/bin/env bash
# Compiles the bindings that Debian 12 has no toolkit for, with Debian testing's headers and Clang 19.
# It links and runs nothing; roots.sh does.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source tools/packages.sh

declare -r work=$PWD/build-portability/newer

# The lists are private, which leaves the system's apt as it was.
get_headers() (
    mkdir -p "$work/apt/lists/partial"
    cd "$work/apt"
    # shellcheck disable=SC2016  # apt expands it.
    apt-get indextargets --format 'deb $(REPO_URI) testing main' 'Label: Debian' | sort -u >sources.list
    local -a apt=(apt-get -qq -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD"
        -o Dir::Etc::SourceParts=/dev/null -o Dir::Etc::SourceList="$PWD/sources.list"
        -o Dir::State::status=/dev/null -o Acquire::Languages=none -o APT::Sandbox::User=root)
    "${apt[@]}" update && "${apt[@]}" download libsdl3-dev libraylib-dev libsfml-dev || exit
    for package in *.deb; do dpkg-deb --extract "$package" "$work/unpacked" || exit; done
    mv "$work/unpacked/usr/include" "$work/include"
)

install_packages clang-19 libgtest-dev libgmock-dev
sources=(tests/packaging/game/stacking.cpp)
if [[ -d $work/include ]] || get_headers; then
    sources+=(samples/toolkits/{sdl3_crates,raylib_crates,sfml_shapes}.cpp tests/bindings/{raylib/raylib,sfml/sfml}_test.cpp)
else
    echo "Skipped: the SDL3, raylib and SFML 3 bindings, since apt could not get Debian testing's headers."
fi
if command -v micromamba >/dev/null; then
    [[ -d $work/entt ]] || micromamba create --quiet --yes --no-deps --prefix "$work/entt" --channel conda-forge entt
    sources+=(tests/bindings/entt/entt_test.cpp)
else
    echo "Skipped: the EnTT binding, whose headers come through micromamba."
fi

printf '%s\n' "${sources[@]}" |
    xargs --max-args=1 --max-procs="$(build_jobs)" clang++-19 -std=c++20 -fsyntax-only \
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Werror \
        -DTHUD_HAS_FILES -DSAMPLE_FOLDER='""' -isystem "$work/include" -isystem "$work/entt/include" -Itests \
        -Inative/include -Iadapter/include -Iadapter/bindings/include -Ibackends/include
echo "Compiled with Clang 19: ${sources[*]##*/}"
