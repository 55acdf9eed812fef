#import cinder::particle::{Fragment, Paint, finish}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let place = in.uv * 2.0 - 1.0;
    let radius = length(place);
    let film = 0.55 + 0.45 * cos(6.28 * (in.random + 0.5 * in.age + 0.4 * place.y + vec3(0.0, 0.33, 0.67)));
    let rim = 0.03 + pow(radius, 6.0);
    let glint = 1.0 - smoothstep(0.05, 0.2, distance(place, vec2(-0.4, -0.45)));
    let whole = (1.0 - smoothstep(0.92, 1.0, radius)) * (1.0 - smoothstep(0.9, 1.0, in.life));
    return finish(in, Paint(film + 2.0 * glint, (rim + glint) * whole * in.tint.a, 0.5));
}
