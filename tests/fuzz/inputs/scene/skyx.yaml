profile: skyx
camera: {from: m/eye, ortho_height: 4, near: -1, far: 50}
objects: [{name: m, mesh: model.gltf}, {shape: sphere, segments: 6, material: {f0: 0.4, thickness: 0.5}}]
lights:
  - {type: sun, angles: [90, 0], color: 0.5, shadow: {split_distances: [1, 4, 10, 20], splits: 3, floor: 0.2}}
  - {type: spot, rotation: [-20, 0, 0], position: [0, 1, 2], range: 20, outer_angle: 70, shadow: true}
conventions: {power_distance: 200, sun_dimming: true}
formats: {accumulation: unorm8}
