version: 1
origin: bottom_left
frame: 1
formats: {base_color: srgb8, normal: oct16, depth: d32f_reversed}
conventions: {spot: hard}
resolve: {exposure: 2}
subpixel_bits: 4
anisotropy: 16
shadows: {sun: {texel: 0.05, filter: 5, bias: 0.03}}
images:
  radiance: {file: a.bin, raw: rgba16f, size: [16, 9], row_bytes: 128}
  final: a.png
  depth: {file: a.exr, encoding: window_reversed, channels: depth.Z}
  normal: {file: a.png, channels: [R, G], space: view, encoding: octahedral}
  base_color: {file: a.png, encoding: srgb}
  roughness: {file: a.bin, raw: rg32f, channels: [G]}
  metallic: a.exr
  shadow.sun: a.exr
