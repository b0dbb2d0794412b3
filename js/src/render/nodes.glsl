// Each node is a disc or, with MARKERS, a regular polygon inside one. It has a rim that parts it
// from those beneath or, with BORDERS, a border of its own colour. Far ones fade into the paper.
// With HALOS, each is instead a wider, translucent disc.

uniform vec3 paperColor;

#ifdef VERTEX
uniform usampler2D roles;
uniform usampler2D codes;
uniform sampler2D nodeColors;
uniform usampler2D borderCodes;
uniform sampler2D borderColors;
uniform usampler2D markerCodes;
uniform usampler2D forms;
uniform usampler2D widthCodes;
uniform sampler2D widths;  // of halos in pixels, or else of borders as shares
uniform bvec4 hasCodes;    // of colour, border, marker and width
uniform usampler2D saturationCodes;
uniform sampler2D saturations;
uniform bool hasSaturationCodes;
uniform uint role;         // of the nodes to draw
uniform bool dimmed;
uniform float leastRadius; // in device pixels
flat out float radius;
flat out float width;
flat out vec4 fill;
flat out vec4 border;
flat out uint form;

// Smaller discs would flicker as they cross pixels, so they fade instead.
const float SMALLEST = 0.7;

ivec2 entry(usampler2D ofNodes, bool present) {
  return ivec2(present ? texelFetch(ofNodes, cell(gl_VertexID), 0).r : 0u, 0);
}

vec4 faded(vec4 color) {
  vec3 hue = mix(color.rgb, paperColor, 0.5 * (1.0 - near(gl_VertexID)));
  return vec4(dimmed ? mix(mix(hue, vec3(0.55), 0.55), paperColor, 0.72) : hue, color.a);
}

void main() {
  int node = gl_VertexID;
  float wanted = max(radiusOf(node), leastRadius);
  bool drawn = texelFetch(roles, cell(node), 0).r == role;
#if defined(HALOS) || defined(BORDERS)
  width = texelFetch(widths, entry(widthCodes, hasCodes.w), 0).r;
#else
  width = 0.0;
#endif
#ifdef HALOS
  wanted += width * pixelRatio;
#endif
  radius = max(wanted, SMALLEST);
  fill = texelFetch(nodeColors, entry(codes, hasCodes.x), 0);
#ifdef SATURATIONS
  float saturation = texelFetch(saturations, entry(saturationCodes, hasSaturationCodes), 0).r;
  fill.rgb = mix(vec3(dot(fill.rgb, vec3(0.3, 0.59, 0.11))), fill.rgb, saturation);
#endif
  fill = faded(fill);
  fill.a *= pow(wanted / radius, 1.4);
#if defined(HALOS)
  fill.a *= HALO_OPACITY;
  drawn = drawn && width * fill.a > 0.0;
  border = vec4(0.0);
#elif defined(BORDERS)
  border = faded(texelFetch(borderColors, entry(borderCodes, hasCodes.y), 0));
#else
  border = vec4(paperColor, 0.85);
#endif
#ifdef MARKERS
  form = texelFetch(forms, entry(markerCodes, hasCodes.z), 0).r;
#else
  form = 0u;
#endif
  gl_PointSize = 2.0 * radius + 1.0;
  gl_Position = drawn ? project(place(node)) : vec4(0.0, 0.0, 2.0, 1.0);
}
#else
flat in float radius;
flat in float width;
flat in vec4 fill;
flat in vec4 border;
flat in uint form;
out vec4 color;

void main() {
  vec2 offset = (gl_PointCoord - 0.5) * (2.0 * radius + 1.0); // y runs down
  float inradius = radius;
  float outwards = length(offset);
#ifdef MARKERS
  if (form != 0u) {
    float halfSide = 3.14159265 / float(form / 2u);
    float corners = atan(offset.x + 1e-6, -offset.y) / (2.0 * halfSide) + 0.5 * float(form % 2u);
    inradius *= cos(halfSide);
    outwards *= cos((2.0 * fract(corners) - 1.0) * halfSide);
  }
#endif
  float inside = inradius - outwards;
#ifdef BORDERS
  float rimWidth = width * inradius;
#else
  float rimWidth = pixelRatio * smoothstep(1.0, 5.0, radius / pixelRatio);
#endif
  float rim = min(rimWidth, 1.0) * clamp(rimWidth - inside + 0.5, 0.0, 1.0);
  color = vec4(mix(fill.rgb, border.rgb, border.a * rim), 1.0) * fill.a * clamp(inside + 0.5, 0.0, 1.0);
}
#endif
