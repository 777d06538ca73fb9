#include <numbers>
#include <random>

#include "core/io/obj/polygon.h"
#include "tests/support/reader_test.h"

namespace goldlight::test {
namespace {

constexpr const char* kCorners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

class Obj : public ReaderTest {
 protected:
  [[nodiscard]] Scene load(const std::string& text) const { return readScene(box().write("a.obj", text)); }
  [[nodiscard]] Mesh meshIn(const std::string& text) const {
    return *load(text).objects.at(0).parts.at(0).mesh;
  }
  [[nodiscard]] Scene withMtl(const std::string& lines) const {
    box().write("a.mtl", "newmtl m\n" + lines);
    return load(std::string("mtllib a.mtl\nusemtl m\n") + kCorners + "f 1 2 3");
  }
};

TEST_F(Obj, EverySpellingGivesTheSameTriangle) {
  const std::string corners = kCorners;
  for (const std::string& text :
       {corners + "f 1 2 3", "\xEF\xBB\xBF" + corners + "f -3 -2 -1\r\n", "f 1 2 3\n" + corners,
        corners + "\tf  1\t2 \\\n 3  # a comment\n", corners + "F 1// 2// +3//\n\x1A",
        std::string("v 0 0 0 1\rv +1. -0 0e0 1\rv .0 10E-1 0 1\rf 1 2 3")}) {
    const Mesh mesh = meshIn(text);
    EXPECT_THAT(mesh.positions, ElementsAre(IsAt(0, 0, 0), IsAt(1, 0, 0), IsAt(0, 1, 0))) << text;
    EXPECT_TRUE(mesh.triangles.size() == 1 && mesh.normals.empty() && mesh.colors.empty()) << text;
  }
}

TEST_F(Obj, VRunsDownAndNormalsAndColoursAreKept) {
  const Mesh mesh = meshIn("v 0 0 0 1 0.5 0\nv 1 0 0\nv 0 1 0\nvt 0.25 0.125\nvn 0 0 2\nf 1/1/1 2/1/1 3/1");
  EXPECT_EQ(mesh.uvs[0][0], glm::vec2(0.25, 0.875));
  EXPECT_THAT(mesh.normals, ElementsAre(IsAt(0, 0, 1), IsAt(0, 0, 1), IsAt(0, 0, 0)));
  EXPECT_THAT(mesh.colors, ElementsAre(IsAt(1, 0.5, 0), IsAt(1, 1, 1), IsAt(1, 1, 1)));
}

TEST_F(Obj, FacesShareNormalsOnlyWithinASmoothingGroup) {
  const std::string fold = std::string(kCorners) + "v 0 0 1\ns 1\nf 1 2 3\n";
  EXPECT_THAT(meshIn(fold + "f 1 3 4").normals[0], IsAt(std::sqrt(0.5), 0, std::sqrt(0.5)));
  EXPECT_THAT(meshIn(fold + "s 2\nf 1 3 4").normals[0], IsAt(0, 0, 1));
  EXPECT_THAT(meshIn(fold + "s off\nf 1 3 4").normals.back(), IsAt(0, 0, 0));
}

TEST_F(Obj, ObjectsAndGroupsAreNodes) {
  const Scene scene =
      load(std::string(kCorners) +
           "f 1 2 3\no caf\xE9\nf 1 2 3\ng empty\ng left leg\nf 1 2 3\no b\ng left leg\nf 1 2 3");
  EXPECT_THAT(namesIn(scene.objects), ElementsAre("a/node0", "a/café", "a/left leg", "a/left leg_1"));
}

// Right triangles have the polygon's area between them, and none is turned over.
void expectTriangulated(const std::vector<dvec3>& corners) {
  std::vector<glm::uvec3> triangles;
  obj::triangulate(corners, triangles);
  ASSERT_EQ(triangles.size(), corners.size() - 2);
  double area = 0;
  for (const glm::uvec3& t : triangles)
    area += glm::length(glm::cross(corners[t.y] - corners[t.x], corners[t.z] - corners[t.x]));
  EXPECT_NEAR(area, glm::length(obj::areaVector(corners)), 1e-9 * area);
}

TEST(Polygons, ConcaveOnesAreCoveredExactlyOnce) {
  std::mt19937 random(1);
  for (int count = 4; count < 200; ++count) {
    std::vector<dvec3> star;
    for (int i = 0; i < count; ++i) {
      const double angle = 2 * std::numbers::pi * i / count * (count % 2 == 0 ? 1 : -1);
      const dvec2 point = dvec2(std::cos(angle), std::sin(angle)) * (1.0 + static_cast<double>(random() % 8));
      star.emplace_back(point.x, point.y, (count % 3) * point.x);
    }
    expectTriangulated(star);
  }
}

TEST(Polygons, HolesAndCornersInLineAreKept) {
  std::vector<dvec3> frame{{0, 0, 0}, {2, 0, 0}, {4, 0, 0}, {4, 4, 0}, {4, 4, 0}, {0, 4, 0},
                           {0, 0, 0}, {1, 1, 0}, {1, 3, 0}, {3, 3, 0}, {3, 1, 0}, {1, 1, 0}};
  for (size_t start = 0; start < frame.size(); ++start) {
    std::rotate(frame.begin(), frame.begin() + 1, frame.end());
    expectTriangulated(frame);
  }
}

TEST_F(Obj, MtlGivesBlinnPhongOrPbr) {
  const Material classic = withMtl("Kd 0.1 0.2 0.3 # blue\nKs 0.5\nNs 20\nKe 0 1 0\nTr 0.25").materials.at(0);
  EXPECT_EQ(classic.model, ShadingModel::kBlinnPhong);
  EXPECT_THAT(classic.baseColor, IsAt(0.1, 0.2, 0.3));
  EXPECT_TRUE(classic.specular == dvec3(0.5) && classic.shininess == 20 && classic.emissive.g == 1);
  EXPECT_TRUE(classic.alpha == 0.75 && classic.alphaMode == AlphaMode::kBlend);
  const Material pbr = withMtl("Pm 0.25\nTr 1").materials.at(0);
  EXPECT_TRUE(pbr.model == ShadingModel::kPbr && pbr.metallic == 0.25 && pbr.alphaMode == AlphaMode::kOpaque);
}

TEST_F(Obj, TexturesAreFoundByWindowsPathsInAnyCase) {
  box().write("Maps/red brick.png", pngOfOneTexel(255, 0, 0));
  for (const std::string path : {"Maps/red brick.png", ".\\maps\\RED BRICK.PNG",
                                 "C:\\Users\\me\\Maps\\red brick.png", "\"Maps\\\\red brick.png\""}) {
    const Material material = withMtl("map_Kd -s 2 4 1 -o 0.5 0.25 -clamp on " + path).materials.at(0);
    EXPECT_EQ(material.baseColor, dvec3(1));
    EXPECT_EQ(material.baseColorMap.sampler.wrapU, Wrap::kClamp);
    // OBJ's (1, 1) becomes (2.5, 4.25), with v up.
    EXPECT_EQ(material.baseColorMap.uvTransform * dvec3(1, 0, 1), dvec2(2.5, 1 - 4.25));
  }
}

TEST_F(Obj, SeparateMapsArePackedAsAMaterialWantsThem) {
  box().write("a.png", pngOfOneTexel(10, 20, 30));
  box().write("b.png", pngOfOneTexel(40, 40, 40));
  const Material material = withMtl("map_Kd a.png\nmap_d b.png\nmap_Pr b.png").materials.at(0);
  const auto texel = [](const TextureMap& map) {
    return std::get<Buffer<uint16_t>>(map.texture->decode(*map.texture).values);
  };
  EXPECT_THAT(texel(material.baseColorMap), ElementsAre(10 * 257, 20 * 257, 30 * 257, 40 * 257));
  EXPECT_THAT(texel(material.metallicRoughnessMap), ElementsAre(65535, 40 * 257, 65535, 65535));
  EXPECT_TRUE(material.alphaMode == AlphaMode::kMask && material.roughness == 1 && material.metallic == 0);
}

TEST_F(Obj, WhatIsLeftOutIsNamed) {
  const Scene scene = load(std::string("mtllib gone.mtl\nusemtl m\n") + kCorners + "f 1 2 3\nl 1 2\nl 2 3");
  EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("a.obj:1: the material library gone.mtl is missing"),
                                          HasSubstr("a.obj:7: points and lines")));
  EXPECT_EQ(scene.materials.at(0).baseColor, dvec3(0.8));
  EXPECT_THAT(withMtl("bump height.png").warnings, ElementsAre(HasSubstr("a.mtl:2: the map height.png")));
}

