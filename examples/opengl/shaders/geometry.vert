layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec2 texcoord0;
layout(location = 4) in vec2 texcoord1;
layout(location = 5) in vec4 color;

uniform mat4 objectToClip;
uniform mat3 objectToWorld;
uniform mat3 normalMatrix;
uniform float handedness;  // -1 for a mirrored object

out vec3 worldOffset;  // from the object's origin
out vec3 worldNormal;
out vec4 worldTangent;
out vec2 uv0;
out vec2 uv1;
out vec4 vertexColor;

void main() {
  gl_Position = objectToClip * vec4(position, 1);
  worldOffset = objectToWorld * position;
  worldNormal = normalize(normalMatrix * normal);
  worldTangent = vec4(normalize(objectToWorld * tangent.xyz), tangent.w * handedness);
  uv0 = texcoord0;
  uv1 = texcoord1;
  vertexColor = color;
}
