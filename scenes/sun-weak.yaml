# A sun of colour 0.5. Compare its shadows with those of sun-strong.yaml.
version: 1
profile: skyx
image: {size: [960, 540]}
camera: {position: [7, 7.5, 10], target: [1.6, 1.5, -0.5], fov_y: 33}
objects:
  - {name: ground, shape: plane, material: {base_color: 0.8, base_color_map: assets/stone.png, uv_scale: [20, 20]}, scale: 80}
  - {name: shaft, mesh: assets/shaft.obj, material: {base_color: 0.6}, position: [-4, 0, 0], scale: [1, 0.6, 1], repeat: {count: [3, 1, 1], step: [4, 0, 0]}}
  - {name: arch, mesh: assets/arch.obj, material: {base_color: 1, base_color_map: assets/brick.png, uv_scale: [0.6, 0.6]}, position: [-2, 2.04, 0], repeat: {count: [2, 1, 1], step: [4, 0, 0]}}
  - {name: pilaster, shape: box, material: {base_color: 0.6}, position: [-4, 3.24, 0], scale: [0.66, 2.4, 0.72], repeat: {count: [3, 1, 1], step: [4, 0, 0]}}
  - {name: coping, shape: box, material: {base_color: 0.6}, position: [0, 4.54, 0], scale: [9, 0.2, 0.9]}
lights:
  - {name: sun, type: sun, angles: [42, 38], color: 0.5, shadow: true}
