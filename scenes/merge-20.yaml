# At 20 m the two colours begin to run together.
version: 1
include: [merge-10.yaml]
lights:
  - {name: red, range: 20}
  - {name: blue, range: 20}
