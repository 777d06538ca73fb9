// The shading models, each times N.L. Only those that the scene uses are compiled.

struct Surface {
  int model;
  vec3 baseColor;
  vec3 n;
  float roughness;
  float metallic;
  vec4 specular;  // a: shininess
};

const float kPi = 3.14159265;

float fifthPower(float x) { return x * x * x * x * x; }

// How much of 1 - f0 the Fresnel term adds.
float grazing(float vDotH) {
#ifdef FRESNEL_SPHERICAL_GAUSSIAN
  return exp2((-5.55473 * vDotH - 6.98316) * vDotH);
#else
  return fifthPower(1 - vDotH);
#endif
}

float ggx(vec3 n, vec3 h, float alpha) {
  // The cross product keeps the precision that 1 - (N.H)^2 loses in a sharp highlight.
  vec3 across = cross(n, h);
  float along = dot(n, h) * alpha;
  float k = alpha / (dot(across, across) + along * along);
  return along > 0 ? k * k / kPi : 0;
}

float smith(float nDotL, float nDotV, float roughness, float alpha) {
  vec2 cosines = vec2(nDotL, nDotV);
  vec2 roots = sqrt(cosines * cosines * (1 - alpha * alpha) + alpha * alpha);
#if defined(VISIBILITY_CORRELATED)
  return 0.5 / dot(cosines, roots.yx);
#elif defined(VISIBILITY_SEPARABLE)
  return 1 / ((nDotL + roots.x) * (nDotV + roots.y));
#else
  vec2 terms = mix(cosines, vec2(1), (roughness + 1) * (roughness + 1) / 8);
  return 0.25 / (terms.x * terms.y);
#endif
}

float diffuseWeight(float nDotL, float nDotV, float vDotH, float roughness, float fresnel) {
#if defined(DIFFUSE_FRESNEL_WEIGHTED)
  return 1 - fresnel;
#elif defined(DIFFUSE_BURLEY)
  float rim = 2 * roughness * vDotH * vDotH - 0.5;
  return (1 + rim * fifthPower(1 - nDotL)) * (1 + rim * fifthPower(1 - nDotV));
#else
  return 1;
#endif
}

vec3 metallicRoughness(Surface s, vec3 l, vec3 v, vec3 h) {
  float nDotL = dot(s.n, l);
  if (nDotL <= 0) return vec3(0);
  float nDotV = max(abs(dot(s.n, v)), 1e-4);
  float vDotH = saturate(dot(v, h));
  float roughness = max(s.roughness, MIN_ROUGHNESS);
  float alpha = roughness * roughness;

  float edge = grazing(vDotH);
  float weight = diffuseWeight(nDotL, nDotV, vDotH, roughness, mix(0.04, 1.0, edge));
  vec3 diffuse = (1 - s.metallic) * weight * s.baseColor / kPi;
  vec3 f0 = mix(vec3(0.04), s.baseColor, s.metallic);
  vec3 specular = mix(f0, vec3(1), edge) * ggx(s.n, h, alpha) * smith(nDotL, nDotV, roughness, alpha);
  return (diffuse + specular) * nDotL;
}

vec3 highlight(Surface s, float cosine, float nDotL) {
  vec3 lobe = cosine > 0 ? s.specular.rgb * pow(cosine, s.specular.a) : vec3(0);
#if defined(SPECULAR_GATE_STEP)
  return nDotL > 0 ? lobe : vec3(0);
#elif defined(SPECULAR_GATE_N_DOT_L)
  return lobe * max(nDotL, 0.0);
#else
  return lobe;
#endif
}

vec3 reflectance(Surface s, vec3 l, vec3 v) {
  vec3 h = (l + v) / max(length(l + v), 1e-6);
  float nDotL = dot(s.n, l);
  vec3 lambert = s.baseColor * max(nDotL, 0.0);
#ifdef USES_PBR
  if (s.model == kPbr) return metallicRoughness(s, l, v, h);
#endif
#ifdef USES_PHONG
  if (s.model == kPhong) return lambert + highlight(s, dot(reflect(-l, s.n), v), nDotL);
#endif
#ifdef USES_BLINN_PHONG
  if (s.model == kBlinnPhong) return lambert + highlight(s, dot(s.n, h), nDotL);
#endif
  return lambert;
}
