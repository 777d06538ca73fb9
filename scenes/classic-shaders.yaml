# The textbook Lambert (left) and Phong (right) shaders: base colour 0.5, light from (1, 0, 1), shininess 50.
# The orthographic camera gives their constant view vector, and nothing is done to their output.
version: 1
image: {size: [960, 540]}
camera: {position: [0, 0, 5], target: [0, 0, 0], ortho_height: 2.7}
background: [0.1, 0.12, 0.16]
conventions: {specular_gate: none}
resolve: {encoding: linear}
objects:
  - {name: lambert, shape: sphere, position: [-1.15, 0, 0], scale: 2, segments: 96, material: {model: lambert, base_color: 0.5}}
  - {name: phong, shape: sphere, position: [1.15, 0, 0], scale: 2, segments: 96, material: {model: phong, base_color: 0.5, specular: 1, shininess: 50}}
lights:
  - {name: light, type: sun, direction: [-1, 0, -1]}
