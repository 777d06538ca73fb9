#include "model.h"

#include <stb_image.h>
#include <tiny_gltf.h>

#include <future>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <memory>
#include <stdexcept>

namespace example {
namespace {

struct Pixels {
  int width = 0;
  int height = 0;
  std::unique_ptr<stbi_uc, void (*)(void*)> rgba{nullptr, stbi_image_free};
};

Pixels decode(const tinygltf::Model& gltf, const tinygltf::Image& image) {
  const tinygltf::BufferView& view = gltf.bufferViews.at(image.bufferView);
  Pixels pixels;
  pixels.rgba.reset(stbi_load_from_memory(&gltf.buffers.at(0).data.at(view.byteOffset),
                                          static_cast<int>(view.byteLength), &pixels.width, &pixels.height,
                                          nullptr, 4));
  if (!pixels.rgba) throw std::runtime_error("cannot decode the image " + image.name);
  return pixels;
}

GLuint uploadTexture(const Pixels& pixels, bool srgb) {
  const auto levels =
      static_cast<GLsizei>(std::bit_width(static_cast<unsigned>(std::max(pixels.width, pixels.height))));
  GLuint texture = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &texture);
  glTextureStorage2D(texture, levels, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, pixels.width, pixels.height);
  // glTF's v and OpenGL's t both start at the first row, so nothing is flipped.
  glTextureSubImage2D(texture, 0, 0, 0, pixels.width, pixels.height, GL_RGBA, GL_UNSIGNED_BYTE,
                      pixels.rgba.get());
  glGenerateTextureMipmap(texture);
  return texture;
}

// glTF's constants are OpenGL's.
GLuint createSampler(const tinygltf::Sampler& settings) {
  GLuint sampler = 0;
  glCreateSamplers(1, &sampler);
  glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, settings.minFilter);
  glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, settings.magFilter);
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, settings.wrapS);
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, settings.wrapT);
  return sampler;
}

std::vector<std::vector<BoundTexture>> uploadTextures(const tinygltf::Model& gltf, const Scene& scene) {
  std::vector<std::shared_future<Pixels>> decoded;
  decoded.reserve(gltf.images.size());
  for (const tinygltf::Image& image : gltf.images)
    decoded.emplace_back(std::async(std::launch::async, decode, std::cref(gltf), std::cref(image)));
  std::vector<GLuint> samplers(gltf.samplers.size());
  std::transform(gltf.samplers.begin(), gltf.samplers.end(), samplers.begin(), createSampler);

  std::map<std::pair<int, bool>, GLuint> uploaded;
  std::vector<std::vector<BoundTexture>> byMaterial;
  for (const Material& material : scene.materials) {
    std::vector<BoundTexture>& bound = byMaterial.emplace_back();
    for (const TextureMap& map : material.maps) {
      const tinygltf::Texture& texture = gltf.textures.at(map.texture);
      GLuint& id = uploaded[{texture.source, map.srgb}];
      if (id == 0) id = uploadTexture(decoded.at(texture.source).get(), map.srgb);
      bound.push_back({static_cast<GLuint>(map.unit), id, samplers.at(texture.sampler)});
    }
  }
  return byMaterial;
}

size_t offsetOf(const tinygltf::Model& gltf, const tinygltf::Accessor& accessor) {
  return gltf.bufferViews.at(accessor.bufferView).byteOffset + accessor.byteOffset;
}

