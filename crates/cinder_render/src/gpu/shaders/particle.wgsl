// What a fragment shader for particles is made from, Cinder's own or a game's.
#define_import_path cinder::particle

#import bevy_pbr::mesh_view_bindings as scene
#ifdef TONEMAP_IN_SHADER
#import bevy_core_pipeline::tonemapping::tone_mapping
#endif
#ifdef DISTANCE_FOG
#import bevy_pbr::pbr_functions::apply_fog
#endif
#ifdef PARTICLE_LIT
#import cinder::lighting::light
#endif
#ifdef DEPTH_PREPASS
#import bevy_pbr::{prepass_utils::prepass_depth, view_transformations::depth_ndc_to_view_z}
#endif

const LAST_MIP = 5.0;
// The bits of a sprite's wrapping.
const MIRROR = vec2(1u, 2u);
const REPEAT = vec2(4u, 8u);

// Premultiplied, and in sRGB as stored.
@group(2) @binding(0) var atlas: texture_2d_array<f32>;
@group(2) @binding(1) var atlas_sampler: sampler;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    // From 0 to 1 across the particle, from its top left.
    @location(0) uv: vec2<f32>,
    // The frame's left, top, width and height in the atlas.
    @location(1) @interpolate(flat) rect: vec4<f32>,
    @location(2) @interpolate(flat) dark_and_layer: vec4<f32>,
    // Coverage, brightness, the cutoff, and whether it takes fog.
    @location(3) @interpolate(flat) style: vec4<f32>,
#ifdef PARTICLE_FULL
    // The particle's colour in sRGB, and its opacity.
    @location(4) tint: vec4<f32>,
    @location(5) world_position: vec3<f32>,
    // Of any length.
    @location(6) normal: vec3<f32>,
    // From 0 at birth to 1 at death.
    @location(7) life: f32,
    // Seconds.
    @location(8) age: f32,
    // From 0 to 1, and fixed at birth.
    @location(9) @interpolate(flat) random: f32,
    @location(10) @interpolate(flat) next_rect: vec4<f32>,
    @location(11) @interpolate(flat) next_layer_and_share: vec2<f32>,
    // Metres of softness, self-illumination, and wrapping.
    @location(12) @interpolate(flat) finishing: vec3<f32>,
#else
    @location(4) @interpolate(flat) tint: vec4<f32>,
#ifdef DISTANCE_FOG
    @location(5) world_position: vec3<f32>,
#endif
#endif
}

struct Paint {
    // Linear, and not premultiplied.
    color: vec3<f32>,
    // How much of that colour there is, from 0 to 1.
    alpha: f32,
    // 1 covers what is behind by `alpha`, and 0 only adds to it.
    coverage: f32,
}

// `spread` is how far the place in the picture moves from pixel to pixel, across and down.
fn sample_frame(rect: vec4<f32>, layer: f32, uv: vec2<f32>, spread: mat2x2<f32>) -> vec4<f32> {
    let texels_per_pixel = max(length(spread[0] * rect.zw), length(spread[1] * rect.zw));
    let mip = clamp(log2(texels_per_pixel), 0.0, LAST_MIP);
    // Stay half a texel of the coarser level inside the frame, so that no neighbour bleeds in.
    let margin = vec2(exp2(ceil(mip) - 1.0));
    let texel = clamp(uv * rect.zw, margin, max(rect.zw - margin, margin));
    let place = (rect.xy + texel) / vec2<f32>(textureDimensions(atlas));
    return textureSampleLevel(atlas, atlas_sampler, place, i32(layer), mip);
}

fn srgb_to_linear(color: vec3<f32>) -> vec3<f32> {
    return select(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, color <= vec3(0.04045));
}

// The look's picture at `in.uv`, with its colours and opacity.
fn particle_paint(in: Fragment) -> Paint {
    var uv = in.uv;
    var spread = mat2x2(dpdx(uv), dpdy(uv));
#ifdef PARTICLE_FULL
    let wrapping = vec2(u32(in.finishing.z));
    let mirrors = (wrapping & MIRROR) != vec2(0u);
    uv = select(uv, fract(uv), (wrapping & REPEAT) != vec2(0u));
    let from_middle = abs(2.0 * uv - 1.0);
    uv = select(uv, vec2(1.0 - from_middle.x, from_middle.y), mirrors);
    let density = select(vec2(1.0), vec2(2.0), mirrors);
    spread = mat2x2(spread[0] * density, spread[1] * density);
#endif
    var picture = sample_frame(in.rect, in.dark_and_layer.w, uv, spread);
#ifdef PARTICLE_FULL
    let next = in.next_layer_and_share;
    if next.y > 0.0 {
        picture = mix(picture, sample_frame(in.next_rect, next.x, uv, spread), next.y);
    }
#endif
    // Only a premultiplied picture has colour beyond its alpha.
    let amount = max(max(picture.r, picture.g), max(picture.b, picture.a));
    let shade = picture / max(amount, 1e-4);
    let color = srgb_to_linear(mix(in.dark_and_layer.rgb, in.tint.rgb, shade.rgb));
    return Paint(color * in.style.y, amount * in.tint.a, select(1.0, shade.a, amount > 0.0) * in.style.x);
}

#ifdef PARTICLE_FULL
// The share that is left of a particle near something solid.
fn softness(in: Fragment) -> f32 {
#ifdef DEPTH_PREPASS
#ifndef WEBGL2
    if in.finishing.x > 0.0 {
        let solid = depth_ndc_to_view_z(max(prepass_depth(in.position, 0u), 1e-12));
        return smoothstep(0.0, in.finishing.x, depth_ndc_to_view_z(in.position.z) - solid);
    }
#endif
#endif
    return 1.0;
}
#endif

// Applies the look's light, soft edges, fog and blend, and the camera's tone mapping.
fn finish(in: Fragment, paint: Paint) -> vec4<f32> {
    var color = paint.color;
    var alpha = saturate(paint.alpha);
#ifdef PARTICLE_LIT
    color = mix(light(color, in.finishing.y < 1.0, in.position, in.world_position, in.normal), color, in.finishing.y);
#endif
#ifdef PARTICLE_FULL
    alpha *= softness(in);
#endif

#ifdef DISTANCE_FOG
    // Fog lets a share through and adds its own colour, which only what covers may take.
    let eye = scene::view.world_position;
    let haze = apply_fog(scene::fog, vec4(0.0), in.world_position, eye, in.position.xy).rgb;
    let clear = apply_fog(scene::fog, vec4(1.0), in.world_position, eye, in.position.xy).rgb - haze;
#ifdef PARTICLE_MULTIPLY
    color = mix(color, mix(vec3(1.0), color, clear), in.style.w);
#else
    color = mix(color, color * clear + haze * paint.coverage, in.style.w);
#endif
#endif

#ifndef PARTICLE_MULTIPLY
#ifdef TONEMAP_IN_SHADER
    color = tone_mapping(vec4(color, 1.0), scene::view.color_grading).rgb;
#endif
#endif

#ifdef PARTICLE_DECAL
    if any(abs(in.uv - 0.5) > vec2(0.501)) {
        discard;
    }
#endif
#ifdef PARTICLE_WRITES_DEPTH
    if alpha < max(in.style.z, 1.0 / 255.0) {
        discard;
    }
#endif
#ifdef PARTICLE_SOLID
    alpha = 1.0;
#endif
    return vec4(color * alpha, alpha * paint.coverage);
}
