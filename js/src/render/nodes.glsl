// Each node is a disc, coloured by its size, with a rim that parts it from those beneath.

#ifdef VERTEX
uniform sampler2D levels;
uniform vec2 radii; // of the smallest and largest node, in device pixels
uniform vec3 nodeColors[3];
flat out float radius;
flat out vec4 fill;

// Smaller discs would flicker as they cross pixels, so they fade instead.
const float SMALLEST = 0.7;

void main() {
  float level = texelFetch(levels, cell(gl_VertexID), 0).r;
  float wanted = radii.x * pow(radii.y / radii.x, level);
  radius = max(wanted, SMALLEST);
  float opacity = pow(wanted / radius, 1.4);
  vec3 low = mix(nodeColors[0], nodeColors[1], clamp((level - 0.12) / 0.4, 0.0, 1.0));
  fill = vec4(mix(low, nodeColors[2], clamp((level - 0.52) / 0.4, 0.0, 1.0)), opacity);
  gl_PointSize = 2.0 * radius + 1.0;
  gl_Position = project(place(gl_VertexID));
}
#else
uniform vec3 rimColor;
uniform float pixelRatio;
flat in float radius;
flat in vec4 fill;
out vec4 color;

void main() {
  float inside = radius - length(gl_PointCoord - 0.5) * (2.0 * radius + 1.0);
  float rimWidth = pixelRatio * smoothstep(1.0, 5.0, radius / pixelRatio);
  float rim = min(rimWidth, 1.0) * clamp(rimWidth - inside + 0.5, 0.0, 1.0);
  color = vec4(mix(fill.rgb, rimColor, 0.85 * rim), 1.0) * fill.a * clamp(inside + 0.5, 0.0, 1.0);
}
#endif
