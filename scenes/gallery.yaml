# A hall lit by points and spots.
version: 1
profile: gltf
image: {size: [480, 270], samples: 1}
camera: {position: [0.5, 1.8, 5.8], target: [-0.1, 1.65, -4], fov_y: 52, near: 0.1, far: 60}
background: 0
ambient: [0.04, 0.04, 0.055]
resolve: {exposure: 1.3, tone_map: neutral, encoding: srgb}
objects:
  - {name: gallery, mesh: assets/gallery.glb}
lights:
  - name: lamp_front
    type: point
    color: [1, 0.82, 0.6]
    intensity: 24
    position: [-0.3, 3.1, -0.6]
    range: 13
    shadow: {method: map, size: 512, filter: 3, near: 0.1, update: dynamic}
  - name: lamp_back
    type: point
    color: [1, 0.85, 0.68]
    intensity: 17
    position: [0.9, 2.7, -6]
    range: 9
    shadow: {method: map, size: 512, filter: 3, near: 0.1, update: dynamic}
  - name: window
    type: spot
    color: [0.6, 0.78, 1]
    intensity: 150
    range: 12
    inner_angle: 18
    outer_angle: 32
    position: [4.8, 3.6, -1.4]
    direction: [-0.7308, -0.6577, 0.1827]
    shadow: {method: map, size: 1024, filter: 3, near: 0.2, update: dynamic}
  - name: accent
    type: spot
    color: [1, 0.95, 0.85]
    intensity: 70
    range: 10
    inner_angle: 14
    outer_angle: 30
    position: [-1.6, 4.2, -6.6]
    direction: [0.2677, -0.3346, -0.9035]
    shadow: {method: map, size: 512, filter: 5, near: 0.2, update: dynamic}
  - name: fill
    type: point
    color: [1, 0.9, 0.8]
    intensity: 9
    position: [-1, 2.4, 4.4]
    range: 7
    shadow: false
  - name: sconce_red
    type: point
    color: [1, 0.3, 0.12]
    intensity: 3
    position: [-4.5, 2.6, -5.8]
    range: 3.5
    shadow: false
  - name: sconce_teal
    type: point
    color: [0.15, 0.8, 0.8]
    intensity: 3
    position: [4.5, 2.6, -5.8]
    range: 3.5
    shadow: false
  - name: sconce_far
    type: point
    color: [0.5, 0.4, 1]
    intensity: 3
    position: [4.3, 0.6, -11.2]
    range: 3.5
    shadow: false
