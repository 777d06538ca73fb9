// The G-buffer's layout:
//   base colour   rgb; a: the shading model, 0 where no light is wanted
//   normal        the shading normal in the world, as 0..1
//   material      roughness, metallic; the triangle's own normal, folded, for the shadow bias
//   specular      rgb and shininess, for the two Phong models

const int kUnlit = 0, kPbr = 1, kLambert = 2, kPhong = 3, kBlinnPhong = 4;

vec2 signs(vec2 v) { return mix(vec2(-1), vec2(1), greaterThanEqual(v, vec2(0))); }

vec2 foldNormal(vec3 n) {
  n /= abs(n.x) + abs(n.y) + abs(n.z);
  return (n.z < 0 ? (1 - abs(n.yx)) * signs(n.xy) : n.xy) * 0.5 + 0.5;
}

vec3 unfoldNormal(vec2 folded) {
  vec2 p = folded * 2 - 1;
  float z = 1 - abs(p.x) - abs(p.y);
  return normalize(vec3(p - max(-z, 0.0) * signs(p), z));
}
