#!/usr/bin/env bash
# fetched.sh SOURCE: the example project builds goldlight through FetchContent, and passes its tests.
set -euxo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A repository of the files as they are now, committed or not.
git -C "$1" rev-parse || exit 77
git init -q "$work/origin"
git -C "$1" ls-files -z --cached --others --exclude-standard |
  tar -C "$1" --null --ignore-failed-read -T - -c | tar -C "$work/origin" -x
git -C "$work/origin" add -A
git -C "$work/origin" -c user.name=test -c user.email=test@localhost commit -qm snapshot

# This tests the build's wiring, so it takes the quickest way to compile: unoptimised, with scalar kernels alone.
cmake -S "$1/examples/library" -B "$work/build" -G Ninja -DGOLDLIGHT_GIT="file://$work/origin" -DCMAKE_UNITY_BUILD=ON \
  -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-DHWY_COMPILE_ONLY_SCALAR
cmake --build "$work/build"
ctest --test-dir "$work/build" --output-on-failure --no-tests=error

# Formats such as PPM need the module.
sed 's/base_color: 0.5/base_color_map: white.ppm, &/' "$1/examples/library/floor.yaml" >"$work/textured.yaml"
printf 'P6 1 1 255 \377\377\377' >"$work/white.ppm"
"$work/build/lighting_test" "$work/textured.yaml"
