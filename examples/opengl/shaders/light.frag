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

layout(early_fragment_tests) in;
out vec4 outRadiance;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 projected = pixelToView * vec4(gl_FragCoord.xy, texelFetch(depthBuffer, pixel, 0).r, 1);
  vec3 viewPosition = projected.xyz / projected.w;
  vec3 position = (viewToWorld * vec4(viewPosition, 1)).xyz;
  vec3 l = towardLight(position);

#ifdef VISIBILITY_ONLY
  outRadiance = vec4(visibility(position, unfoldNormal(texelFetch(materialBuffer, pixel, 0).ba), l, -viewPosition.z));
#else
  // Each test comes before the reads that it can save.
  vec3 light = incomingLight(position, l);
  if (light == vec3(0)) discard;
  Surface surface;
  surface.n = normalize(texelFetch(normalBuffer, pixel, 0).xyz * 2 - 1);
#ifndef SPECULAR_GATE_NONE
  if (dot(surface.n, l) <= 0) discard;
#endif
  vec4 baseColor = texelFetch(baseColorBuffer, pixel, 0);
  surface.model = int(baseColor.a * 255 + 0.5);
  if (surface.model == kUnlit) discard;

  vec4 material = texelFetch(materialBuffer, pixel, 0);
  surface.baseColor = baseColor.rgb;
  surface.roughness = material.r;
  surface.metallic = material.g;
  surface.specular = texelFetch(specularBuffer, pixel, 0);
  vec3 v = mat3(viewToWorld) * (orthographic ? vec3(0, 0, 1) : normalize(-viewPosition));
  light *= reflectance(surface, l, v);

#ifdef SHADOW_MAPS
  float lit = visibility(position, unfoldNormal(material.ba), l, -viewPosition.z);
  light *= mix(1.0, max(lit, shadowFloor), shadowIntensity);
#endif
  outRadiance = vec4(light, 0);
#endif
}
