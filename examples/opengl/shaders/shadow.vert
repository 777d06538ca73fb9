layout(location = 0) in vec3 position;
layout(location = 3) in vec2 texcoord0;
layout(location = 4) in vec2 texcoord1;
layout(location = 5) in vec4 color;

uniform mat4 objectToClip;
uniform mat4 objectToWorld;

out vec3 worldPosition;
out vec2 uv0;
out vec2 uv1;
out float vertexAlpha;

void main() {
  gl_Position = objectToClip * vec4(position, 1);
  worldPosition = (objectToWorld * vec4(position, 1)).xyz;
  uv0 = texcoord0;
  uv1 = texcoord1;
  vertexAlpha = color.a;
}
