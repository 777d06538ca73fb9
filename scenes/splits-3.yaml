# Three splits drop the last map, so shadows end at 100 m.
version: 1
include: [splits-4.yaml]
lights:
  - {name: sun, shadow: {splits: 3}}
