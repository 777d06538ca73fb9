# A sunlit colonnade with a long view.
version: 1
profile: gltf
image: {size: [480, 270], samples: 1}
camera: {position: [1.1, 2.1, 8], target: [-0.4, 1.7, -10], fov_y: 46, near: 0.2, far: 600}
background: [0.3, 0.52, 0.95]
ambient: [0.17, 0.21, 0.3]
resolve: {exposure: 0.7, tone_map: aces, encoding: srgb}
objects:
  - {name: avenue, mesh: assets/avenue.glb}
lights:
  - name: sun
    type: sun
    color: [1, 0.92, 0.78]
    intensity: 4.2
    angles: [36, 152]
    shadow: {method: map, size: 2048, filter: 3, splits: 4, lambda: 0.75, distance: 120, blend: 0}
