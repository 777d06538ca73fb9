# Four splits carry the sun's shadows to 200 m.
version: 1
profile: skyx
image: {size: [960, 540]}
camera: {position: [0, 32, 8], target: [0, 0, -75], fov_y: 38, near: 0.5}
background: [0.2, 0.4, 1]
objects:
  - {name: ground, shape: plane, material: {base_color: [0.32, 0.36, 0.16]}, position: [0, 0, -85], scale: [260, 1, 200]}
  - {name: road, shape: plane, material: {base_color: 0.45}, position: [0, 0.1, -85], scale: [9, 1, 200]}
  - {name: tower, shape: box, material: {base_color: [0.7, 0.4, 0.25]}, position: [-60, 4, -20], scale: [4, 8, 4], repeat: {count: [6, 1, 9], step: [24, 0, -19]}}
lights:
  - {name: sun, type: sun, angles: [28, 25], color: [1, 0.95, 0.85], shadow: {splits: 4}}
