#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "core/io/limits.h"
#include "core/io/obj/geometry.h"
#include "core/io/obj/mtl.h"
#include "core/io/obj/statements.h"
#include "core/io/text.h"
#include "core/io/unique_names.h"
#include "core/parallel.h"
#include "core/scene/names.h"

namespace goldlight {
namespace obj {
namespace {

// A concave outline can take time that grows with the square of this.
constexpr size_t kMaxFaceCorners = 65'536;
// Statements that change nothing in a picture of the faces.
constexpr auto kIdleKeywords =
    names("vp", "mg", "lod", "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj", "ctech", "stech",
          "cstype", "deg", "bmat", "step", "parm", "trim", "hole", "scrv", "sp", "end", "con");

// The faces of one node that have one material.
struct Batch {
  size_t node = 0;
  std::string material;
  std::vector<uint32_t> faces;
};

// A face may name an element that a later line gives, so the largest index is checked at the end.
struct LargestIndex {
  std::string_view noun;
  int64_t index = 0;
  std::string place;
};

class Parser {
 public:
  Parser(const std::filesystem::path& file, ModelContent content) : file_(file), content_(content) {}

  Model read(AssetCache& assets) && {
    parse();
    checkIndices();
    if (geometry_.faces.empty()) throw Error(fmt::format("{}: this OBJ file has no faces", file_.string()));
    smoothNormals(geometry_);
    std::vector<Part> parts(batches_.size());
    if (content_ == ModelContent::kAll)
      for (size_t i = 0; i < parts.size(); ++i)
        parts[i].material = materialIndex(batches_[i].material, assets);
    parallelFor(parts.size(), [&](size_t i) {
      parts[i].mesh = std::make_shared<const Mesh>(meshOf(geometry_, batches_[i].faces));
    });
    for (size_t i = 0; i < parts.size(); ++i) model_.objects[batches_[i].node].parts.push_back(parts[i]);
    return std::move(model_);
  }

 private:
  void parse() {
    Statements statements(file_);
    while (statements.next()) {
      const std::string keyword = lowerCase(statements.keyword());
      if (keyword == "v") {
        readVertex(statements);
      } else if (keyword == "vt") {
        const double u = statements.number();
        geometry_.uvs.emplace_back(u, 1 - (statements.peek().empty() ? 0 : statements.number()));
      } else if (keyword == "vn") {
        geometry_.normals.emplace_back(statements.vector());
      } else if (keyword == "f") {
        readFace(statements);
      } else {
        readState(statements, keyword);
      }
    }
  }

  void readState(Statements& statements, const std::string& keyword) {
    if (keyword == "o" || keyword == "g") {
      if (keyword == "o") groupName_.clear();
      (keyword == "o" ? objectName_ : groupName_) = asUtf8(statements.rest());
      batch_.reset();
    } else if (keyword == "usemtl") {
      materialName_ = asUtf8(statements.rest());
      batch_.reset();
    } else if (keyword == "s") {
      const std::string group = lowerCase(statements.word());
      const bool flat = group.empty() || group == "off" || group == "0";
      smoothingGroup_ =
          flat ? 0 : smoothingGroups_.try_emplace(group, smoothingGroups_.size() + 1).first->second;
    } else if (keyword == "mtllib") {
      if (content_ == ModelContent::kAll) readLibraries(statements);
    } else if (keyword == "l" || keyword == "p") {
      warnOnce(statements, "points and lines are left out");
    } else if (keyword == "curv" || keyword == "curv2" || keyword == "surf") {
      warnOnce(statements, "curves and free-form surfaces are left out");
    } else if (keyword == "version" && statements.peek().starts_with("https://git-lfs")) {
      throw statements.error("this is a Git LFS pointer, not the model\n  hint: run git lfs pull");
    } else if (std::ranges::find(kIdleKeywords, keyword) == kIdleKeywords.end()) {
      warnOnce(statements, "this line and any others with an unknown keyword are left out");
    }
  }

  void warnOnce(const Statements& statements, const std::string& message) {
    if (said_.insert(message).second) model_.warnings.push_back(statements.place() + ": " + message);
  }

  // x y z, and then nothing, a weight, a colour, or a colour with alpha.
  void readVertex(Statements& statements) {
    geometry_.positions.emplace_back(statements.vector());
    glm::vec4 extra{0};
    int count = 0;
    while (count < 4 && !statements.peek().empty()) extra[count++] = static_cast<float>(statements.number());
    if (count == 2 || !statements.peek().empty())
      throw statements.error("expected v x y z, or v x y z r g b");
    if (count < 3) return;
    geometry_.colors.resize(geometry_.positions.size(), glm::vec3(1));
    geometry_.colors.back() = glm::max(glm::vec3(extra), 0.0F);
  }

  static uint32_t readIndex(const Statements& statements, std::string_view text, size_t count,
                            LargestIndex& largest) {
    if (text.starts_with('+')) text.remove_prefix(1);
    int64_t index = 0;
    const auto [stop, failure] = std::from_chars(text.data(), text.data() + text.size(), index);
    if (failure != std::errc() || stop != text.data() + text.size())
      throw statements.error(fmt::format("expected a {} index, got \"{}\"", largest.noun, asUtf8(text)));
    if (index == 0 || index < -static_cast<int64_t>(count))
      throw statements.error(fmt::format("{} index {} is out of range: they count from 1, and {} precede it",
                                         largest.noun, index, count));
    if (index > static_cast<int64_t>(count) && index > largest.index)
      largest = {largest.noun, index, statements.place()};
    return static_cast<uint32_t>(index < 0 ? index + count : index - 1);
  }

