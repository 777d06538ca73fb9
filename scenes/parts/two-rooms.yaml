# Two rooms, seen from above with the ceiling and the front wall taken away. A solid wall stands at x = 0.
version: 1
profile: skyx
image: {size: [960, 540]}
camera: {position: [0, 9.5, 12], target: [0, 0.7, 0], fov_y: 33}
materials:
  plaster: {base_color: 0.65}
  pottery: {base_color: [0.7, 0.3, 0.15], f0: 0.1}
objects:
  - {name: floor, shape: box, material: {base_color: 0.7, base_color_map: ../assets/marble.png, uv_scale: [8, 4]}, position: [0, -0.1, 0], scale: [12, 0.2, 6]}
  - {name: back, shape: box, material: plaster, position: [0, 1.4, -3.1], scale: [12.2, 3.2, 0.2]}
  - {name: wall, shape: box, material: plaster, position: [-6, 1.4, 0], scale: [0.2, 3.2, 6], repeat: {count: [3, 1, 1], step: [6, 0, 0]}}
  - {name: vase, mesh: ../assets/vase.obj, material: pottery, position: [-3, 0, -0.5], scale: 1.5, repeat: {count: [2, 1, 1], step: [6, 0, 0]}}
