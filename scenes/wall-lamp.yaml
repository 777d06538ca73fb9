# A lamp on the middle wall, with no shadow map: it lights the next room too.
version: 1
include: [parts/two-rooms.yaml]
background: 0.002
objects:
  - {name: bulb, shape: sphere, material: {model: unlit, base_color: [2, 1.5, 0.8]}, position: [-0.2, 2, 0.5], scale: 0.25}
lights:
  - {name: lamp, type: point, position: [-0.15, 2, 0.5], rotation: [0, 90, 0], color: [1.6, 1.2, 0.7], range: 12}
