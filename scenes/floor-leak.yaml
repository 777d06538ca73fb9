# Shadows are never black, so the left room's strong lamp shows through the wall in the right room.
version: 1
include: [parts/two-rooms.yaml]
lights:
  - {name: lamp, type: point, position: [-1.8, 2.3, 1], color: [1, 0.6, 0.25], range: 40, shadow: true}
