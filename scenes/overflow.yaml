# An 8-bit accumulator clips at 1, so the orange lamps' pools lose their colour and go flat.
# `--layers overflow` shows where; `--set formats.accumulation=f16` shows what was lost.
version: 1
include: [merge-10.yaml]
formats: {accumulation: unorm8}
objects:
  - {name: red, material: {base_color: [3, 1.2, 0.2]}}
  - {name: blue, material: {base_color: [3, 1.2, 0.2]}}
lights:
  - {name: red, color: [4, 1.6, 0.4], range: 11}
  - {name: blue, color: [4, 1.6, 0.4], range: 11}
