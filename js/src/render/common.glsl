precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;

uniform float pixelRatio;

#ifdef VERTEX
uniform sampler2D positions;
uniform sampler2D levels;
uniform sampler2D nearness;
uniform bool deep;       // whether the layout is 3D
uniform vec2 radii;      // of the smallest and largest node, in device pixels
uniform vec2 centre;     // in layout units
uniform float scale;     // device pixels per layout unit
uniform vec2 resolution; // in device pixels

// Where item `index` lies in a table texture; ROW is defined by the renderer.
ivec2 cell(int index) {
  return ivec2(index % ROW, index / ROW);
}

// In device pixels from the centre of the view.
vec2 place(int node) {
  return (texelFetch(positions, cell(node), 0).xy - centre) * scale;
}

// From 0 at the back of the layout to 1 at its front.
float near(int node) {
  return deep ? texelFetch(nearness, cell(node), 0).r : 1.0;
}

// As `radiusOf` in shot.ts.
float radiusOf(int node) {
  float level = texelFetch(levels, cell(node), 0).r;
  return radii.x * pow(radii.y / radii.x, level) * mix(FAR_SIZE, 1.0, near(node));
}

vec4 project(vec2 pixel) {
  return vec4(2.0 * pixel / resolution, 0.0, 1.0);
}
#endif
