#!/usr/bin/env bash
# Builds the stacking sample as a web page, build-web/index.html. It needs Emscripten 4, and installs
# conda-forge's if micromamba is there to do it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source tools/packages.sh

install_packages cmake ninja-build dpkg-dev
get_emscripten "$PWD/build-web/emscripten"
get_highway "$PWD/build-web"
emcmake cmake -G Ninja -S samples/web -B build-web -DCMAKE_BUILD_TYPE=Release --log-level=WARNING \
    -DHIGHWAY="$PWD/build-web/highway-source"
cmake --build build-web --parallel "$(build_jobs)"

echo
echo "Open $PWD/build-web/index.html in a browser."