  // v, v/vt, v//vn or v/vt/vn
  Corner readCorner(const Statements& statements, std::string_view text) {
    const auto takeField = [&] {
      const std::string_view field = text.substr(0, text.find('/'));
      text.remove_prefix(std::min(field.size() + 1, text.size()));
      return field;
    };
    Corner corner{readIndex(statements, takeField(), geometry_.positions.size(), largest_[0])};
    if (const std::string_view uv = takeField(); !uv.empty())
      corner.uv = readIndex(statements, uv, geometry_.uvs.size(), largest_[1]);
    if (!text.empty()) corner.normal = readIndex(statements, text, geometry_.normals.size(), largest_[2]);
    return corner;
  }

  void readFace(Statements& statements) {
    const size_t first = geometry_.corners.size();
    for (std::string_view word = statements.word(); !word.empty(); word = statements.word())
      geometry_.corners.push_back(readCorner(statements, word));
    const size_t count = geometry_.corners.size() - first;
    if (count < 3)
      throw statements.error(fmt::format("a face needs 3 or more vertices, and this has {}", count));
    if (count > kMaxFaceCorners)
      throw statements.error(pastLimit(static_cast<double>(count), "corners in a face", kMaxFaceCorners));
    model_.triangles += count - 2;
    if (model_.triangles > kMaxTriangles)
      throw statements.error(pastLimit(static_cast<double>(model_.triangles), "triangles", kMaxTriangles));
    if (!batch_) batch_ = findBatch();
    batches_[*batch_].faces.push_back(geometry_.faces.size());
    geometry_.faces.push_back({static_cast<uint32_t>(first), static_cast<uint32_t>(count), smoothingGroup_});
  }

  size_t findBatch() {
    const auto [node, isNewNode] = nodes_.try_emplace({objectName_, groupName_}, model_.objects.size());
    if (isNewNode) {
      const std::string& name = groupName_.empty() ? objectName_ : groupName_;
      model_.objects.push_back({nodeNames_.claim(name.empty() ? fmt::format("node{}", node->second) : name)});
    }
    const auto [batch, isNew] = batchIndices_.try_emplace({node->second, materialName_}, batches_.size());
    if (isNew) batches_.push_back({node->second, materialName_});
    return batch->second;
  }

  void checkIndices() const {
    const std::array counts{geometry_.positions.size(), geometry_.uvs.size(), geometry_.normals.size()};
    for (size_t i = 0; i < counts.size(); ++i)
      if (std::cmp_greater(largest_[i].index, counts[i]))
        throw Error(fmt::format("{}: {} index {} is out of range: the file has {}", largest_[i].place,
                                largest_[i].noun, largest_[i].index, counts[i]));
  }

  // One name with spaces in it, or several names.
  void readLibraries(Statements& statements) {
    const std::string_view all = statements.rest();
    if (all.empty() || readLibrary(all)) return;
    for (size_t start = 0; start < all.size();) {
      const size_t suffix = lowerCase(all).find(".mtl ", start);
      const size_t end = suffix == std::string::npos ? all.size() : suffix + 4;
      const std::string_view name = all.substr(start, end - start);
      if (!readLibrary(name)) {
        warnOnce(statements,
                 fmt::format("the material library {} is missing, so its faces get the default material",
                             asUtf8(name)));
        libraryIsMissing_ = true;
      }
      start = all.find_first_not_of(' ', end);
    }
  }

  bool readLibrary(std::string_view name) {
    const std::filesystem::path file = findFile(file_.parent_path(), name);
    std::error_code unreadable;
    if (!std::filesystem::is_regular_file(file, unreadable)) return false;
    if (libraryFiles_.insert(file).second) readMtl(file, library_);
    return true;
  }

  uint32_t materialIndex(const std::string& name, AssetCache& assets) {
    const auto source = library_.find(name);
    const bool defined = source != library_.end();
    if (!defined && !name.empty() && !libraryIsMissing_ && said_.insert("material " + name).second)
      model_.warnings.push_back(fmt::format(
          "{}: no library defines the material \"{}\", so it is the default one", file_.string(), name));
    const auto [entry, isNew] =
        materialIndices_.try_emplace(defined ? &source->second : nullptr, model_.materials.size());
    if (isNew)
      model_.materials.push_back(defined ? withMaps(source->second, assets, model_.warnings)
                                         : defaultMaterial());
    return entry->second;
  }

  std::filesystem::path file_;
  ModelContent content_;
  Model model_;
  Geometry geometry_;
  std::array<LargestIndex, 3> largest_{{{"vertex"}, {"texture coordinate"}, {"normal"}}};
  std::set<std::string> said_;

  // What the next face belongs to.
  std::string objectName_;
  std::string groupName_;
  std::string materialName_;
  uint32_t smoothingGroup_ = 0;
  std::optional<size_t> batch_;

  std::map<std::string, uint32_t> smoothingGroups_;
  std::map<std::pair<std::string, std::string>, size_t> nodes_;
  UniqueNames nodeNames_;
  std::vector<Batch> batches_;
  std::map<std::pair<size_t, std::string>, size_t> batchIndices_;

  MaterialLibrary library_;
  std::set<std::filesystem::path> libraryFiles_;
  bool libraryIsMissing_ = false;
  std::map<const MtlMaterial*, uint32_t> materialIndices_;
};

}  // namespace
}  // namespace obj

Model readObj(const std::filesystem::path& file, ModelContent content, AssetCache& assets) {
  return obj::Parser(file, content).read(assets);
}

}  // namespace goldlight
