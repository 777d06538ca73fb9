# At 30 m the floor is magenta, even straight under each light.
version: 1
include: [merge-10.yaml]
lights:
  - {name: red, range: 30}
  - {name: blue, range: 30}
