# Lambert: brightness follows N.L alone, and looks the same from every side.
version: 1
include: [parts/still-life.yaml]
materials:
  red: {model: lambert}
  teal: {model: lambert}
  ochre: {model: lambert}
