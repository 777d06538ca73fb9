cases:
  - {scene: floor.yaml, outputs: [png]}
