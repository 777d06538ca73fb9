#include "gbuffer.glsl"

// NAME_MAP_UV is defined, as uv0 or uv1, for each map that the material has.
layout(binding = 0) uniform sampler2D baseColorMap;
layout(binding = 1) uniform sampler2D emissiveMap;
layout(binding = 2) uniform sampler2D specularMap;
layout(binding = 3) uniform sampler2D normalMap;
layout(binding = 4) uniform sampler2D occlusionMap;
layout(binding = 5) uniform sampler2D metallicRoughnessMap;

uniform vec3 ambient;
uniform vec4 baseColorFactor;
uniform vec3 emissiveFactor;
uniform vec4 specularAndShininess;
uniform vec2 roughnessAndMetallic;
uniform float normalScale;
uniform float occlusionStrength;
uniform float alphaCutoff;

in vec3 worldOffset;
in vec3 worldNormal;
in vec4 worldTangent;
in vec2 uv0;
in vec2 uv1;
in vec4 vertexColor;

layout(location = 0) out vec4 outRadiance;
layout(location = 1) out vec4 outBaseColor;
layout(location = 2) out vec4 outNormal;
layout(location = 3) out vec4 outMaterial;
layout(location = 4) out vec4 outSpecular;

#if defined(MODEL_IS_PBR)
const int kModel = kPbr;
#elif defined(MODEL_IS_LAMBERT)
const int kModel = kLambert;
#elif defined(MODEL_IS_PHONG)
const int kModel = kPhong;
#elif defined(MODEL_IS_BLINN_PHONG)
const int kModel = kBlinnPhong;
#else
const int kModel = kUnlit;
#endif

vec3 shadingNormal() {
  vec3 n = normalize(worldNormal);
#ifdef NORMAL_MAP_UV
  vec3 t = normalize(worldTangent.xyz);
  vec3 b = cross(n, t) * worldTangent.w;
  vec3 bump = texture(normalMap, NORMAL_MAP_UV).xyz * 2 - 1;
  n = normalize((t * bump.x + b * bump.y) * normalScale + n * bump.z);
#endif
  return gl_FrontFacing ? n : -n;
}

void main() {
  vec4 baseColor = baseColorFactor * vertexColor;
  vec3 emissive = emissiveFactor;
  vec4 specular = specularAndShininess;
  vec2 material = roughnessAndMetallic;
  float occlusion = 1;
#ifdef BASE_COLOR_MAP_UV
  baseColor *= texture(baseColorMap, BASE_COLOR_MAP_UV);
#endif
#ifdef EMISSIVE_MAP_UV
  emissive *= texture(emissiveMap, EMISSIVE_MAP_UV).rgb;
#endif
#ifdef SPECULAR_MAP_UV
  specular.rgb *= texture(specularMap, SPECULAR_MAP_UV).rgb;
#endif
#ifdef METALLIC_ROUGHNESS_MAP_UV
  material *= texture(metallicRoughnessMap, METALLIC_ROUGHNESS_MAP_UV).gb;
#endif
#ifdef OCCLUSION_MAP_UV
  occlusion = mix(1.0, texture(occlusionMap, OCCLUSION_MAP_UV).r, occlusionStrength);
#endif
  vec3 faceNormal = cross(dFdx(worldOffset), dFdy(worldOffset));

  outRadiance = vec4(kModel == kUnlit ? baseColor.rgb : emissive + ambient * baseColor.rgb * occlusion, 1);
  outBaseColor = vec4(baseColor.rgb, kModel / 255.0);
  outNormal = vec4(shadingNormal() * 0.5 + 0.5, 0);
  outMaterial = vec4(material, foldNormal(faceNormal));
  outSpecular = specular;
#ifdef CUTOUT
  // Last, since derivatives are undefined once a neighbour is discarded.
  if (baseColor.a < alphaCutoff) discard;
#endif
}
