// The sky: one triangle that covers the viewport at the far plane.

struct Sky {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> Sky {
    let corner = vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0;
    return Sky(vec4f(corner, 1.0, 1.0), globals.rays * vec3f(corner, 1.0));
}

@fragment
fn sky_fragment(sky: Sky) -> @location(0) vec4f {
    // The horizon's colour keeps to a low band, which is all that a level camera sees.
    let low = 1.0 - saturate(normalize(sky.ray).y);
    let low3 = low * low * low;
    return vec4f(encode_srgb(mix(globals.zenith_color, globals.horizon_color, low3 * low3)), 1.0);
}

