# Crytek's Sponza, from the public test data beside the checkout: a sun with four splits and four shadowed lamps.
version: 1
image: {size: [1920, 1080]}
camera: {position: [-9, 2, -0.3], target: [0, 3.2, 0.4], fov_y: 60, near: 0.1, far: 100}
background: [0.3, 0.5, 0.95]
ambient: [0.06, 0.07, 0.1]
resolve: {exposure: 1.4, tone_map: aces}
objects:
  - {name: sponza, mesh: ../../../shared/data/sponza/plain/Sponza.gltf}
lights:
  - {name: sun, type: sun, direction: [0.3, -1, 0.2], color: [1, 0.92, 0.78], intensity: 6, shadow: {splits: 4, distance: 35}}
  - name: lamp
    type: point
    position: [-6, 2.2, -0.3]
    color: [1, 0.65, 0.35]
    intensity: 9
    range: 10
    shadow: {size: 512}
    repeat: {count: [4, 1, 1], step: [4.5, 0, 0]}
