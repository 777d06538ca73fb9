# Seen from straight above, 4 m across. floor.h draws the same.
image: {size: [96, 96]}
camera: {position: [0, 5, 0], up: [0, 0, -1], ortho_height: 4}
objects:
  - {name: floor, shape: plane, scale: 10, material: {model: lambert, base_color: 0.5}}
lights:
  - {name: lamp, type: point, position: [0.5, 1, -0.5], intensity: 1.5}
