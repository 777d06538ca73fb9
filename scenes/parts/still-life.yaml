# Five shapes and two lights. The scene that includes this chooses the materials' model.
version: 1
image: {size: [960, 540]}
camera: {position: [0, 2.3, 5.6], target: [0, 0.55, 0], fov_y: 32}
background: [0.02, 0.025, 0.035]
ambient: [0.05, 0.06, 0.085]
materials:
  floor: {model: lambert, base_color: 0.5}
  red: {base_color: [0.7, 0.1, 0.07]}
  teal: {base_color: [0.05, 0.4, 0.45]}
  ochre: {base_color: [0.75, 0.48, 0.1]}
objects:
  - {name: floor, shape: cylinder, material: floor, position: [0, -0.1, 0], scale: [5.6, 0.2, 4.4], segments: 96}
  - {name: ball, shape: sphere, material: red, position: [-0.2, 0.55, 0.6], scale: 1.1}
  - {name: vase, mesh: ../assets/vase.obj, material: teal, position: [-1.4, 0, -0.3], scale: 1.6}
  - {name: ring, shape: torus, material: ochre, position: [1.3, 0.15, 0.9], scale: [1.2, 0.3, 1.2]}
  - {name: block, shape: box, material: teal, position: [1.5, 0.35, -0.6], rotation: [0, 30, 0], scale: 0.7}
  - {name: cone, shape: cone, material: ochre, position: [0.45, 0.8, -0.9], scale: [1, 1.6, 1]}
lights:
  - {name: key, type: sun, angles: [38, 22], color: [1, 0.95, 0.85], intensity: 0.85, shadow: {splits: 2, distance: 12}}
  - {name: rim, type: point, position: [3.5, 2.2, 1], color: [0.45, 0.65, 1], intensity: 3.5}
