// The faults that can be named (docs/faults.md). Each is a change to the reference, so the renderer itself
// knows none.
#pragma once

#include <string_view>

#include "golden/validate/faults/trials.h"

namespace goldlight {

using Guesses = std::vector<Guess>;

struct Fault {
  std::string_view id;
  Guesses (*guess)(const Trials&);
  // Taken off its score when faults are ranked: the more a guess is fitted to the capture, or the more it
  // leaves free, the more easily it explains a fault of another kind.
  double looseness;
  std::string_view hint;
};

// Of two that fit equally well, the earlier is named first.
[[nodiscard]] std::span<const Fault> knownFaults();

[[nodiscard]] inline Guess guessOf(Change change) { return {{trialOf(std::move(change))}}; }

namespace faults {

// image_faults.cpp
Guesses yFlip(const Trials& trials);
Guesses halfPixelOffset(const Trials& trials);
Guesses channelOrder(const Trials& trials);
Guesses doubleGamma(const Trials& trials);
Guesses missingGamma(const Trials& trials);
Guesses nonFinite(const Trials& trials);
Guesses accumulationClamped(const Trials& trials);

// surface_faults.cpp
Guesses objectMissing(const Trials& trials);
Guesses normalMatrix(const Trials& trials);
Guesses backfaceNormal(const Trials& trials);
Guesses normalMapY(const Trials& trials);
Guesses tangentSign(const Trials& trials);
Guesses uvFlip(const Trials& trials);
Guesses baseColorNotDecoded(const Trials& trials);
Guesses normalMapAsSrgb(const Trials& trials);
Guesses roughnessMetallicSwapped(const Trials& trials);
Guesses noMipmaps(const Trials& trials);

// lighting_faults.cpp
Guesses normalNotNormalized(const Trials& trials);
Guesses missingPi(const Trials& trials);
Guesses roughnessNotSquared(const Trials& trials);
Guesses viewVector(const Trials& trials);
Guesses volumeClipped(const Trials& trials);
Guesses lightMissing(const Trials& trials);
Guesses lightGain(const Trials& trials);
Guesses falloff(const Trials& trials);
Guesses spotAngle(const Trials& trials);

// shadow_faults.cpp
Guesses shadowMissing(const Trials& trials);
Guesses shadowAcne(const Trials& trials);
Guesses shadowDetached(const Trials& trials);
Guesses cascadeGap(const Trials& trials);
Guesses casterClipped(const Trials& trials);
Guesses cubeFaceFlipped(const Trials& trials);
Guesses cutoutCastsSolid(const Trials& trials);

}  // namespace faults

}  // namespace goldlight
