# An 8-bit accumulator clips at 1, so the orange lamps' pools lose their colour and go flat.
# `--layers overflow` shows where; `--set formats.accumulation=f16` shows what was lost.
version: 1
include: [merge-10.yaml]
formats: {accumulation: unorm8}
resolve: {exposure: 0.25}
objects:
  - {name: red, material: {base_color: [9, 2.4, 0.4]}}
  - {name: blue, material: {base_color: [9, 2.4, 0.4]}}
lights:
  - {name: red, color: [9, 2.4, 0.4], range: 8}
  - {name: blue, color: [9, 2.4, 0.4], range: 8}
