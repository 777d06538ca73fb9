# A hemisphere for its volume keeps the wall lamp in its own room, still with no shadow map.
version: 1
include: [wall-lamp.yaml]
lights:
  - {name: lamp, volume: {shape: hemisphere}}
