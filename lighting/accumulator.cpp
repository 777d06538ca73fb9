#include "lighting/accumulator.h"

namespace goldlight {

std::unique_ptr<Accumulator> makeAccumulator(const Scene& scene) {
  return scene.accumulator == AccumulatorKind::kSkyx ? makeSkyxAccumulator(scene)
                                                     : makeAdditiveAccumulator(scene);
}

}  // namespace goldlight