TEST_F(Obj, Mistakes) {
  const std::string corners = kCorners;
  for (const Refusal& refusal :
       std::vector<Refusal>{{corners + "f 1 2 4\n", "a.obj:4: vertex index 4 is out of range"},
                            {corners + "f 0 1 2", "count from 1"},
                            {corners + "f -4 1 2", "vertex index -4"},
                            {corners + "f 1 2 4294967299", "out of range"},
                            {corners + "f 1/1 2/1 3/1", "texture coordinate index 1"},
                            {corners + "f 1//1 2//1 3//1", "normal index 1"},
                            {corners + "f 1 2", "3 or more"},
                            {corners + "f 1 2 x", "expected a vertex index"},
                            {"v 0,5 0 0", "a point, not a comma"},
                            {"v nan 0 0", "finite"},
                            {"v 1e39 0 0", "limit"},
                            {"v 1 2", "needs more numbers"},
                            {"<html>Not found</html>", "has no faces"},
                            {"version https://git-lfs.github.com/spec/v1", "Git LFS"}})
    EXPECT_THAT(errorOf([&] { return load(refusal.text); }), HasSubstr(refusal.says));
  EXPECT_THAT(errorOf([&] { return withMtl("map_Kd gone.png"); }),
              testing::ContainsRegex("a.mtl:2: .*gone.png"));
  EXPECT_THAT(errorOf([&] { return withMtl("Kd 0,5 0,5 0,5"); }),
              HasSubstr("a.mtl:2: expected a finite decimal number"));
}

}  // namespace
}  // namespace goldlight::test
