layout(binding = 0) uniform sampler2D baseColorMap;

uniform vec4 baseColorFactor;
uniform float alphaCutoff;
uniform vec4 lightAndNear;

in vec3 worldPosition;
in vec2 uv0;
in vec2 uv1;
in float vertexAlpha;

void main() {
#ifdef CUTOUT
  float alpha = baseColorFactor.a * vertexAlpha;
#ifdef BASE_COLOR_MAP_UV
  alpha *= textureLod(baseColorMap, BASE_COLOR_MAP_UV, 0.0).a;
#endif
  if (alpha < alphaCutoff) discard;
#endif
#ifdef NEAR_LIGHT
  if (distance(worldPosition, lightAndNear.xyz) < lightAndNear.w) discard;
#endif
}
