// An edge as a smooth band of two triangles a piece, and one for its arrowhead. A self-loop is a
// ring beside its node. The two edges of a two-way pair each keep to their right.

const int BAND = 0;
const int HEAD = 1;
const int RING = 2;

#ifdef VERTEX
uniform float arrow; // the length of a thin edge's arrowhead, in device pixels; 0 for none
out vec2 local;      // in device pixels
out vec4 ink;
flat out int shape;
flat out vec2 size;  // half the width, and a head's length or a ring's radius

const vec2 CORNERS[9] = vec2[](
    vec2(0, -1), vec2(1, -1), vec2(1, 1), vec2(0, -1), vec2(1, 1), vec2(0, 1),
    vec2(0, 0), vec2(1, -1), vec2(1, 1));

void main() {
  int corners = 6 * PIECES + (arrow > 0.0 ? 3 : 0);
  int index = gl_VertexID % corners;
  int piece = index / 6;
  vec2 corner = CORNERS[piece < PIECES ? index % 6 : index % 6 + 6];
  float share = min((float(piece) + corner.x) / float(PIECES), 1.0);
  Edge edge = edgeAt(gl_VertexID / corners);
  float halfWidth = max(edge.width, 1.0) / 2.0;
  vec2 source = place(edge.source);
  ink = edge.ink * min(edge.width, 1.0) * mix(haze(edge.source), haze(edge.target), share);

  if (edge.source == edge.target) {
    float node = radiusOf(edge.source);
    shape = RING;
    size = vec2(halfWidth, 0.7 * node + 1.5 * pixelRatio);
    local = index < 6 ? vec2(2.0 * corner.x - 1.0, corner.y) * (size.y + halfWidth + 1.0) : vec2(0);
    ink = 2.0 * edge.ink * haze(edge.source);
    gl_Position = project(source + vec2(-0.7071, 0.7071) * (node + 0.45 * size.y) + local);
    return;
  }

  vec2 span = place(edge.target) - source;
  // The pixels to a share of the way, near the ends.
  float pace = max(length(span), 1e-6) * length(vec2(1.0, 2.0 * curvature));
  float reach = pace;
  float head = 0.0;
  if (arrow > 0.0) {
    reach = max(reach - radiusOf(edge.target), 0.0);
    head = min(arrow + 3.0 * halfWidth, 0.45 * max(reach - radiusOf(edge.source), 0.0));
    if (edge.twin && PIECES == 1) source += toRight(span) / pace * (halfWidth + 0.14 * arrow);
  }
  share *= (reach - head) / pace;
  vec2 along = heading(span, share);
  vec2 point = source + bent(span, share);
  if (piece < PIECES) {
    shape = BAND;
    size = vec2(halfWidth, 0.0);
    local = vec2(0.0, corner.y * (halfWidth + 0.5));
  } else {
    shape = HEAD;
    size = vec2(0.36, head);
    local = vec2(mix(-1.5, head, corner.x), corner.y * size.x * (head + 1.5));
    ink *= 3.0;
    point += (head - local.x) * along;
  }
  gl_Position = project(point + local.y * toRight(along));
}
#else
in vec2 local;
in vec4 ink;
flat in int shape;
flat in vec2 size;
out vec4 density;

void main() {
  float inside = size.x - abs(local.y);
  if (shape == HEAD) inside = size.x * local.x - abs(local.y);
  if (shape == RING) inside = size.x - abs(length(local) - size.y);
  float coverage = clamp(inside + 0.5, 0.0, 1.0);
  // Opacity rises steeply at first, so a head's heavier ink needs a softer rim.
  density = ink * (shape == HEAD ? coverage * coverage : coverage);
}
#endif
