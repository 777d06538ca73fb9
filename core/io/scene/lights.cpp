#include "core/io/scene/lights.h"

#include <fmt/core.h>

#include "core/io/limits.h"
#include "core/io/scene/profile.h"
#include "core/io/scene/settings.h"

namespace goldlight {
namespace {

struct LightItem {
  Light light;
  Copies copies;
  std::shared_ptr<const LightTracks> tracks;
  bool moves = false;
  bool keepsItsName = false;
};

// For the light itself, and for each of its keys.
void refuseMisplacedKeys(const Field& field, LightType type, bool skyx) {
  if (type != LightType::kSpot) refuseKeys(field, {"inner_angle", "outer_angle"}, "only a spot has a cone");
  if (type != LightType::kSun)
    refuseKeys(field, {"angles"}, "only a sun has angles", "give a direction or a rotation");
  if (skyx)
    refuseKeys(field, {"intensity"}, "under profile: skyx a light has no intensity",
               "its color carries the strength, and may exceed 1");
  if (type != LightType::kSun) return;
  if (skyx)
    refuseKeys(field, {"direction", "rotation", "position", "volume"},
               "under profile: skyx only its angles place the sun");
  refuseKeys(field, {"range", "volume"}, "a sun reaches everywhere");
}

dvec4 halfAngleValue(const Field& field) {
  if (field.number(kNotNegative) > 90)
    throw field.expected("at most 90 degrees from the axis",
                         "this is the half angle; a 120-degree cone is 60");
  return dvec4(field.number());
}

void readAim(const Field& field, const KeyedItem& keyed, LightType type, LightTracks& tracks) {
  const std::string_view key = keyed.oneOf({"angles", "direction", "rotation"});
  if (key.empty() && type == LightType::kSun)
    throw field.error(
        "a sun needs angles: [elevation, azimuth], or the direction in which its light travels");
  if (key == "angles") {
    tracks.aimedBy = Aim::kAngles;
    tracks.aim = keyed.track(key, dvec4(0), pairValue);
  } else if (key == "direction" || (key.empty() && type == LightType::kSpot)) {
    tracks.aimedBy = Aim::kDirection;
    tracks.aim = keyed.track("direction", {0, -1, 0, 0}, directionValue);
  } else {
    tracks.aim = keyed.track("rotation", kNoRotation, rotationValue);
  }
}

// Values that are each in range may still clash, also between keys.
void checkEveryPose(const Field& field, const KeyedItem& keyed, const LightTracks& tracks) {
  const auto when = [&](int frame) { return keyed.hasKeys() ? fmt::format(" at frame {}", frame) : ""; };
  for (const Track* angle : {&tracks.innerAngle, &tracks.outerAngle}) {
    for (const Track::Key& key : angle->keys) {
      const double outer = tracks.outerAngle.linearAt(key.frame).x;
      if (outer == 0) throw field.section("outer_angle").error("the cone is empty" + when(key.frame));
      if (tracks.innerAngle.linearAt(key.frame).x > outer)
        throw field.section("inner_angle")
            .error(fmt::format("this exceeds the outer_angle of {}{}", outer, when(key.frame)));
    }
  }
  const std::vector<Track::Key>& aims = tracks.aim.keys;
  for (size_t i = 1; i < aims.size() && tracks.aimedBy == Aim::kDirection; ++i)
    if (glm::dot(glm::normalize(aims[i - 1].value), glm::normalize(aims[i].value)) < 1e-12 - 1 &&
        aims[i].frame > aims[i - 1].frame + 1)
      throw field.section("keys").error("the direction turns right round" + when(aims[i].frame),
                                        "add a key between, to say which way");
}

LightItem readLightItem(const Field& field, size_t index, Scene& scene, AssetCache& assets) {
  const Words keyable{"position",  "angles", "direction",   "rotation",   "color",
                      "intensity", "range",  "inner_angle", "outer_angle"};
  Words keys{"name", "type", "shadow", "volume", "repeat", "keys"};
  keys.insert(keys.end(), keyable.begin(), keyable.end());
  field.allowKeys(keys);
  const KeyedItem keyed(field, keyable);
  const auto type = field.required("type").choice<LightType>();
  refuseMisplacedKeys(field, type, isSkyx(scene));
  for (const auto& [frame, values] : field.section("keys").entries())
    refuseMisplacedKeys(values, type, isSkyx(scene));
  if (const auto position = field.find("position"); position && type == LightType::kSun)
    scene.warnings.push_back(position->place() + ": a sun's position has no effect");

  Light light = defaultLight(scene, type);
  const Range ranges = isSkyx(scene) ? Range{0, kSkyxMaxRange, true} : kPositive;
  LightTracks tracks{.position = keyed.track("position", dvec4(0), pointValue),
                     .color = keyed.track("color", dvec4(1), colorValue),
                     .intensity = keyed.track("intensity", dvec4(1), numberValue(kNotNegative)),
                     .range = keyed.track("range", dvec4(light.range), numberValue(ranges)),
                     .innerAngle = keyed.track("inner_angle", dvec4(0), halfAngleValue),
                     .outerAngle = keyed.track("outer_angle", dvec4(light.outerAngle), halfAngleValue)};
  readAim(field, keyed, type, tracks);
  checkEveryPose(field, keyed, tracks);
  tracks.apply(0, dvec3(0), light);

  const auto name = field.find("name");
  light.name = name ? name->text() : fmt::format("light{}", index);
  if (const auto shadow = field.find("shadow")) light.shadow = readShadow(*shadow, scene, type);
  if (const auto volume = field.find("volume")) light.volume = readVolume(*volume, light, assets);
  const Copies copies(field);
  return {light, copies, std::make_shared<const LightTracks>(std::move(tracks)), keyed.hasKeys(),
          name && !copies.repeated()};
}

class LightList {
 public:
  LightList(Scene& scene, Animation& animation) : scene_(scene), animation_(animation) {}

