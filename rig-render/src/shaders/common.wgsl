// What every shader knows about its viewport. Colours are linear.

struct Globals {
    world_to_clip: mat4x4f,
    world_to_shadow: mat4x4f,
    eye: vec3f,
    // Takes (x, y, 1) in clip space to the world-space ray through that point.
    rays: mat3x3f,
    to_sun: vec3f,
    sun_color: vec3f,
    ambient_above: vec3f,
    ambient_below: vec3f,
    fill_color: vec3f,
    zenith_color: vec3f,
    horizon_color: vec3f,
    // OpenGL ignores `@size`.
    padding: f32,
    fog_start: f32,
    fog_per_metre: f32,
    shadow_texel_metres: f32,
    shadow_texel_uv: f32,
    // In pixels.
    size: vec2f,
    line_width: f32,
    has_shadows: u32,
}

@group(0) @binding(0) var<uniform> globals: Globals;

// A least-squares fit to the sRGB curve, good to a quarter of a byte step. Square roots are far
// cheaper than `pow` in software.
fn encode_srgb(color: vec3f) -> vec3f {
    let linear = saturate(color);
    let root2 = sqrt(linear);
    let root4 = sqrt(root2);
    let curve = 0.834330 * root2 + 0.298924 * root4 - 0.056666 * linear - 0.077326;
    return select(curve, linear * 12.92, linear < vec3f(0.0031308));
}

