# A sun of colour 0.5. Compare its shadows with those of sun-strong.yaml.
version: 1
profile: skyx
image: {size: [960, 540]}
camera: {position: [3, 5, 10], target: [0.5, 1.6, 0], fov_y: 40}
background: [0.2, 0.4, 1]
objects:
  - {name: ground, shape: plane, material: {base_color: 0.6}, scale: 200}
  - {name: shaft, mesh: assets/shaft.obj, material: {base_color: 0.6}, position: [-4, 0, 0], scale: [1, 0.6, 1], repeat: {count: [3, 1, 1], step: [4, 0, 0]}}
  - {name: arch, mesh: assets/arch.obj, material: {base_color: 1, base_color_map: assets/brick.png, uv_scale: [0.6, 0.6]}, position: [-2, 2.04, 0], repeat: {count: [2, 1, 1], step: [4, 0, 0]}}
lights:
  - {name: sun, type: sun, angles: [45, -50], color: 0.5, shadow: true}