  void addItems(const std::vector<LightItem>& items) {
    for (const LightItem& item : items)
      if (item.keepsItsName) names_.claim(item.light.name);
    for (const LightItem& item : items) {
      for (size_t copy = 0; copy < item.copies.size(); ++copy) {
        Light light = item.light;
        if (!item.keepsItsName) light.name = names_.claim(item.copies.name(light.name, copy));
        add(std::move(light), {.tracks = item.tracks, .mount = {.offset = item.copies.offset(copy)}},
            item.moves);
      }
    }
  }

  void addModelLights(const ObjectItem& item) {
    if (isSkyx(scene_) && !item.model->lights.empty())
      scene_.warnings.push_back(
          item.field.place() +
          ": under profile: skyx the model's lights keep their colours, and lose their intensities");
    for (size_t copy = 0; copy < item.copies.size(); ++copy) {
      for (const Light& own : item.model->lights) {
        Light light = importedLight(scene_, own);
        light.name = names_.claim(item.copies.name(item.name, copy) + '/' + own.name);
        const Mount mount{item.tracks, item.copies.offset(copy), own.transform()};
        add(std::move(light), {.mount = mount}, item.moves);
      }
    }
  }

 private:
  void add(Light light, LightMotion motion, bool moves) {
    if (isSkyx(scene_) && light.type == LightType::kSun) {
      if (!sunName_.empty()) {
        scene_.warnings.push_back(
            fmt::format("the sun \"{}\" is not created: profile: skyx has one sun, which is \"{}\"",
                        light.name, sunName_));
        return;
      }
      sunName_ = light.name;
    }
    motion.light = scene_.lights.size();
    motion.apply(0, light);
    scene_.lights.push_back(std::move(light));
    if (moves) animation_.lights.push_back(std::move(motion));
  }

  Scene& scene_;
  Animation& animation_;
  UniqueNames names_;
  std::string sunName_;
};

}  // namespace

void addLights(const Field& list, const std::vector<ObjectItem>& objects, AssetCache& assets, Scene& scene,
               Animation& animation) {
  Tally tally("lights", kMaxLights);
  std::vector<LightItem> items;
  for (const Field& field : list.items()) {
    items.push_back(readLightItem(field, items.size(), scene, assets));
    tally.add(field, items.back().copies.count());
  }
  for (const ObjectItem& object : objects)
    if (object.takesLights)
      tally.add(object.field, object.copies.count() * static_cast<double>(object.model->lights.size()));

  scene.lights.reserve(tally.total());
  LightList lights(scene, animation);
  lights.addItems(items);
  for (const ObjectItem& object : objects)
    if (object.takesLights) lights.addModelLights(object);
}

}  // namespace goldlight
