// Turns the count of edges over each pixel into colour. Opacity rises like a logarithm, so a lone
// edge shows and a bundle of thousands still has texture.

#ifdef VERTEX
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
#else
uniform sampler2D density;
uniform bool hasColors;
uniform float knee;
uniform float contrast;
uniform float strength;
uniform vec3 sparseColor;
uniform vec3 denseColor;
out vec4 color;

void main() {
  vec4 sums = texelFetch(density, ivec2(gl_FragCoord.xy), 0);
  float opacity = 1.0 - pow(1.0 + sums.r / knee, -contrast);
  vec3 hue = hasColors ? sums.gba / max(sums.r, 1e-4) : mix(sparseColor, denseColor, opacity);
  color = vec4(hue, 1.0) * opacity * strength;
}
#endif
