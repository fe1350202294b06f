// Debug lines: each is a quad of constant width on screen. Their colours are already sRGB.

struct Stroke {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

// Slides `point` along the line until it is no nearer than the near plane, where clip z is 0.
fn clip_to_near(point: vec4f, other: vec4f) -> vec4f {
    if point.z >= 0.0 {
        return point;
    }
    return mix(point, other, point.z / (point.z - other.z));
}

@vertex
fn line_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) start_world: vec3f,
    @location(1) end_world: vec3f,
    @location(2) color: vec4f,
) -> Stroke {
    let a = globals.world_to_clip * vec4f(start_world, 1.0);
    let b = globals.world_to_clip * vec4f(end_world, 1.0);
    if !(a.z >= 0.0 || b.z >= 0.0) {
        return Stroke(vec4f(0.0, 0.0, -1.0, 1.0), color);
    }
    let start = clip_to_near(a, b);
    let end = clip_to_near(b, a);
    let span = (end.xy / end.w - start.xy / start.w) * globals.size;
    let along = select(vec2f(1.0, 0.0), normalize(span), dot(span, span) > 1e-8);

    // Corners 0, 1, 2 and then 1, 2, 3. Each end reaches half a width further, to close joins.
    let corner = index % 3u + index / 3u;
    let at_end = corner >= 2u;
    let side = f32(corner & 1u) * 2.0 - 1.0;
    let offset = select(-along, along, at_end) + vec2f(-along.y, along.x) * side;
    let point = select(start, end, at_end);
    let position = point.xy / point.w + offset * globals.line_width / globals.size;
    return Stroke(vec4f(position, 0.0, 1.0), color);
}

@fragment
fn line_fragment(stroke: Stroke) -> @location(0) vec4f {
    return stroke.color;
}
