#include "core/io/scene/camera.h"

#include <fmt/core.h>

#include "core/io/scene/settings.h"

namespace goldlight {
namespace {

constexpr double kDefaultFovY = 50;
constexpr double kLeastNear = 1e-12;
constexpr Range kFovs{1e-6, 179.9};
constexpr Range kOrthoHeights{.low = 1e-9};

void takeModelCamera(const Field& from, const std::vector<ObjectItem>& objects, Camera& camera,
                     Animation& animation) {
  std::vector<std::string> known;
  for (const auto name : {&ModelCamera::nodeName, &ModelCamera::name}) {
    for (const ObjectItem& item : objects) {
      if (!item.model) continue;
      for (const ModelCamera& own : item.model->cameras) {
        if (known.emplace_back(item.name + '/' + own.*name) != from.text()) continue;
        const Mount mount{.tracks = item.tracks, .local = own.transform};
        camera = own.camera;
        camera.view = viewFrom(mount.at(0));
        if (item.moves) animation.cameraMount = mount;
        return;
      }
    }
  }
  throw from.error(fmt::format("no model has the camera \"{}\", as OBJECT/CAMERA", from.text()),
                   suggest(from.text(), Words(known.begin(), known.end())));
}

void checkClipPlanes(const Field& field, const Camera& camera) {
  if (!camera.orthographic && camera.near < kLeastNear)
    throw field.section("near").error(
        fmt::format("a perspective camera needs a near above 0, not {}", camera.near));
  if (camera.orthographic && camera.far > Range::kLargest)
    throw field.section("far").error(
        fmt::format("an orthographic camera needs a far of at most {:g}", Range::kLargest));
  if (camera.far - camera.near <= 1e-6 * std::max(std::abs(camera.near), kLeastNear))
    throw field.section(field.find("far") ? "far" : "near")
        .error(fmt::format("near ({}) must be less than far ({})", camera.near, camera.far));
}

void checkAspect(const Field& field, Scene& scene) {
  const dvec2 half = halfExtent(scene.camera, scene.size);
  const double imageAspect = static_cast<double>(scene.size.x) / scene.size.y;
  if (std::abs(half.x / half.y / imageAspect - 1) > 0.01)
    scene.warnings.push_back(
        fmt::format("{}: its aspect ratio is {:.4g} and the image's is {:.4g}, so the picture is stretched",
                    field.place(), half.x / half.y, imageAspect));
}

CameraTracks readLookAt(const Field& field, const KeyedItem& keyed) {
  if (!field.find("position") && !keyed.findKeyed("position"))
    throw field.error("a camera needs a position; or `from`, or `view` and `projection`");
  CameraTracks tracks{.position = keyed.track("position", dvec4(0), pointValue),
                      .target = keyed.track("target", dvec4(0), pointValue),
                      .up = keyed.track("up", {0, 1, 0, 0}, directionValue),
                      .jitter = keyed.track("jitter", dvec4(0), pairValue)};
  const auto [first, last] = keyed.frameSpan();
  for (int frame = first; frame <= last; ++frame)
    if (glm::length(tracks.target.linearAt(frame) - tracks.position.linearAt(frame)) < 1e-100)
      throw field.section("target").error(
          fmt::format("the camera's position is its target{}, so it looks nowhere",
                      keyed.hasKeys() ? fmt::format(" at frame {}", frame) : ""));
  return tracks;
}

// Nothing for a camera that `from` or `view` places.
std::optional<CameraTracks> readPlacement(const Field& field, const KeyedItem& keyed,
                                          const std::vector<ObjectItem>& objects, Camera& camera,
                                          Animation& animation) {
  const std::string_view placedBy = field.oneOf({"position", "from", "view"});
  if (placedBy != "from" && placedBy != "view") {
    CameraTracks tracks = readLookAt(field, keyed);
    tracks.apply(0, camera);
    return tracks;
  }
  for (const std::string_view key : {"target", "up", "keys"})
    if (key == "keys" || !field.overrides(placedBy, key))
      refuseKeys(field, {key}, fmt::format("`{}` already places the camera", placedBy));
  if (placedBy == "from") takeModelCamera(field.required("from"), objects, camera, animation);
  if (placedBy == "view") camera.view = readViewMatrix(field.required("view"));
  if (const auto jitter = field.find("jitter")) camera.jitter = pairValue(*jitter);
  return std::nullopt;
}

void readLensMatrix(const Field& field, Scene& scene) {
  Camera& camera = scene.camera;
  const dvec3 signs = readProjection(field, camera);
  if (field.oneOf({"position", "from", "view"}) == "view")
    camera.view = composeTransform(dvec3(0), dmat3(1), signs) * camera.view;
  for (const auto& [key, plane] : {std::pair("near", &camera.near), std::pair("far", &camera.far)})
    if (field.oneOf({"projection", key}) == key) field.read(key, *plane);
  checkAspect(field.required("projection"), scene);
}

}  // namespace

void readCamera(const Field& field, const std::vector<ObjectItem>& objects, Scene& scene,
                Animation& animation) {
  field.allowKeys({"position", "target", "up", "fov_y", "ortho_height", "near", "far", "jitter", "from",
                   "view", "projection", "clip_depth", "clip_y", "keys"});
  if (!field.find("projection"))
    refuseKeys(field, {"clip_depth", "clip_y"}, "this describes a `projection`, and there is none");
  const KeyedItem keyed(field, {"position", "target", "up", "fov_y", "ortho_height", "jitter"});
  Camera& camera = scene.camera;
  camera.halfHeight = halfHeightFromLens(kDefaultFovY, false);
  std::optional<CameraTracks> tracks = readPlacement(field, keyed, objects, camera, animation);

  const std::string_view lens = keyed.oneOf({"fov_y", "ortho_height", "projection"});
  if (lens == "projection") {
    readLensMatrix(field, scene);
  } else {
    field.read("near", camera.near);
    field.read("far", camera.far, kFinite);
  }
  if (lens == "fov_y" || lens == "ortho_height") {
    camera.orthographic = lens == "ortho_height";
    const Track track = keyed.track(lens, dvec4(0), numberValue(camera.orthographic ? kOrthoHeights : kFovs));
    camera.halfHeight = halfHeightFromLens(track.linearAt(0).x, camera.orthographic);
    if (tracks) tracks->lens = track;
  }
  checkClipPlanes(field, camera);
  if (keyed.hasKeys()) animation.camera = std::move(tracks);
}

}  // namespace goldlight
