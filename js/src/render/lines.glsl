// An edge as a one-pixel line, which is several times cheaper than a band. Width adds ink instead.

#ifdef VERTEX
flat out vec4 ink;

void main() {
  Edge edge = edgeAt(gl_VertexID / (2 * PIECES));
  float depth = deep ? (haze(edge.source) + haze(edge.target)) / 2.0 : 1.0;
  ink = edge.ink * depth * (plainWidth > 0.0 ? 1.0 : edge.width / pixelRatio);
#if PIECES == 1
  gl_Position = project(place(gl_VertexID % 2 == 0 ? edge.source : edge.target));
#else
  float share = float((gl_VertexID % (2 * PIECES) + 1) / 2) / float(PIECES);
  vec2 source = place(edge.source);
  gl_Position = project(source + bent(place(edge.target) - source, share));
#endif
}
#else
flat in vec4 ink;
out vec4 density;

void main() {
  density = ink;
}
#endif
