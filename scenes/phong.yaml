# Phong: Lambert plus a highlight around the mirror direction, at three shininesses.
version: 1
include: [parts/still-life.yaml]
materials:
  red: {model: phong, specular: 0.8, shininess: 50}
  teal: {model: phong, specular: 0.8, shininess: 120}
  ochre: {model: phong, specular: 0.4, shininess: 12}
