// A light's visibility from its maps: 1 lit, 0 in shadow.
#ifdef SHADOW_MAPS

layout(binding = 13) uniform sampler2DArrayShadow shadowMaps;

uniform mat4 worldToMap[SHADOW_MAPS];
uniform vec4 mapAxisAndTexel[SHADOW_MAPS];
uniform vec4 splitDepths[SHADOW_MAPS];  // where the blend starts, and where the split ends
uniform float mapSize;
uniform float normalBias;
uniform float depthBias;
uniform float shadowFar;
uniform float shadowFloor;
uniform float shadowIntensity;

// The sum of N x N bilinear comparisons one texel apart, from (N + 1)^2 / 4 lookups: together they weigh
// N + 1 texels a side, and a well-placed lookup gives two neighbours their weights.
float filtered(vec3 point, int map) {
  const int kPairs = (SHADOW_FILTER + 1) / 2;
  vec2 texel = point.xy * mapSize - 0.5;
  vec2 corner = floor(texel) - (kPairs - 1) + 0.5;
  vec2 fraction = fract(texel);
  float sum = 0;
  for (int y = 0; y < kPairs; ++y) {
    for (int x = 0; x < kPairs; ++x) {
      vec2 first = mix(vec2(1), 1 - fraction, equal(ivec2(x, y), ivec2(0)));
      vec2 second = mix(vec2(1), fraction, equal(ivec2(x, y), ivec2(kPairs - 1)));
      vec2 weight = first + second;
      vec2 uv = (corner + 2 * vec2(x, y) + second / weight) / mapSize;
      sum += weight.x * weight.y * texture(shadowMaps, vec4(uv, map, point.z));
    }
  }
  return sum / (SHADOW_FILTER * SHADOW_FILTER);
}

// The maps hold depth along their axis, so the filter's taps lie in a plane across it. This lifts that plane
// clear of the surface. A cube's face is not known yet, so it gets the most that any axis would need.
vec3 biased(int map, vec3 position, vec3 faceNormal, vec3 l) {
  vec3 axis = mapAxisAndTexel[map].xyz;
  float texel = mapAxisAndTexel[map].w;
  float slope = length(cross(faceNormal, axis));
#ifndef SUN_LIGHT
  texel *= dot(position - lightPosition, axis);
  if (SHADOW_MAPS == 6) slope = 1;
#endif
  float reach = sqrt(2.0) * texel * (SHADOW_FILTER + 1) / 2;
  return position + normalBias * reach * slope * faceNormal + depthBias * texel * l;
}

float lookUp(int map, vec3 position) {
  vec4 point = worldToMap[map] * vec4(position, 1);
  return point.w > 0 ? filtered(point.xyz / point.w, map) : 1;
}

#ifdef SUN_LIGHT
float lookUpSplits(vec3 position, vec3 faceNormal, vec3 l, float viewDepth) {
  int split = 0;
  for (int i = 0; i < SHADOW_MAPS; ++i) split += int(viewDepth > splitDepths[i].y);
  if (split == SHADOW_MAPS) return 1;
  float lit = lookUp(split, biased(split, position, faceNormal, l));
  vec2 blend = splitDepths[split].xy;
  if (viewDepth <= blend.x) return lit;
  float next = split + 1 < SHADOW_MAPS ? lookUp(split + 1, biased(split + 1, position, faceNormal, l)) : 1;
  return mix(lit, next, (viewDepth - blend.x) / (blend.y - blend.x));
}
#endif

int cubeFace(vec3 direction) {
  vec3 size = abs(direction);
  int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  return 2 * axis + int(direction[axis] < 0);
}

float visibility(vec3 position, vec3 faceNormal, vec3 l, float viewDepth) {
  if (dot(faceNormal, l) < 0) faceNormal = -faceNormal;
#ifdef SUN_LIGHT
  return lookUpSplits(position, faceNormal, l, viewDepth);
#else
  if (distance(position, lightPosition) > shadowFar) return 1;
#if SHADOW_MAPS == 1
  return lookUp(0, biased(0, position, faceNormal, l));
#else
  vec3 lifted = biased(cubeFace(-l), position, faceNormal, l);
  return lookUp(cubeFace(lifted - lightPosition), lifted);
#endif
#endif
}

#endif
