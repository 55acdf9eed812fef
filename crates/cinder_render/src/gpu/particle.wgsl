#import bevy_pbr::mesh_view_bindings::view
#ifdef TONEMAP_IN_SHADER
#import bevy_core_pipeline::tonemapping::tone_mapping
#endif

const TAU = 6.283185307;
const MAX_BRIGHTNESS = 16.0;
const SPRITES_PER_ROW = 256u;
const LAST_MIP = 5.0;

// Premultiplied, and in sRGB as stored.
@group(1) @binding(0) var atlas: texture_2d_array<f32>;
@group(1) @binding(1) var atlas_sampler: sampler;
@group(1) @binding(2) var sprites: texture_2d<f32>;

struct Instance {
    @location(0) position: vec3<f32>,
    @location(1) size: vec2<f32>,
    @location(2) tint: vec4<f32>,
    @location(3) heading: vec4<f32>,
    @location(4) roll_and_sprite: vec2<u32>,
}

struct Corner {
    @builtin(position) clip: vec4<f32>,
    // Texels from the top left of the frame.
    @location(0) texel: vec2<f32>,
    @location(1) @interpolate(flat) rect: vec4<f32>,
    @location(2) @interpolate(flat) tint: vec4<f32>,
    @location(3) @interpolate(flat) dark_and_layer: vec4<f32>,
    @location(4) @interpolate(flat) coverage: f32,
}

fn turn(point: vec2<f32>, by: vec2<f32>) -> vec2<f32> {
    return vec2(point.x * by.x - point.y * by.y, point.x * by.y + point.y * by.x);
}

// The way that something at `centre` seems to go on screen, or right if it comes straight on.
fn on_screen(heading: vec3<f32>, centre: vec3<f32>) -> vec2<f32> {
    let along = (view.view_from_world * vec4(heading, 0.0)).xyz;
    let is_perspective = view.clip_from_view[3].w == 0.0;
    let seen = select(along.xy, along.xy - centre.xy * along.z / centre.z, is_perspective);
    return select(vec2(1.0, 0.0), normalize(seen), length(seen) > 1e-3);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Corner {
    let sprite = instance.roll_and_sprite.y;
    let at = vec2(sprite % SPRITES_PER_ROW * 3u, sprite / SPRITES_PER_ROW);
    let rect = textureLoad(sprites, at, 0);
    // Coverage, whether it follows its heading, whether depth is tested, whether it is shown.
    let style = textureLoad(sprites, at + vec2(2u, 0u), 0);

    let uv = vec2(f32(index & 1u), f32(index >> 1u));
    let centre = (view.view_from_world * vec4(instance.position, 1.0)).xyz;
    let roll = f32(instance.roll_and_sprite.x) * (TAU / 65536.0);
    var offset = turn(vec2(uv.x - 0.5, 0.5 - uv.y) * instance.size * style.w, vec2(cos(roll), sin(roll)));
    if style.y > 0.0 {
        offset = turn(offset, on_screen(instance.heading.xyz * (1023.0 / 511.0) - 1.0, centre));
    }

    var out: Corner;
    out.clip = view.clip_from_view * vec4(centre.xy + offset, centre.z, 1.0);
    if style.z == 0.0 && out.clip.z < out.clip.w && out.clip.z > 0.0 {
        // Depth is reversed, so this is just behind the near plane and in front of all else.
        out.clip.z = out.clip.w * 0.9999;
    }
    out.texel = uv * rect.zw;
    out.rect = rect;
    out.tint = instance.tint * vec4(vec3(MAX_BRIGHTNESS), 1.0);
    out.dark_and_layer = textureLoad(sprites, at + vec2(1u, 0u), 0);
    out.coverage = style.x;
    return out;
}

fn srgb_to_linear(color: vec3<f32>) -> vec3<f32> {
    return select(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, color <= vec3(0.04045));
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let texels_per_pixel = max(length(dpdx(in.texel)), length(dpdy(in.texel)));
    let mip = clamp(log2(texels_per_pixel), 0.0, LAST_MIP);
    // Stay half a texel of the coarser level inside the frame, so that no neighbour bleeds in.
    let margin = vec2(exp2(ceil(mip) - 1.0));
    let texel = clamp(in.texel, margin, max(in.rect.zw - margin, margin));
    let uv = (in.rect.xy + texel) / vec2<f32>(textureDimensions(atlas));
    let picture = textureSampleLevel(atlas, atlas_sampler, uv, i32(in.dark_and_layer.w), mip);

    let shade = picture.rgb / max(picture.a, 1e-4);
    var color = srgb_to_linear(mix(in.dark_and_layer.rgb, in.tint.rgb, shade));
#ifdef TONEMAP_IN_SHADER
    color = tone_mapping(vec4(color, 1.0), view.color_grading).rgb;
#endif
    let alpha = picture.a * in.tint.a;
    return vec4(color * alpha, alpha * in.coverage);
}
