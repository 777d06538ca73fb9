#include <gtest/gtest.h>

#include <cmath>

#include "core/math/vec3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {
namespace {

TEST(Functions, SrgbMidGreyIsTheStandardsValue) { EXPECT_NEAR(decodeSrgb(0.5), 0.21404114, 1e-8); }
TEST(Functions, Pow) { EXPECT_NEAR(lanesOf(pow(Floats(0.3), 2.5))[0], std::pow(0.3, 2.5), 1e-8); }

}  // namespace
}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
