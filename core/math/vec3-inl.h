// Vectors and colours over Floats or double; glm's types refuse SIMD elements.
#if defined(GOLDLIGHT_VEC3_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_VEC3_INL_H
#undef GOLDLIGHT_VEC3_INL_H
#else
#define GOLDLIGHT_VEC3_INL_H
#endif

#include "core/math/functions-inl.h"
#include "core/math/geometry.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

template <class Real>
struct Vec3 {
  Real x, y, z;

  HWY_INLINE Vec3() = default;
  HWY_INLINE Vec3(Real first, Real second, Real third) : x(first), y(second), z(third) {}
  HWY_INLINE explicit Vec3(Real each) : x(each), y(each), z(each) {}
  template <class T>
  HWY_INLINE explicit Vec3(const glm::vec<3, T>& v) : x(v.x), y(v.y), z(v.z) {}
};

using Vec3s = Vec3<Floats>;

template <class Real>
HWY_INLINE Vec3<Real> operator+(Vec3<Real> a, Vec3<Real> b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
template <class Real>
HWY_INLINE Vec3<Real> operator-(Vec3<Real> a, Vec3<Real> b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
template <class Real>
HWY_INLINE Vec3<Real> operator-(Vec3<Real> a) {
  return {-a.x, -a.y, -a.z};
}
template <class Real>
HWY_INLINE Vec3<Real> operator*(Vec3<Real> a, Vec3<Real> b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
template <class Real>
HWY_INLINE Vec3<Real> operator*(Vec3<Real> a, Like<Real> s) {
  return {a.x * s, a.y * s, a.z * s};
}
template <class Real>
HWY_INLINE Vec3<Real> operator/(Vec3<Real> a, Vec3<Real> b) {
  return {a.x / b.x, a.y / b.y, a.z / b.z};
}
template <class Real>
HWY_INLINE Real dot(Vec3<Real> a, Vec3<Real> b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
template <class Real>
HWY_INLINE Vec3<Real> cross(Vec3<Real> a, Vec3<Real> b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
template <class Real>
HWY_INLINE Real lengthSquared(Vec3<Real> a) {
  return dot(a, a);
}
template <class Real>
HWY_INLINE Real length(Vec3<Real> a) {
  return sqrt(dot(a, a));
}
// The zero vector stays zero.
template <class Real>
HWY_INLINE Vec3<Real> normalize(Vec3<Real> a) {
  return a * (1 / sqrt(max(dot(a, a), 1e-36)));
}
template <class Real>
HWY_INLINE Vec3<Real> mix(Vec3<Real> a, Vec3<Real> b, Like<Real> t) {
  return a + (b - a) * t;
}
template <class Real>
HWY_INLINE Vec3<Real> min(Vec3<Real> a, Vec3<Real> b) {
  return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}
template <class Real>
HWY_INLINE Vec3<Real> max(Vec3<Real> a, Vec3<Real> b) {
  return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}
template <class Real>
HWY_INLINE Vec3<Real> abs(Vec3<Real> a) {
  return {abs(a.x), abs(a.y), abs(a.z)};
}
template <class Real>
HWY_INLINE Vec3<Real> saturate(Vec3<Real> a) {
  return {saturate(a.x), saturate(a.y), saturate(a.z)};
}
template <class Real>
HWY_INLINE Real largest(Vec3<Real> a) {
  return max(a.x, max(a.y, a.z));
}
template <class Condition, class Real>
HWY_INLINE Vec3<Real> select(Condition m, Vec3<Real> yes, Vec3<Real> no) {
  return {select(m, yes.x, no.x), select(m, yes.y, no.y), select(m, yes.z, no.z)};
}

// m v, and m v plus m's fourth column, for a glm matrix of three rows.
template <class Matrix, class Real>
HWY_INLINE Vec3<Real> transformVector(const Matrix& m, Vec3<Real> v) {
  return Vec3<Real>(m[0]) * v.x + Vec3<Real>(m[1]) * v.y + Vec3<Real>(m[2]) * v.z;
}
template <class Matrix, class Real>
HWY_INLINE Vec3<Real> transformPoint(const Matrix& m, Vec3<Real> v) {
  return transformVector(m, v) + Vec3<Real>(m[3]);
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
