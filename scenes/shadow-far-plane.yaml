# The lamp reaches 30 m, but its shadows end at their far plane, 6 m away.
version: 1
profile: skyx
image: {size: [960, 540]}
camera: {position: [0, 12, 13], target: [0, 0, 0.5], fov_y: 40}
objects:
  - {name: floor, shape: plane, material: {base_color: 0.6}, scale: 60}
  - {name: bulb, shape: sphere, material: {model: unlit, base_color: [2, 1.5, 0.8]}, position: [0, 1.5, 0], scale: 0.3, cast_shadows: false}
  - &post {name: inner, shape: cylinder, material: {base_color: [0.7, 0.3, 0.15]}, position: [-1.5, 1, -1.5], scale: [0.5, 2, 0.5], repeat: {count: [2, 1, 2], step: [3, 0, 3]}}
  - {<<: *post, name: middle, position: [-3.5, 1, 0], repeat: {count: [2, 1, 1], step: [7, 0, 0]}}
  - {<<: *post, name: outer, position: [-7, 1, -2.5], repeat: {count: [2, 1, 2], step: [14, 0, 5]}}
lights:
  - {name: lamp, type: point, position: [0, 1.5, 0], color: [1, 0.85, 0.6], range: 30, shadow: {size: 1024, far: 6}}
