#!/usr/bin/env bash
# installed.sh SOURCE BUILD: the installed program and library work away from the checkout, even once moved.
set -euxo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cmake --install "$2" --prefix "$work/first" >/dev/null
mv first 'a prefix'
share="$work/a prefix/share"
PATH="$work/a prefix/bin:$PATH"

goldlight render "$share/goldlight/scenes/conformance/surfaces.yaml" -o surfaces.exr
goldlight validate "$share/goldlight/scenes/conformance/surfaces.yaml" surfaces.exr
# Formats such as PPM need the module.
printf 'P6 1 1 255 abc' >pixel.ppm
goldlight diff pixel.ppm pixel.ppm
test "$(goldlight check "$share/goldlight/scenes/conformance/suite.yaml" --list | wc -l)" -ge 4
test -s "$share/goldlight/schemas/suite.schema.json"
grep -qF 'max\-pixels' "$share/man/man1/goldlight.1"

# shellcheck source=packaging/goldlight.bash
source "$share/bash-completion/completions/goldlight"
COMP_WORDS=(goldlight app) COMP_CWORD=1 && _goldlight goldlight && test "${COMPREPLY[*]}" = approve || exit 1
COMP_WORDS=(goldlight check --sha) COMP_CWORD=2 && _goldlight goldlight && test "${COMPREPLY[*]}" = --shard || exit 1

cp -r "$share/goldlight/examples/library" project
cmake -S project -B build -G Ninja -DCMAKE_PREFIX_PATH="$work/a prefix"
cmake --build build
ctest --test-dir build --output-on-failure | tee log
grep -q 'goldlight.floor .*Passed' log
grep -q 'renderer.floor .*Passed' log

# The library finds the module too.
sed 's/base_color: 0.5/base_color_map: white.ppm, &/' project/floor.yaml >textured.yaml
printf 'P6 1 1 255 \377\377\377' >white.ppm
build/lighting_test textured.yaml

# A new case is a test at once, whatever its name, and fails for want of its golden.
cat >>project/suite.yaml <<'END'
  - {name: 'a;[b]* \"c', scene: floor.yaml}
END
ctest --test-dir build -R '^goldlight' --output-on-failure >log && exit 1
grep -q '1 tests failed out of 2' log
grep -q 'the golden is missing' log
