# yaml-language-server: $schema=../schemas/suite.schema.json
# Every scene of scenes/, small. The renderer gives the same bits everywhere, so nothing may differ.
version: 1
goldens: images
tolerance: {abs: 0}
cases:
  - {scene: ../scenes/*.yaml, size: [192, 108]}
  - {scene: ../scenes/conformance/*.yaml, exclude: suite.yaml, size: [192, 108]}
  - {name: hall-layers, scene: ../scenes/hall.yaml, size: [128, 72], layers: [all], outputs: [exr]}
  - {name: hall-samples, scene: ../scenes/hall.yaml, size: [192, 108], set: {image.samples: 4}, outputs: [png]}
  - name: pssm-traced
    scene: ../scenes/pssm.yaml
    size: [192, 108]
    set: {lights.sun.shadow.method: traced}
    outputs: [png]
    tolerance: {abs: 0, max_pixels: 0.1%}   # a ray that grazes an edge may hit on one processor and miss on another
