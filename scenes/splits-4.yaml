# Four splits carry the sun's shadows to 200 m.
version: 1
profile: skyx
image: {size: [960, 540]}
camera: {position: [0, 48, 8], target: [0, 0, -78], fov_y: 34, near: 0.5}
background: [0.06, 0.14, 0.45]
objects:
  - {name: ground, shape: plane, material: {base_color: [0.3, 0.42, 0.1]}, position: [0, 0, -85], scale: [300, 1, 200]}
  - {name: road, shape: plane, material: {base_color: 0.45}, position: [0, 0.1, -85], scale: [9, 1, 200]}
  - {name: tower, shape: box, material: {base_color: [0.8, 0.3, 0.12]}, position: [-60, 4, -20], scale: [4, 8, 4], repeat: {count: [6, 1, 9], step: [24, 0, -19]}}
lights:
  - {name: sun, type: sun, angles: [30, 30], color: [0.65, 0.62, 0.55], shadow: {splits: 4}}
