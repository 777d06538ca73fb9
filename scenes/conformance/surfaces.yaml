# The G-buffer: stretched, coarse, mirrored and double-sided objects, and every kind of texture. No shadows.
version: 1
include: [../parts/materials.yaml]
image: {size: [480, 270]}
camera: {position: [0, 2.6, 7.7], target: [0, 1.25, 0], fov_y: 40, near: 0.2, far: 100}
background: [0.1, 0.16, 0.3]
ambient: [0.06, 0.07, 0.1]
resolve: {tone_map: reinhard, exposure: 1.5}
materials:
  checker: {base_color: 1, roughness: 0.9, base_color_map: ../assets/checker.png, uv_scale: [20, 20]}
  red: {base_color: [0.7, 0.12, 0.08], roughness: 0.45}
  sheet: {base_color: [0.2, 0.55, 0.25], roughness: 0.7, double_sided: true}
objects:
  - {name: floor, shape: plane, material: checker, position: [0, 0, -10], scale: 40}
  - {name: panel, shape: plane, material: plate, position: [-3.7, 2.2, -1], rotation: [90, 0, 0], scale: 1.8}
  - {name: mirrored_object, shape: plane, material: plate, position: [-1.8, 2.2, -1], rotation: [90, 0, 0], scale: [-1.8, 1.8, 1.8]}
  - {name: mirrored_uvs, mesh: ../assets/mirrored-panel.obj, material: plate, position: [1, 1.3, -1], scale: 1.8}
  - {name: banner, shape: plane, material: banner, position: [3.8, 2, -1], rotation: [90, 0, 0], scale: [1.4, 1, 2.8]}
  - {name: stretched, shape: sphere, material: red, position: [-2.7, 0.5, 1.6], rotation: [0, 0, 15], scale: [2, 0.7, 0.9]}
  - {name: coarse, shape: sphere, material: chalk, position: [-0.85, 0.62, 1.8], rotation: [0, 20, 10], scale: 1.3, segments: 6}
  - {name: metal, shape: sphere, material: gold, position: [0.65, 0.55, 1.8], scale: 1.1}
  - {name: back_face, shape: plane, material: sheet, position: [2.3, 0.55, 1.8], rotation: [-115, 0, 0], scale: [1.5, 1, 1.1]}
lights:
  - {name: key, type: sun, angles: [40, 55], color: [1, 0.93, 0.8], intensity: 2.6}
  - {name: fill, type: point, position: [3.5, 3, 4], color: [0.6, 0.75, 1], intensity: 16}
