// The light that arrives at a point, before any shadow.

uniform vec3 lightColor;  // times the intensity
uniform vec3 lightPosition;
uniform vec3 lightDirection;
uniform float inverseRange;  // 0: unlimited
uniform float cosInner;
uniform float cosOuter;
uniform mat4 worldToVolume;

float saturate(float x) { return clamp(x, 0.0, 1.0); }

vec3 towardLight(vec3 position) {
#ifdef SUN_LIGHT
  return -lightDirection;
#else
  return normalize(lightPosition - position);
#endif
}

float falloff(float d) {
  float x = d * inverseRange;
#if defined(FALLOFF_POLYNOMIAL)
  return x > 1 ? 0 : 1 / dot(FALLOFF_POLYNOMIAL, vec3(1, d, d * d));
#elif defined(FALLOFF_QUADRATIC)
  return saturate(1 - x) * saturate(1 - x);
#else
  float window = saturate(1 - x * x * x * x);
#ifdef FALLOFF_SQUARED_WINDOW
  window *= window;
#endif
  return window / max(d * d, MIN_DISTANCE * MIN_DISTANCE);
#endif
}

float cone(float cosAngle) {
  float t = saturate((cosAngle - cosOuter) / max(cosInner - cosOuter, 1e-3));
#if defined(SPOT_SQUARED)
  return t * t;
#elif defined(SPOT_LINEAR)
  return t;
#elif defined(SPOT_SMOOTHSTEP)
  return t * t * (3 - 2 * t);
#else
  return float(t > 0);
#endif
}

bool insideVolume(vec3 position) {
  vec3 p = (worldToVolume * vec4(position, 1)).xyz;
#if defined(VOLUME_SPHERE)
  return length(p) <= 1;
#elif defined(VOLUME_HEMISPHERE)
  return length(p) <= 1 && p.z <= 0;
#elif defined(VOLUME_BOX)
  return all(lessThanEqual(abs(p), vec3(1)));
#elif defined(VOLUME_CONE)
  return length(p.xy) <= -p.z && p.z >= -1;
#else
  return true;
#endif
}

vec3 incomingLight(vec3 position, vec3 l) {
  float strength = float(insideVolume(position));
#ifndef SUN_LIGHT
  strength *= falloff(distance(lightPosition, position));
#endif
#ifdef SPOT_LIGHT
  strength *= cone(dot(-l, lightDirection));
#endif
  return lightColor * strength;
}