// The draw of a primitive in its own space.
Draw uploadPrimitive(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive, GLuint buffer) {
  const tinygltf::Accessor& indices = gltf.accessors.at(primitive.indices);
  Draw draw{.indexCount = static_cast<GLsizei>(indices.count),
            .indexOffset = offsetOf(gltf, indices),
            .material = primitive.material};
  glCreateVertexArrays(1, &draw.vertices);
  glVertexArrayElementBuffer(draw.vertices, buffer);
  GLuint location = 0;
  for (const char* name : {"POSITION", "NORMAL", "TANGENT", "TEXCOORD_0", "TEXCOORD_1", "COLOR_0"}) {
    if (const auto found = primitive.attributes.find(name); found != primitive.attributes.end()) {
      const tinygltf::Accessor& accessor = gltf.accessors.at(found->second);
      const int floats = tinygltf::GetNumComponentsInType(accessor.type);
      glEnableVertexArrayAttrib(draw.vertices, location);
      glVertexArrayAttribFormat(draw.vertices, location, floats, GL_FLOAT, GL_FALSE, 0);
      glVertexArrayVertexBuffer(draw.vertices, location, buffer,
                                static_cast<GLintptr>(offsetOf(gltf, accessor)),
                                floats * static_cast<int>(sizeof(float)));
    }
    ++location;
  }
  const tinygltf::Accessor& positions = gltf.accessors.at(primitive.attributes.at("POSITION"));
  const glm::dvec3 low = glm::make_vec3(positions.minValues.data());
  const glm::dvec3 high = glm::make_vec3(positions.maxValues.data());
  draw.bounds = {(low + high) / 2.0, (high - low) / 2.0};
  return draw;
}

glm::mat4 transformOf(const tinygltf::Node& node) {
  const std::vector<double>& q = node.rotation;
  glm::dmat4 transform = glm::mat4_cast(glm::dquat(q.at(3), q[0], q[1], q[2]));
  for (int axis = 0; axis < 3; ++axis) {
    transform[axis] *= node.scale.at(axis);
    transform[3][axis] = node.translation.at(axis);
  }
  return transform;
}

Draw placed(Draw draw, const glm::mat4& m) {
  const glm::mat3 spread(glm::abs(m[0]), glm::abs(m[1]), glm::abs(m[2]));
  draw.bounds = {m * glm::vec4(draw.bounds.center, 1), spread * draw.bounds.halfSize};
  draw.transform = m;
  return draw;
}

}  // namespace

void Draw::submit() const {
  glBindVertexArray(vertices);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
  glDrawElements(GL_TRIANGLES, indexCount, GL_UNSIGNED_INT, reinterpret_cast<const void*>(indexOffset));
}

void Model::bindTextures(int material) const {
  for (const BoundTexture& bound : textures.at(material)) {
    glBindTextureUnit(bound.unit, bound.texture);
    glBindSampler(bound.unit, bound.sampler);
  }
}

Model loadModel(const std::filesystem::path& file, const Scene& scene) {
  tinygltf::TinyGLTF loader;
  // Images are decoded afterwards, in parallel.
  loader.SetImageLoader([](auto...) { return true; }, nullptr);
  tinygltf::Model gltf;
  std::string error;
  if (!loader.LoadBinaryFromFile(&gltf, &error, nullptr, file))
    throw std::runtime_error(file.string() + ": " + error);
  if (gltf.meshes.empty()) return {};

  const GLuint buffer = createBuffer(std::as_bytes(std::span(gltf.buffers.at(0).data)));
  std::vector<std::vector<Draw>> meshes;
  for (const tinygltf::Mesh& mesh : gltf.meshes) {
    meshes.emplace_back();
    for (const tinygltf::Primitive& primitive : mesh.primitives)
      meshes.back().push_back(uploadPrimitive(gltf, primitive, buffer));
  }

  Model model{.textures = uploadTextures(gltf, scene)};
  for (size_t i = 0; i < gltf.nodes.size(); ++i) {
    const tinygltf::Node& node = gltf.nodes[i];
    if (node.mesh < 0) continue;
    for (const Draw& draw : meshes.at(node.mesh))
      model.draws.emplace_back(placed(draw, transformOf(node))).castsShadows = scene.castsShadows.at(i);
  }
  constexpr GLuint kColorLocation = 5;
  glVertexAttrib4f(kColorLocation, 1, 1, 1, 1);
  return model;
}

std::string materialDefines(const Material& material) {
  std::string defines = define("model_is_" + material.model);
  for (const TextureMap& map : material.maps)
    defines += define(map.name + "_uv", "uv" + std::to_string(map.uvSet));
  return material.alphaCutoff ? defines + define("cutout") : defines;
}

}  // namespace example
