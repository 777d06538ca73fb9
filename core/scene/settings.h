// The choices on which correct renderers differ. docs/formulas.md defines each.
#pragma once

namespace goldlight {

enum class DiffuseTerm { kFresnelWeighted, kLambert, kBurley };
enum class VisibilityTerm { kCorrelated, kSeparable, kSchlick };
enum class FalloffCurve { kGltf, kSquaredWindow, kQuadratic, kPolynomial };
enum class SpotCurve { kSquared, kLinear, kSmoothstep, kHard };
enum class SpecularGate { kStep, kNone, kNDotL };
enum class FresnelTerm { kSchlick, kSphericalGaussian };
enum class AmbientTerm { kFlat, kAlbedo };
enum class MissingTangents { kGenerated, kDerived };
enum class Bitangent { kPerPixel, kPerVertex };
enum class MirroredTangents { kFlip, kKeep };

struct Falloff {
  FalloffCurve curve = FalloffCurve::kGltf;
  double constant = 1;  // these three are kPolynomial's, and not all 0
  double linear = 0;
  double quadratic = 0;
};

// `profile: threejs` has squared_window, smoothstep, and the values in the comments.
struct Conventions {
  DiffuseTerm diffuse = DiffuseTerm::kFresnelWeighted;
  VisibilityTerm visibility = VisibilityTerm::kCorrelated;
  Falloff falloff;
  SpotCurve spot = SpotCurve::kSquared;
  SpecularGate specularGate = SpecularGate::kStep;
  double minRoughness = 0.045;
  double minDistance = 0.01;                                      // 0.1
  FresnelTerm fresnel = FresnelTerm::kSchlick;                    // spherical_gaussian
  bool multipleScattering = false;                                // true
  bool geometricRoughness = false;                                // true
  AmbientTerm ambient = AmbientTerm::kFlat;                       // albedo
  MissingTangents missingTangents = MissingTangents::kGenerated;  // derived
  Bitangent bitangent = Bitangent::kPerPixel;                     // per_vertex
  MirroredTangents mirroredTangents = MirroredTangents::kFlip;    // keep

  // The skyx accumulator's.
  double powerDistance = 100;
  bool sunDimming = false;
};

// Each buffer takes some of these: docs/scene.md says which.
enum class Format { kF32, kF16, kSrgb8, kUnorm8, kUnorm10, kOct8, kOct16, kR11G11B10 };
enum class DepthFormat { kF32, kD16, kD24, kD32f, kD32fReversed };

struct Formats {
  Format baseColor = Format::kF32;
  Format normal = Format::kF32;
  Format material = Format::kF32;
  DepthFormat depth = DepthFormat::kF32;
  Format accumulation = Format::kF32;
};

enum class ToneMap { kNone, kReinhard, kAces, kAcesHill, kNeutral, kSkyx };
enum class Encoding { kSrgb, kGamma22, kLinear };

struct Resolve {
  double exposure = 1;
  ToneMap toneMap = ToneMap::kNone;
  Encoding encoding = Encoding::kSrgb;
  double adaptedLuminance = 0.1;  // the skyx tone map's
};

enum class AccumulatorKind { kAdditive, kSkyx };

}  // namespace goldlight
