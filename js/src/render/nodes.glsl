// Each node is a disc, with a rim that parts it from those beneath. Far ones fade into the paper.

uniform vec3 paperColor;

#ifdef VERTEX
uniform usampler2D roles;
uniform usampler2D codes;
uniform sampler2D nodeColors;
uniform bool hasCodes;
uniform uint role;         // of the nodes to draw
uniform bool dimmed;
uniform float leastRadius; // in device pixels
flat out float radius;
flat out vec4 fill;

// Smaller discs would flicker as they cross pixels, so they fade instead.
const float SMALLEST = 0.7;

void main() {
  int node = gl_VertexID;
  float wanted = max(radiusOf(node), leastRadius);
  radius = max(wanted, SMALLEST);
  uint code = hasCodes ? texelFetch(codes, cell(node), 0).r : 0u;
  fill = texelFetch(nodeColors, ivec2(code, 0), 0);
  fill.a *= pow(wanted / radius, 1.4);
  fill.rgb = mix(fill.rgb, paperColor, 0.5 * (1.0 - near(node)));
  if (dimmed) fill.rgb = mix(mix(fill.rgb, vec3(0.55), 0.55), paperColor, 0.72);
  gl_PointSize = 2.0 * radius + 1.0;
  bool drawn = texelFetch(roles, cell(node), 0).r == role;
  gl_Position = drawn ? project(place(node)) : vec4(0.0, 0.0, 2.0, 1.0);
}
#else
flat in float radius;
flat in vec4 fill;
out vec4 color;

void main() {
  float inside = radius - length(gl_PointCoord - 0.5) * (2.0 * radius + 1.0);
  float rimWidth = pixelRatio * smoothstep(1.0, 5.0, radius / pixelRatio);
  float rim = min(rimWidth, 1.0) * clamp(rimWidth - inside + 0.5, 0.0, 1.0);
  color = vec4(mix(fill.rgb, paperColor, 0.85 * rim), 1.0) * fill.a * clamp(inside + 0.5, 0.0, 1.0);
}
#endif
