version: 1
frames: 3
image: {size: [64, 36], samples: 4}
camera: {position: [0, 2, 6], up: [0, 1, 0], fov_y: 50, near: 0.1, far: 100, jitter: [0.25, 0], keys: {0: {target: [0, 0, 0]}, 2: {target: [1, 0, 0]}}}
background: "#203040"
ambient: 0.1
materials:
  brick: &brick {base_color: [0.8, 0.4, 0.2], roughness: 0.3, metallic: 0.5, normal_map: a.png, normal_scale: 2, uv_scale: [2, 3]}
  leaf: {<<: *brick, model: phong, shininess: 9, alpha_cutoff: 0.5, double_sided: true, base_color_map: {file: a.png, wrap: mirror, filter: nearest}}
objects:
  - {name: floor, shape: plane, scale: 10, material: brick}
  - {shape: torus, segments: 8, material: leaf, rotation: [0, 0.6, 0, 0.8], repeat: {count: [2, 1, 1], step: [1, 0, 0]}}
  - {shape: cone, segments: 5, material: {model: lambert, alpha: 0.5}, keys: {0: {scale: [1, -1, 1]}, 2: {rotation: [10, 20, 30]}}}
lights:
  - {name: sun, type: sun, angles: [45, 20], shadow: {splits: 2, lambda: 0.5, distance: 20, blend: 0.1, filter: 5}}
  - {type: point, position: [0, 2, 0], range: 9, volume: {shape: hemisphere, rotation: [-90, 0, 0]}, shadow: {update: static, near: 0.01, far: 5}}
  - {type: spot, position: [1, 3, 0], direction: [0, -1, 0], inner_angle: 5, outer_angle: 40, intensity: 9, shadow: {normal_bias: 2, depth_bias: 1}}
conventions: {diffuse: burley, falloff: {constant: 1, linear: 0.5, quadratic: 2}, min_roughness: 0.1}
formats: {base_color: srgb8, normal: oct8, depth: d16, accumulation: r11g11b10}
resolve: {exposure: 2, tone_map: aces}
