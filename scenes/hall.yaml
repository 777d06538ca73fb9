# The showcase and the benchmark: a two-storey hall at the end of the day.
# A sun with four splits, four lanterns with cube shadows, and 64 small lamps.
version: 1
include: [parts/materials.yaml]
image: {size: [1920, 1080]}
camera: {position: [-1.9, 2.2, 6.8], target: [1.6, 3.9, -10], fov_y: 56, near: 0.2, far: 80}
background: [0.2, 0.34, 0.72]
ambient: [0.075, 0.095, 0.155]
resolve: {exposure: 1.15, tone_map: aces}

materials:
  marble: {uv_scale: [7, 17]}
  stone: {uv_scale: [0.55, 0.55]}
  lattice: {uv_scale: [5, 7]}
  wall: &wall
    base_color: 1
    roughness: 0.85
    base_color_map: assets/brick.png
    normal_map: assets/brick-normal.png
    uv_scale: [25, 8]
  end_wall: {<<: *wall, uv_scale: [10, 8]}
  pier: {<<: *wall, uv_scale: [0.47, 2.9]}
  sill: {<<: *wall, uv_scale: [25, 0.8]}
  window_head: {<<: *wall, uv_scale: [0.68, 0.68]}
  cage: {base_color: 0.05, base_color_map: assets/lattice.png, alpha_cutoff: 0.5, double_sided: true, uv_scale: [2, 2]}
  flame: {base_color: 0, roughness: 1, emissive: [5, 2, 0.5]}

