# The remedy: a short range and a stronger colour are as bright, and keep the two apart.
version: 1
include: [merge-10.yaml]
lights:
  - {name: red, color: [3, 0, 0]}
  - {name: blue, color: [0, 0, 3]}
