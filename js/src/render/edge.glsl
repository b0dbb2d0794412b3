// What lines and bands share. Each adds its coverage to the red of a density texture, and its
// colour, weighted by that coverage, to the other channels if the texture has them. An edge is
// drawn in PIECES straight parts.

#ifdef VERTEX
uniform usampler2D edges;
uniform sampler2D edgeColors;
uniform sampler2D edgeWidths;
uniform bool hasColors;
uniform float plainWidth; // in CSS pixels; 0 if the edges have their own
uniform float curvature;

struct Edge {
  int source;
  int target;
  vec4 ink;
  float width; // in device pixels
  bool twin;
};

Edge edgeAt(int index) {
  uvec3 words = texelFetch(edges, cell(index), 0).xyz;
  vec4 color = hasColors ? texelFetch(edgeColors, ivec2(words.z & 255u, 0), 0) : vec4(1.0);
  float width = plainWidth;
  if (width == 0.0) width = texelFetch(edgeWidths, ivec2((words.z >> 8) & 255u, 0), 0).r;
  vec4 ink = vec4(1.0, color.rgb) * color.a;
  return Edge(int(words.x), int(words.y), ink, width * pixelRatio, (words.z >> 24) == 1u);
}

vec2 toRight(vec2 span) {
  return vec2(span.y, -span.x);
}

// From an edge's source to the point at `share` of its way. As `alongEdge` in shot.ts.
vec2 bent(vec2 span, float share) {
  return share * (span + 2.0 * curvature * (1.0 - share) * toRight(span));
}

// The direction of the edge there.
vec2 heading(vec2 span, float share) {
  vec2 rate = span + 2.0 * curvature * (1.0 - 2.0 * share) * toRight(span);
  return rate / max(length(rate), 1e-6);
}

// Far edges are fainter.
float haze(int node) {
  return mix(0.25, 1.0, near(node));
}
#endif