objects:
  - {name: floor, shape: plane, material: marble, position: [0, 0, -10], scale: [15.6, 1, 38]}
  - {name: end_wall, shape: box, material: end_wall, position: [0, 5.8, -28.6], scale: [15.6, 11.6, 0.6]}
  - {name: east_wall, shape: box, material: wall, position: [7.8, 5.8, -10], scale: [0.6, 11.6, 37]}

  # The west wall is all windows.
  - {name: sill, shape: box, material: sill, position: [-7.8, 0.55, -10], scale: [0.6, 1.1, 37]}
  - {name: pier, shape: box, material: pier, position: [-7.8, 2.1, 8], scale: [0.68, 4.2, 0.72], repeat: {count: [1, 1, 10], step: [0, 0, -4]}}
  - {name: window_head, mesh: assets/arch.obj, material: window_head, position: [-7.8, 4.2, 6], rotation: [0, 90, 0], repeat: &west {count: [1, 1, 9], step: [0, 0, -4]}}
  - {name: tracery, shape: plane, material: lattice, position: [-7.8, 3.5, 6], rotation: [90, 90, 0], scale: [3.4, 1, 4.8], repeat: *west}

  # The lower arcade.
  - {name: plinth, shape: box, material: stone, position: [-4, 0.14, 8], scale: [1, 0.28, 1], repeat: &columns {count: [2, 1, 10], step: [8, 0, -4]}}
  - {name: base, shape: torus, material: chalk, position: [-4, 0.38, 8], scale: [0.92, 0.22, 0.92], segments: 32, repeat: *columns}
  - {name: shaft, mesh: assets/shaft.obj, material: chalk, position: [-4, 0.4, 8], repeat: *columns}
  - {name: collar, shape: torus, material: chalk, position: [-4, 3.82, 8], scale: [0.8, 0.24, 0.8], segments: 32, repeat: *columns}
  - {name: capital, shape: box, material: stone, position: [-4, 4.06, 8], scale: [0.9, 0.28, 0.9], repeat: *columns}
  - {name: arch, mesh: assets/arch.obj, material: stone, position: [-4, 4.2, 6], rotation: [0, 90, 0], repeat: &bays {count: [2, 1, 9], step: [8, 0, -4]}}
  - {name: gallery, shape: box, material: wood, position: [-5.8, 6.7, 6], scale: [4.6, 0.2, 4], repeat: {count: [2, 1, 9], step: [11.6, 0, -4]}}

  # The upper arcade, and rafters under an open sky.
  - {name: baluster, mesh: assets/baluster.obj, material: chalk, position: [-3.75, 6.8, 7.8], repeat: {count: [2, 1, 108], step: [7.5, 0, -0.333]}}
  - {name: rail, shape: box, material: chalk, position: [-3.75, 7.65, -10], scale: [0.26, 0.1, 36], repeat: {count: [2, 1, 1], step: [7.5, 0, 0]}}
  - {name: upper_shaft, mesh: assets/shaft.obj, material: chalk, position: [-4.15, 6.8, 8], scale: [0.8, 0.6, 0.8], repeat: {count: [2, 1, 10], step: [8.3, 0, -4]}}
  - {name: upper_arch, mesh: assets/arch.obj, material: stone, position: [-4.15, 8.84, 6], rotation: [0, 90, 0], repeat: {count: [2, 1, 9], step: [8.3, 0, -4]}}
  - {name: rafter, shape: box, material: wood, position: [0, 11.45, 8], scale: [10, 0.42, 0.3], repeat: {count: [1, 1, 19], step: [0, 0, -2]}}

  # Furnishings.
  - {name: banner, shape: plane, material: banner, position: [-2.85, 5.35, -4], rotation: [90, 0, 0], scale: [1.2, 1, 2.6], repeat: {count: [2, 1, 3], step: [5.7, 0, -8]}}
  - {name: pole, shape: cylinder, material: gold, position: [-2.9, 6.66, -4], rotation: [0, 0, 90], scale: [0.06, 1.6, 0.06], segments: 12, repeat: {count: [2, 1, 3], step: [5.8, 0, -8]}}
  - {name: pedestal, shape: box, material: plate, position: [-4, 0.35, -2], scale: 0.7, repeat: &vases {count: [2, 1, 7], step: [8, 0, -4]}}
  - {name: vase, mesh: assets/vase.obj, material: glaze, position: [-4, 0.7, -2], scale: 1.1, repeat: *vases}
  - {name: rose, shape: plane, material: plate, position: [0, 6.6, -28.25], rotation: [90, 0, 45], scale: 4.2}
  - {name: dais, shape: cylinder, material: chalk, position: [0, 0.1, -2.5], scale: [3.2, 0.2, 3.2], segments: 64}
  - {name: stand, mesh: assets/baluster.obj, material: glaze, position: [0, 0.2, -2.5], scale: [3.4, 1.3, 3.4]}
  - {name: globe, shape: sphere, material: glaze, position: [0, 2.4, -2.5], scale: 1.1, segments: 112}
  - &ring {name: meridian, mesh: assets/ring.obj, material: gold, position: [0, 2.4, -2.5], rotation: [90, 35, 0], scale: 2.3}
  - {<<: *ring, name: equator, rotation: [18, 0, 22], scale: 2.45}
  - {<<: *ring, name: ecliptic, rotation: [55, -50, 0], scale: 2.1}
  - {name: cage, shape: box, material: cage, position: [0, 4.9, -2.5], rotation: [0, 45, 0], scale: [0.5, 0.6, 0.5], repeat: &lanterns {count: [1, 1, 4], step: [0, 0, -7]}}
  - {name: chain, shape: cylinder, material: {base_color: 0.03}, position: [0, 8.25, -2.5], scale: [0.03, 6.1, 0.03], segments: 8, repeat: *lanterns}
  - &flame {name: lantern_flame, shape: sphere, material: flame, position: [0, 4.9, -2.5], scale: 0.18, segments: 12, cast_shadows: false, repeat: *lanterns}
  - {<<: *flame, name: nave_flame, position: [-3.3, 2.9, 4], scale: 0.09, repeat: &nave {count: [2, 1, 9], step: [6.6, 0, -4]}}
  - {<<: *flame, name: aisle_flame, position: [-6.9, 2.9, 4], scale: 0.09, repeat: &aisles {count: [2, 1, 9], step: [13.8, 0, -4]}}
  - {<<: *flame, name: gallery_flame, position: [-4.15, 9.3, 6], scale: 0.09, repeat: &galleries {count: [2, 1, 9], step: [8.3, 0, -4]}}
  - {<<: *flame, name: altar_flame, position: [-2.8, 1.6, -27.6], scale: 0.09, repeat: &altar {count: [5, 2, 1], step: [1.4, 1.2, 0]}}
  - &iron {name: nave_bracket, shape: cylinder, material: {base_color: 0.03}, position: [-3.5, 2.84, 4], rotation: [0, 0, 90], scale: [0.03, 0.5, 0.03], segments: 8, repeat: {count: [2, 1, 9], step: [7, 0, -4]}}
  - {<<: *iron, name: aisle_cord, position: [-6.9, 4.77, 4], rotation: [0, 0, 0], scale: [0.015, 3.66, 0.015], repeat: *aisles}
  - {<<: *iron, name: gallery_cord, position: [-4.15, 9.92, 6], rotation: [0, 0, 0], scale: [0.015, 1.16, 0.015], repeat: *galleries}
  - {<<: *iron, name: altar_bracket, position: [-2.8, 1.54, -27.95], rotation: [90, 0, 0], scale: [0.03, 0.8, 0.03], repeat: *altar}
  - {name: lantern_lid, shape: cone, material: gold, position: [0, 5.32, -2.5], scale: [0.76, 0.26, 0.76], segments: 4, repeat: *lanterns}

lights:
  - {name: sun, type: sun, angles: [31, 24], color: [1, 0.8, 0.56], intensity: 4.5, shadow: {size: 2048, splits: 4, distance: 42}}
  - {name: lantern, type: point, position: [0, 4.9, -2.5], color: [1, 0.7, 0.4], intensity: 22, range: 11, shadow: {size: 512}, repeat: *lanterns}
  - &lamp {name: nave, type: point, position: [-3.3, 2.9, 4], color: [1, 0.55, 0.22], intensity: 1.1, range: 3.5, repeat: *nave}
  - {<<: *lamp, name: aisle, position: [-6.9, 2.9, 4], intensity: 2.2, range: 4.5, repeat: *aisles}
  - {<<: *lamp, name: gallery, position: [-4.15, 9.3, 6], intensity: 1.6, repeat: *galleries}
  - {<<: *lamp, name: altar, position: [-2.8, 1.6, -27.6], repeat: *altar}
