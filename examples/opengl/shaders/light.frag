#include "gbuffer.glsl"
#include "incoming.glsl"
#include "reflectance.glsl"
#include "shadow_lookup.glsl"

layout(binding = 8) uniform sampler2D depthBuffer;
layout(binding = 9) uniform sampler2D baseColorBuffer;
layout(binding = 10) uniform sampler2D normalBuffer;
layout(binding = 11) uniform sampler2D materialBuffer;
layout(binding = 12) uniform sampler2D specularBuffer;

uniform mat4 pixelToView;
uniform mat4 viewToWorld;
uniform bool orthographic;

out vec4 outRadiance;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 projected = pixelToView * vec4(gl_FragCoord.xy, texelFetch(depthBuffer, pixel, 0).r, 1);
  vec3 viewPosition = projected.xyz / projected.w;
  vec3 position = (viewToWorld * vec4(viewPosition, 1)).xyz;
  vec3 l = towardLight(position);
  vec4 material = texelFetch(materialBuffer, pixel, 0);

#ifdef VISIBILITY_ONLY
  outRadiance = vec4(visibility(position, unfoldNormal(material.ba), l, -viewPosition.z));
#else
  vec4 baseColor = texelFetch(baseColorBuffer, pixel, 0);
  int model = int(baseColor.a * 255 + 0.5);
  vec3 light = incomingLight(position, l);
  if (model == kUnlit || light == vec3(0)) discard;

  Surface surface;
  surface.model = model;
  surface.baseColor = baseColor.rgb;
  surface.n = normalize(texelFetch(normalBuffer, pixel, 0).xyz * 2 - 1);
  surface.roughness = material.r;
  surface.metallic = material.g;
  surface.specular = texelFetch(specularBuffer, pixel, 0);
  vec3 v = mat3(viewToWorld) * (orthographic ? vec3(0, 0, 1) : normalize(-viewPosition));
  light *= reflectance(surface, l, v);

#ifdef SHADOW_MAPS
  if (light == vec3(0)) discard;
  float lit = visibility(position, unfoldNormal(material.ba), l, -viewPosition.z);
  light *= mix(1, max(lit, shadowFloor), shadowIntensity);
#endif
  outRadiance = vec4(light, 0);
#endif
}
