#include "golden/compare/compare.h"

#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <random>

#include "core/error.h"
#include "core/io/yaml/field.h"
#include "core/math/simd.h"
#include "core/parallel.h"
#include "golden/compare/error_image.h"
#include "golden/compare/flip.h"
#include "tests/support/images.h"
#include "tests/support/sandbox.h"

namespace goldlight::test {
namespace {

using testing::HasSubstr;

CaseResult compareWithin(const std::string& tolerance, const StoredImage& reference, const StoredImage& test,
                         const std::filesystem::path& folder = {}) {
  return compareImages(
      reference, test,
      {readTolerance(parseYaml("{" + tolerance + "}", "tolerance", folder)), false, ViewsWanted::kAlways});
}

StoredImage noiseImage(int width, int height, unsigned seed, float scale) {
  std::mt19937 random(seed);
  return floatImage(width, height, [&](int, int, int) {
    return scale * std::pow(static_cast<float>(random() % 1000) / 999, 3.0F);
  });
}

StoredImage asPicture(StoredImage image) {
  image.types.assign(image.types.size(), SampleType::kUint8);
  return image;
}

TEST(Compare, FiguresAreTheirDefinitions) {
  StoredImage test = flatImage(37, 40, 0.5);
  valueAt(test, 36, 39, 1) = 0.75;
  valueAt(test, 2, 3, 0) = 0.375;
  const Comparison figures = *compareWithin("", flatImage(37, 40, 0.5), test).comparison;
  constexpr double kSamples = 37 * 40 * 3, kMeanSquare = (0.25 * 0.25 + 0.125 * 0.125) / kSamples;
  EXPECT_EQ(figures.maxError, 0.25);
  EXPECT_DOUBLE_EQ(figures.meanError, 0.375 / kSamples);
  EXPECT_DOUBLE_EQ(figures.rmse, std::sqrt(kMeanSquare));
  EXPECT_DOUBLE_EQ(figures.psnr, 10 * std::log10(1 / kMeanSquare));
  EXPECT_EQ(figures.pixelsOver, 2);
  EXPECT_THAT(*figures.worst, testing::FieldsAre(36, 39, "G", 0.5, 0.75));
}

TEST(Compare, EachKeyHasItsEdge) {
  StoredImage test = flatImage(50, 20, 2);
  for (int x = 0; x < 7; ++x) valueAt(test, 3 * x, 5, 2) = 2.5;
  const std::vector<std::pair<std::string, bool>> rows{{"abs: 0.5", true},
                                                       {"abs: 0.499", false},
                                                       {"rel: 0.25", true},
                                                       {"rel: 0.24", false},
                                                       {"abs: 0.25, rel: 0.125", true},
                                                       {"max_pixels: 7", true},
                                                       {"max_pixels: 6", false},
                                                       {"max_pixels: 0.7%", true},
                                                       {"max_pixels: 0.69 %", false},
                                                       {"max_pixels: 7, hard: 0.5", true},
                                                       {"max_pixels: 7, hard: 0.4", false},
                                                       {"abs: 1, hard: 0.4", false},
                                                       {"flip_mean: 0.5", true},
                                                       {"flip_mean: 0.5, abs: 0.1", false},
                                                       {"flip_mean: 0.5, hard: 0.1", false},
                                                       {"flip_mean: 0.00001", false},
                                                       {"shift: 2", false}};
  for (const auto& [tolerance, passes] : rows)
    EXPECT_EQ(compareWithin(tolerance, flatImage(50, 20, 2), test).passed, passes) << tolerance;
}

TEST(Compare, OneStepOfEightBitsIsWithinItsOwnSize) {
  const auto ramp = [](int offset) {
    return asPicture(
        floatImage(255, 1, [=](int x, int, int) { return static_cast<float>(x + offset) / 255; }));
  };
  EXPECT_TRUE(compareWithin("abs: 0.00392156863", ramp(0), ramp(1)).passed);
  EXPECT_EQ(compareWithin("abs: 0.00392", ramp(0), ramp(1)).comparison->pixelsOver, 255);
}

TEST(Compare, WhatOtherToolsPassFails) {
  const std::string loose = "abs: 1000, max_pixels: 100%";
  EXPECT_EQ(compareWithin(loose, flatImage(8, 8, NAN), flatImage(8, 8, NAN)).comparison->nonFinite, 64);
  EXPECT_FALSE(compareWithin(loose, flatImage(8, 8, NAN), flatImage(8, 8, 0)).passed);
  EXPECT_FALSE(compareWithin(loose, flatImage(8, 8, INFINITY), flatImage(8, 8, -INFINITY)).passed);
  EXPECT_THAT(compareWithin(loose, flatImage(4, 4, 0), flatImage(8, 8, 0)).reason, HasSubstr("sizes differ"));
  const auto dark = [](float gain) {
    return floatImage(64, 64, [=](int x, int y, int) { return x < 20 ? gain * (1 + y % 7) : 0; });
  };
  EXPECT_THAT(compareWithin("flip_mean: 0.02", dark(1), dark(0.5)).reason, HasSubstr("FLIP"));
  EXPECT_FALSE(compareWithin("flip_mean: 0.02", flatImage(64, 64, 0), dark(1)).passed);
}

TEST(Compare, AShiftExcusesAMoveEvenFromTheHardLimit) {
  const auto line = [](int at) {
    return floatImage(20, 9, [=](int x, int, int) { return x == at ? 1 : 0; });
  };
  EXPECT_TRUE(compareWithin("shift: 2, hard: 0.1", line(5), line(7)).passed);
  EXPECT_FALSE(compareWithin("shift: 1", line(5), line(7)).passed);
  EXPECT_FALSE(compareWithin("shift: 2", line(5), line(-1)).passed);
  EXPECT_FALSE(compareWithin("shift: 2", line(-1), line(5)).passed);
}

TEST(Compare, GreyAndAlphaStandIn) {
  EXPECT_TRUE(compareWithin("", flatImage(2, 2, 1, {"Y"}), flatImage(2, 2, 1, {"R", "G", "B", "A"})).passed);
  EXPECT_TRUE(compareWithin("flip_mean: 0", flatImage(2, 2, 1), flatImage(2, 2, 1, {"Y", "A"})).passed);
  EXPECT_EQ(compareWithin("flip_mean: 1", flatImage(2, 2, 0), flatImage(2, 2, 0, {"Y", "A"}))
                .comparison->worst->channel,
            "A");
  EXPECT_THAT(compareWithin("", flatImage(2, 2, 1), flatImage(2, 2, 1, {"R", "G"})).reason,
              HasSubstr("lacks the channel B"));
  EXPECT_THAT(compareWithin("", flatImage(2, 2, 1), asPicture(flatImage(2, 2, 1))).details,
              testing::Contains(HasSubstr("sRGB")));
}

TEST(Compare, LargeIdsThatDifferByOneFail) {
  const auto ids = [](uint32_t id) {
    StoredImage image = flatImage(2, 2, std::bit_cast<float>(id), {"id.triangle"});
    image.image.channels[0].type = ChannelType::kUint;
    return image;
  };
  EXPECT_TRUE(compareWithin("", ids(90'000'001), ids(90'000'001)).passed);
  EXPECT_FALSE(compareWithin("", ids(90'000'001), ids(90'000'002)).passed);
}

TEST(Compare, LayersChooseChannels) {
  const std::vector<std::string> names{"R", "G", "B", "shadow.sun", "shadow.sun2"};
  StoredImage test = flatImage(4, 4, 1, names);
  valueAt(test, 1, 1, 4) = 0;
  EXPECT_TRUE(compareWithin("layers: [radiance, shadow.sun]", flatImage(4, 4, 1, names), test).passed);
  EXPECT_FALSE(compareWithin("layers: shadow", flatImage(4, 4, 1, names), test).passed);
  EXPECT_EQ(mostTelling(compareWithin("", flatImage(4, 4, 1, names), test).views).name, "shadow.sun2");
  EXPECT_THROW(compareWithin("layers: depth", test, test), Error);
}

TEST(Compare, AMaskHidesDifferencesButNoNan) {
  const Sandbox box;
  box.write("mask.exr", encodeExr(floatImage(32, 32, [](int x, int, int) { return x < 8 ? 0 : 1; }).image));
  box.write("black.exr", encodeExr(flatImage(32, 32, 0).image));
  const StoredImage reference = flatImage(32, 32, 0.5);
  StoredImage test = floatImage(32, 32, [](int x, int, int) { return x < 8 ? 9 : 0.5; });
  const CaseResult result =
      compareWithin("mask: mask.exr, abs: 0, flip_window: 0", reference, test, box.path());
  EXPECT_TRUE(result.passed) << result.reason;
  EXPECT_EQ(result.comparison->pixelsMasked, 256);
  valueAt(test, 0, 0, 0) = NAN;
  EXPECT_FALSE(compareWithin("mask: mask.exr", reference, test, box.path()).passed);
  EXPECT_THROW(compareWithin("mask: black.exr", reference, test, box.path()), Error);
  EXPECT_THROW(compareWithin("mask: mask.exr", flatImage(4, 4, 0), flatImage(4, 4, 0), box.path()), Error);
}

TEST(Compare, BadTolerancesAreRefused) {
  for (const char* keys : {"abs: -1", "abs: .nan", "max_pixels: 0.5", "max_pixels: 101%", "max_pixels: '%'",
                           "max_pixels: ''", "shift: 1.5", "ppd: 1", "flip_mean: 2", "absolute: 1"})
    EXPECT_THROW(compareWithin(keys, flatImage(1, 1, 0), flatImage(1, 1, 0)), Error) << keys;
}

// Flat images have no features, and the blur leaves them alone. Green against blue defines the scale's end.
TEST(Flip, FlatColoursHaveTheClosedForm) {
  const auto primary = [](int which) {
    return asPicture(floatImage(40, 30, [=](int, int, int c) { return c == which ? 1 : 0; }));
  };
  EXPECT_NEAR(compareWithin("flip_mean: 1", primary(1), primary(2)).comparison->flip->mean, 1, 1e-5);
  const double u = std::pow(100, 0.7) / 41.2761;
  EXPECT_NEAR(
      compareWithin("flip_mean: 1", primary(-1), asPicture(flatImage(40, 30, 1))).comparison->flip->window,
      0.95 + 0.05 * (u - 0.4) / 0.6, 1e-4);
}

TEST(Flip, TheWorstWindowIsFoundWhereverItLies) {
  const StoredImage reference = asPicture(noiseImage(211, 123, 1, 1));
  StoredImage test = reference;
  for (int i = 0; i < 36; ++i)
    valueAt(test, 189 + i % 6, 105 + i / 6, 1) = 1;  // across the corner of four tiles
  const CaseResult result = compareWithin("flip_window: 1", reference, test);
  const Buffer<float>& errors = result.views.front().error.channels.front().values;
  double worst = 0;
  for (int top = 0; top + 16 <= 123; ++top) {
    for (int left = 0; left + 16 <= 211; ++left) {
      double sum = 0;
      for (int i = 0; i < 256; ++i) sum += errors[(top + i / 16) * 211 + left + i % 16];
      worst = std::max(worst, sum / 256);
    }
  }
  EXPECT_GT(worst, 0.05);
  EXPECT_NEAR(result.comparison->flip->window, worst, 1e-6);
}

TEST(Flip, ExposuresRunFromTheBrightestToTheMedian) {
  const auto exposuresOf = [](const std::vector<float>& values) {
    const ColorPlanes grey{values.data(), values.data(), values.data()};
    return flipExposures({static_cast<int>(values.size()), 1, {grey, true}, {grey, true}});
  };
  const std::vector<float> usual = exposuresOf({0, 100, 1, 0.5, 3});
  ASSERT_EQ(usual.size(), 7);
  EXPECT_FLOAT_EQ(usual.front(), 0.02118872F);
  EXPECT_FLOAT_EQ(usual.back(), 2.118872F);
  EXPECT_FLOAT_EQ(exposuresOf({0, 0, 0, 0, 1, 2, 8}).back(), 2.118872F / 2);
  EXPECT_EQ(exposuresOf({1e-30, 1e-30, 1e30}).size(), 32);
}

TEST(Compare, EveryTargetAndThreadCountGivesTheSameFigures) {
  const StoredImage reference = noiseImage(203, 117, 2, 4), test = noiseImage(203, 117, 3, 4);
  const auto figures = [&] {
    const Comparison c = *compareWithin("flip_mean: 1, abs: 1", reference, test).comparison;
    return std::tuple(c.meanError, c.rmse, c.pixelsOver, c.worst->x, c.flip->mean, c.flip->max,
                      c.flip->window);
  };
  const auto expected = figures();
  int threads = 0;
  for (const std::string& target : simdTargets()) {
    setSimdTarget(target);
    setThreadCount(++threads);
    EXPECT_EQ(figures(), expected) << target;
  }
  setSimdTarget(simdTargets().front());
  setThreadCount(0);
}

TEST(HeatMap, ShowsEvenTheSmallestFailure) {
  StoredImage test = flatImage(4, 1, 0);
  test.image.channels[0].values = {0, 2e-6, 1e6, NAN};
  const Picture heat = heatMap(compareWithin("", flatImage(4, 1, 0), test).views.front());
  EXPECT_THAT(heat.rgb, testing::ElementsAre(0, 0, 0, 215, 50, 80, 255, 250, 170, 0, 255, 255));
}

}  // namespace
}  // namespace goldlight::test
