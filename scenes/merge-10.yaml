# A red and a blue light 6 m apart. With a range of 10 m, each keeps its colour.
version: 1
profile: skyx
image: {size: [960, 540]}
camera: {position: [0, 8, 11], target: [0, 0, 0], fov_y: 40}
objects:
  - {name: floor, shape: plane, material: {base_color: 0.6}, scale: 80}
  - {name: vase, mesh: assets/vase.obj, material: {base_color: 0.6}, position: [-6, 0, -1.5], scale: 1.3, repeat: {count: [5, 1, 1], step: [3, 0, 0]}}
  - {name: red, shape: sphere, material: {model: unlit, base_color: [3, 0.02, 0.02]}, position: [-3, 2, 0], scale: 0.25}
  - {name: blue, shape: sphere, material: {model: unlit, base_color: [0.02, 0.02, 3]}, position: [3, 2, 0], scale: 0.25}
lights:
  - {name: red, type: point, position: [-3, 2, 0], color: [1, 0, 0], range: 10}
  - {name: blue, type: point, position: [3, 2, 0], color: [0, 0, 1], range: 10}
