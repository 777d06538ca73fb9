# A sun, a point light and a spot light, each on a stage of its own.
version: 1
include: [parts/materials.yaml]
image: {size: [960, 540]}
camera: {position: [0, 5.5, 13], target: [0, 1.1, 0], fov_y: 30}
background: 0.012
ambient: 0.04
resolve: {exposure: 0.7, tone_map: aces}
objects:
  - {name: floor, shape: box, material: chalk, position: [-4, -0.1, 0], scale: [3.7, 0.2, 4], repeat: &stages {count: [3, 1, 1], step: [4, 0, 0]}}
  - {name: wall, shape: box, material: chalk, position: [-4, 1.6, -2.1], scale: [3.7, 3.6, 0.2], repeat: *stages}
  - {name: vase, mesh: assets/vase.obj, material: glaze, position: [-4.4, 0, -0.5], scale: 1.6, repeat: *stages}
  - {name: ball, shape: sphere, material: {base_color: [0.7, 0.1, 0.07], roughness: 0.35}, position: [-3.2, 0.4, 0.6], scale: 0.8, repeat: *stages}
  # Out of sight, this keeps the sun off the other two stages.
  - {name: shade, shape: plane, material: chalk, position: [2.6, 10, 10], scale: [9.2, 1, 14]}
lights:
  - {name: sun, type: sun, direction: [0, -1, -1], color: [1, 0.95, 0.85], intensity: 3, shadow: {splits: 1, distance: 20}}
  - {name: point, type: point, position: [0.4, 1.7, 0.1], color: [1, 0.7, 0.4], intensity: 9, range: 6, volume: {shape: box, position: [-0.4, 0, 0], scale: [0.33, 1, 1]}, shadow: true}
  - {name: spot, type: spot, position: [4.6, 4.2, 2.8], direction: [-0.11, -0.9, -0.7], color: [0.6, 0.8, 1], intensity: 75, inner_angle: 16, outer_angle: 20, shadow: true}
