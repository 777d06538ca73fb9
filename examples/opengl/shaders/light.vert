layout(location = 0) in vec3 position;

uniform mat4 proxyToClip;

void main() { gl_Position = proxyToClip * vec4(position, 1); }
