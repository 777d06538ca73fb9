# One flat panel three times, each under its own lamp: colour alone; with a normal map; with a specular map too.
version: 1
image: {size: [960, 540]}
camera: {position: [0, 0, 6], target: [0, 0, 0], fov_y: 33}
background: 0.01
ambient: 0.03
resolve: {tone_map: neutral}
materials:
  flat: &flat {model: blinn_phong, base_color: 1, specular: 0, base_color_map: assets/brick.png, uv_scale: [0.75, 1.1]}
  bumped: &bumped {<<: *flat, normal_map: assets/brick-normal.png, normal_scale: 1.6}
  glazed: {<<: *bumped, specular: 0.9, shininess: 60, specular_map: assets/brick-specular.png}
objects:
  - &panel {name: flat, shape: plane, material: flat, position: [-2.05, 0, 0], rotation: [90, 0, 0], scale: [1.95, 1, 3.1]}
  - {<<: *panel, name: bumped, material: bumped, position: [0, 0, 0]}
  - {<<: *panel, name: glazed, material: glazed, position: [2.05, 0, 0]}
lights:
  - name: lamp
    type: point
    position: [-2.05, 0.6, 1]
    color: [1, 0.93, 0.82]
    intensity: 1.7
    range: 5
    volume: {shape: box, scale: [0.2, 1, 1]}
    repeat: {count: [3, 1, 1], step: [2.05, 0, 0]}
