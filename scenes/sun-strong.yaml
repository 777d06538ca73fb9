# Twice the sun: the shadow keeps its share of the radiance, and so looks paler after tone mapping.
version: 1
include: [sun-weak.yaml]
lights:
  - {name: sun, color: 1}
