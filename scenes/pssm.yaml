# Parallel-split shadow maps: one sun's shadows, sharp from the nearest railing to the last column 140 m away.
# `--layers split` shows which of the four maps serves each pixel.
version: 1
include: [parts/materials.yaml]
image: {size: [960, 540]}
camera: {position: [0.6, 2.2, 5], target: [-1.2, 1.2, -12], fov_y: 45, near: 0.3, far: 400}
background: [0.3, 0.5, 0.95]
ambient: [0.14, 0.19, 0.3]
resolve: {exposure: 0.7, tone_map: aces}
materials:
  stone: {uv_scale: [0.55, 0.55]}
  paving: {base_color: 1, roughness: 0.9, base_color_map: assets/stone.png, normal_map: assets/stone-normal.png, uv_scale: [5, 70]}
objects:
  - {name: sand, shape: plane, material: {base_color: [0.42, 0.3, 0.16], roughness: 1}, position: [0, -0.1, -65], scale: [300, 1, 160]}
  - {name: road, shape: plane, material: paving, position: [0, 0, -65], scale: [11, 1, 160]}
  - {name: shaft, mesh: assets/shaft.obj, material: chalk, position: [-4, 0, 0], repeat: {count: [2, 1, 35], step: [8, 0, -4]}}
  - {name: arch, mesh: assets/arch.obj, material: stone, position: [-4, 3.4, -2], rotation: [0, 90, 0], repeat: {count: [2, 1, 34], step: [8, 0, -4]}}
  - {name: baluster, mesh: assets/baluster.obj, material: chalk, position: [-2.2, 0, 2], repeat: {count: [1, 1, 24], step: [0, 0, -0.35]}}
  - {name: rail, shape: box, material: chalk, position: [-2.2, 0.85, -2], scale: [0.24, 0.1, 8.4]}
lights:
  - {name: sun, type: sun, angles: [33, -12], color: [1, 0.9, 0.74], intensity: 4, shadow: {splits: 4, lambda: 0.85, distance: 170, blend: 0.1}}
