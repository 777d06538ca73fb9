layout(binding = 14) uniform sampler2D radianceBuffer;

out vec4 outPicture;

// Stephen Hill's fit. The matrices are written by rows, so they multiply from the right.
vec3 acesHill(vec3 c) {
  c *= mat3(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
  c = (c * (c + 0.0245786) - 0.000090537) / (c * (0.983729 * c + 0.4329510) + 0.238081);
  return c * mat3(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
}

// Khronos PBR Neutral.
vec3 neutral(vec3 c) {
  const float kKnee = 0.76;
  float least = min(c.r, min(c.g, c.b));
  c -= least < 0.08 ? least - 6.25 * least * least : 0.04;
  float peak = max(c.r, max(c.g, c.b));
  if (peak < kKnee) return c;
  float compressed = 1 - (1 - kKnee) * (1 - kKnee) / (peak + 1 - 2 * kKnee);
  return mix(vec3(compressed), c * compressed / peak, 1 / (0.15 * (peak - compressed) + 1));
}

vec3 toneMap(vec3 c) {
#if defined(TONE_MAP_REINHARD)
  return c / (1 + c);
#elif defined(TONE_MAP_ACES)
  return c * (2.51 * c + 0.03) / (c * (2.43 * c + 0.59) + 0.14);
#elif defined(TONE_MAP_ACES_HILL)
  return acesHill(c);
#elif defined(TONE_MAP_NEUTRAL)
  return neutral(c);
#elif defined(TONE_MAP_SKYX)
  c *= 0.1 / (ADAPTED_LUMINANCE + 0.0001);
  return c / (ADAPTED_LUMINANCE + c);
#else
  return c;
#endif
}

vec3 encode(vec3 c) {
#if defined(ENCODING_SRGB)
  return mix(1.055 * pow(c, vec3(1 / 2.4)) - 0.055, 12.92 * c, lessThanEqual(c, vec3(0.0031308)));
#elif defined(ENCODING_GAMMA22)
  return pow(c, vec3(1 / 2.2));
#else
  return c;
#endif
}

void main() {
  vec3 radiance = texelFetch(radianceBuffer, ivec2(gl_FragCoord.xy), 0).rgb;
  outPicture = vec4(encode(clamp(toneMap(radiance * EXPOSURE), 0.0, 1.0)), 1);
}
