# A lamp in a pierced cage throws its pattern on every wall, with no seam between the cube map's six faces.
version: 1
include: [parts/materials.yaml]
image: {size: [960, 540]}
camera: {position: [2.6, 1.7, 3.6], target: [-0.5, 1.45, -0.6], fov_y: 58}
ambient: [0.025, 0.03, 0.055]
resolve: {tone_map: aces}
materials:
  lattice: {base_color: 0.02, uv_scale: [2, 2]}
  wood: {uv_scale: [6, 2]}
objects:
  - {name: room, shape: box, material: {base_color: [0.75, 0.7, 0.62], roughness: 0.9, double_sided: true}, position: [0, 1.6, 0.5], scale: [7, 3.4, 7]}
  - {name: floor, shape: plane, material: wood, position: [0, 0, 0.5], scale: 7}
  - {name: cage, shape: box, material: lattice, position: [0, 1.6, 0], rotation: [0, 20, 0], scale: 0.6}
  - {name: cord, shape: cylinder, material: {base_color: 0.02}, position: [0, 2.6, 0], scale: [0.02, 1.4, 0.02], segments: 8}
  - {name: bulb, shape: sphere, material: {base_color: 0, emissive: [9, 6, 3]}, position: [0, 1.6, 0], scale: 0.12, cast_shadows: false}
  - {name: vase, mesh: assets/vase.obj, material: glaze, position: [-2, 0, -0.4], scale: 1.5}
  - {name: crate, shape: box, material: plate, position: [1, 0.4, -1.7], rotation: [0, 35, 0], scale: 0.8}
lights:
  - {name: lamp, type: point, position: [0, 1.6, 0], color: [1, 0.74, 0.45], intensity: 14, range: 14, shadow: {size: 1024}}
