// Adds each edge's coverage to the density texture: as a smooth band of two triangles, or as a
// one-pixel line, which is several times cheaper.

uniform float width; // of a band, in device pixels; 0 for lines

#ifdef VERTEX
uniform usampler2D ends;
out float offset;

const vec2 CORNERS[6] =
    vec2[](vec2(0, -1), vec2(1, -1), vec2(1, 1), vec2(0, -1), vec2(1, 1), vec2(0, 1));

void main() {
  int corners = width > 0.0 ? 6 : 2;
  vec2 corner = CORNERS[gl_VertexID % corners];
  ivec2 nodes = ivec2(texelFetch(ends, cell(gl_VertexID / corners), 0).xy);
  vec2 source = place(nodes.x);
  vec2 along = place(nodes.y) - source;
  vec2 across = vec2(-along.y, along.x) / max(length(along), 1e-6);
  offset = width > 0.0 ? corner.y * (width + 1.0) / 2.0 : 0.0;
  gl_Position = project(source + corner.x * along + offset * across);
}
#else
in float offset;
out vec4 density;

void main() {
  density = vec4(width > 0.0 ? clamp((width + 1.0) / 2.0 - abs(offset), 0.0, 1.0) : 1.0);
}
#endif
