# The same lamp three times, with a shadow intensity of 1, 0.7 and 0.35.
version: 1
profile: skyx
image: {size: [960, 540]}
camera: {position: [0, 7, 12], target: [0, 0.2, 0], fov_y: 30}
objects:
  - {name: floor, shape: box, material: {base_color: 0.6}, position: [-4, -0.1, 0], scale: [3.7, 0.2, 6], repeat: &stages {count: [3, 1, 1], step: [4, 0, 0]}}
  - {name: vase, mesh: assets/vase.obj, material: {base_color: [0.1, 0.4, 0.5], f0: 0.2}, position: [-4, 0, -0.8], scale: 1.7, repeat: *stages}
lights:
  - &lamp {name: full, type: point, position: [-5, 4, -3.5], color: [1, 0.9, 0.75], range: 30, volume: {shape: box, position: [1, 0, 0], scale: [0.066, 1, 1]}, shadow: {intensity: 1}}
  - {<<: *lamp, name: most, position: [-1, 4, -3.5], shadow: {intensity: 0.7}}
  - {<<: *lamp, name: faint, position: [3, 4, -3.5], shadow: {intensity: 0.35}}
