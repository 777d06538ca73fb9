#include "golden/validate/faults/fault_table.h"

namespace goldlight {

std::span<const Fault> knownFaults() {
  using namespace faults;
  static constexpr std::array<Fault, 33> kFaults{{
      {"non-finite", nonFinite, 0.02,
       "a zero vector is normalised, or pow or sqrt gets a negative number; look at the worst pixel's "
       "inputs"},
      {"y-flip", yFlip, 0,
       "the picture is upside down: read-back starts at the bottom row in OpenGL, and at the top elsewhere"},
      {"channel-order", channelOrder, 0,
       "the channels are in another order, as when a BGRA target is read as RGBA"},
      {"double-gamma", doubleGamma, 0,
       "colours are encoded twice, as when a shader applies gamma and then writes to an sRGB target"},
      {"missing-gamma", missingGamma, 0,
       "linear colours are shown as they are: encode them, or write to an sRGB target"},
      {"accumulation-clamped", accumulationClamped, 0,
       "radiance is cut off at 1: accumulate in a float target, and saturate nothing before the tone map"},
      {"half-pixel-offset", halfPixelOffset, 0.01,
       "samples are half a pixel off: a pixel's centre is at +0.5, and only Direct3D 9 needs a shift"},
      {"object-missing", objectMissing, 0.01,
       "an object is not drawn: check its culling, its bounds and, if it is mirrored, its winding"},
      {"normal-matrix", normalMatrix, 0,
       "normals are transformed by the model matrix, where a stretched object needs its inverse transpose"},
      {"backface-normal", backfaceNormal, 0.02,
       "the back of a double-sided surface keeps the front's normal: negate it where the face is not "
       "front-facing"},
      {"normal-map-y", normalMapY, 0, "the green channel is flipped, as in DirectX-style maps"},
      {"tangent-sign", tangentSign, 0,
       "the bitangent ignores the tangent's w, so bumps turn over where UVs or the object are mirrored"},
      {"uv-flip", uvFlip, 0,
       "v runs the wrong way: (0, 0) is a texture's top left, so flip neither the image nor the coordinate"},
      {"base-color-not-decoded", baseColorNotDecoded, 0,
       "a colour texture is read as linear: give it an sRGB format"},
      {"normal-map-as-srgb", normalMapAsSrgb, 0, "a normal map is decoded as sRGB: give it a linear format"},
      {"roughness-metallic-swapped", roughnessMetallicSwapped, 0,
       "roughness and metallic have changed places: glTF has roughness in G and metallic in B"},
      {"no-mipmaps", noMipmaps, 0.02,
       "textures are minified from their first level: generate mips, and set a mipmap filter"},
      {"normal-not-normalized", normalNotNormalized, 0.02,
       "interpolated normals are shorter than 1: normalise them again for each pixel"},
      {"missing-pi", missingPi, 0, "the diffuse term is not divided by pi"},
      {"roughness-not-squared", roughnessNotSquared, 0,
       "roughness is used as GGX's alpha, which should be its square"},
      {"view-vector", viewVector, 0, "every pixel has the same view vector: use normalize(eye - position)"},
      {"volume-clipped", volumeClipped, -0.01,
       "lights are lost when the camera is inside their volumes: draw the volumes' back faces"},
      {"light-missing", lightMissing, 0,
       "a light adds nothing: check the light count, its culling and its upload"},
      {"falloff", falloff, 0, "light falls off as 1/d, where it should as 1/d squared"},
      {"spot-angle", spotAngle, 0,
       "the cone is half as wide as it should be: the scene's angles are half angles already"},
      {"shadow-missing", shadowMissing, 0,
       "a light casts no shadow: check that its map is drawn, bound and compared"},
      {"light-gain", lightGain, 0.03, "check the light's unit, and that it is added once"},
      {"cutout-casts-solid", cutoutCastsSolid, 0.01,
       "cut-outs cast whole shadows: test alpha in the shadow pass too"},
      {"cascade-gap", cascadeGap, 0.02,
       "a band at a split's border has no shadow: choose the split by the depths that it was fitted to"},
      {"shadow-detached", shadowDetached, 0.03,
       "shadows start away from their casters: the bias is too large"},
      {"caster-clipped", casterClipped, 0.04,
       "casters are clipped or culled from the shadow map: pull its near plane back, and cull by the light's "
       "view"},
      {"cube-face-flipped", cubeFaceFlipped, 0.05,
       "a cube face is mirrored or turned: check the up vector and the handedness of each face"},
      {"shadow-acne", shadowAcne, 0.12,
       "lit surfaces shadow themselves: the bias is too small, or has the wrong sign"},
  }};
  return kFaults;
}

}  // namespace goldlight
