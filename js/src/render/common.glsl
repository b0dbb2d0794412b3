precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;

#ifdef VERTEX
uniform sampler2D positions;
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

vec4 project(vec2 pixel) {
  return vec4(2.0 * pixel / resolution, 0.0, 1.0);
}
#endif
