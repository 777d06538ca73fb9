# Two balls roll to the right. The left lamp's map is static, so its shadow stays where the ball was at frame 0.
# The right lamp's is dynamic, and its shadow follows.
version: 1
include: [parts/materials.yaml]
frames: 3
image: {size: [960, 540]}
camera: {position: [0, 8.5, 8.5], target: [0, 0, 0.2], fov_y: 32}
background: 0.012
ambient: 0.06
resolve: {exposure: 0.6, tone_map: aces}
materials:
  red: {base_color: [0.7, 0.1, 0.07], roughness: 0.35}
objects:
  - {name: floor, shape: box, material: chalk, position: [-2.5, -0.1, 0], scale: [4.7, 0.2, 5], repeat: {count: [2, 1, 1], step: [5, 0, 0]}}
  - {name: left, shape: sphere, material: red, keys: {0: {position: [-3.5, 0.5, 0]}, 2: {position: [-1.5, 0.5, 0]}}}
  - {name: right, shape: sphere, material: red, keys: {0: {position: [1.5, 0.5, 0]}, 2: {position: [3.5, 0.5, 0]}}}
lights:
  - &lamp {name: static, type: point, position: [-2.5, 3.6, -1.2], color: [1, 0.9, 0.75], intensity: 42, range: 10, volume: {shape: box, scale: [0.25, 1, 1]}, shadow: {update: static}}
  - {<<: *lamp, name: dynamic, position: [2.5, 3.6, -1.2], shadow: {update: dynamic}}
