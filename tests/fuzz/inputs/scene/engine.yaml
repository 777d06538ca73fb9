include: [part.yaml]
profile: threejs
camera:
  view: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -3, 1]
  projection: [1, 0, 0, 0, 0, -1.78, 0, 0, 0.1, 0, 0, -1, 0, 0, 0.1, 0]
  clip_depth: zero_to_one
objects:
  - name: 'm'
    mesh: model.gltf
    lights: true
lights:
  - name: sun
    shadow:
      method: traced
  - {type: point, position: [0, 0, 1], volume: {mesh: closed.obj, scale: 4, position: [-1, -1, -2]}}
