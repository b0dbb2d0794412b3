// Lays a strip's sums over the image as premultiplied colour, and clears them for the next layer.

const WORKGROUP = 256u;

struct Params {
    count: u32,
    ink: f32,
# if layer == "edges"
    colored: u32,
    sparse: u32,
    dense: u32,
    knee: f32,
    contrast: f32,
# endif
}

var<uniform> p: Params;
var<storage, read_write> sums: array<u32>;
var<storage, read_write> image: array<u32>;

fn take(index: u32) -> f32 {
    let sum = sums[index];
    sums[index] = 0u;
    return f32(sum);
}

// The mean colour, and the amount of it.
fn take_color(pixel: u32) -> vec4f {
    let color = vec3f(take(4u * pixel), take(4u * pixel + 1u), take(4u * pixel + 2u));
    let amount = take(4u * pixel + 3u);
    return vec4f(color / max(amount, 1.0), amount / p.ink);
}

@compute @workgroup_size(WORKGROUP)
fn main(at: Invocation) {
    let pixel = thread_index(at);
    if (pixel >= p.count) {
        return;
    }
# if layer == "edges"
    var found = vec4f(0.0);
    if (p.colored == 1u) {
        found = take_color(pixel);
    } else {
        found.a = take(pixel) / p.ink;
    }
    // It rises like a logarithm, so a lone edge shows and a bundle of thousands still has texture.
    let opacity = 1.0 - pow(1.0 + found.a / p.knee, -p.contrast);
    let plain = mix(unpack4x8unorm(p.sparse).rgb, unpack4x8unorm(p.dense).rgb, opacity);
    let color = select(plain, found.rgb, p.colored == 1u);
# else
    let found = take_color(pixel);
    let opacity = 1.0 - exp(-found.a);
    let color = found.rgb;
# endif
    image[pixel] = pack4x8unorm(mix(unpack4x8unorm(image[pixel]), vec4f(color, 1.0), opacity));
}
