# A weak fill light in the right room hides the leak.
version: 1
include: [floor-leak.yaml]
lights:
  - {name: fill, type: point, position: [3.5, 2.4, 1], color: [0.15, 0.6, 1.3], range: 7, shadow: true}
