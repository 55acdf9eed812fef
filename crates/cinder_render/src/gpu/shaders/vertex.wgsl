#import bevy_pbr::mesh_view_bindings::view
#import cinder::particle::Fragment

// The Rust side has the same numbers.
const MAX_BRIGHTNESS = 16.0;
const SPRITES_PER_ROW = 256u;
const EXTRAS_WIDTH = 2048u;
const ON_TOP = 0x20000000u;
const SHEET = 1u;
const PATCH = 2u;

const TAU = 6.283185307;
// The share of its distance by which a decal is drawn nearer than its surface.
const DECAL_LIFT = 3e-4;
// Pixels by which rounding may shift a decal against its surface, and the most metres that it is
// lifted to make up for that. With no limit, one that is seen edge on would show through walls.
const DECAL_SHIFT = 0.125;
const MAX_SLANT_LIFT = 0.05;

@group(2) @binding(2) var sprites: texture_2d<f32>;
@group(3) @binding(0) var extras: texture_2d<u32>;

// One corner, in the world.
struct Corner {
    place: vec3<f32>,
    normal: vec3<f32>,
    uv: vec2<f32>,
    // As packed.
    tint: vec4<f32>,
    // The share of its next frame, its life, its age and its random number.
    own: vec4<f32>,
}

fn sprite_texel(sprite: u32, texel: u32) -> vec4<f32> {
    return textureLoad(sprites, vec2(sprite % SPRITES_PER_ROW * 4u + texel, sprite / SPRITES_PER_ROW), 0);
}

fn extra(index: u32) -> vec4<u32> {
    return textureLoad(extras, vec2(index % EXTRAS_WIDTH, index / EXTRAS_WIDTH), 0);
}

fn extra_floats(index: u32) -> vec4<f32> {
    return bitcast<vec4<f32>>(extra(index));
}

fn unpack_tint(words: vec2<u32>) -> vec4<f32> {
    return vec4(unpack2x16unorm(words.x), unpack2x16unorm(words.y));
}

fn turn(point: vec2<f32>, by: vec2<f32>) -> vec2<f32> {
    return vec2(point.x * by.x - point.y * by.y, point.x * by.y + point.y * by.x);
}

fn toward_eye(place: vec3<f32>) -> vec3<f32> {
    return select(view.world_from_view[2].xyz, view.world_position - place, view.clip_from_view[3].w == 0.0);
}

fn to_fragment(corner: Corner, sprite: u32, is_on_top: bool) -> Fragment {
    var out: Fragment;
    out.rect = sprite_texel(sprite, 0u);
    out.position = view.clip_from_world * vec4(corner.place, 1.0);
    if is_on_top {
        // Depth is reversed, so this is just behind the near plane and in front of all else.
        out.position.z = mix(out.position.w, out.position.z, 0.01);
    }
    if out.rect.z == 0.0 {
        out.position = vec4(0.0, 0.0, -1.0, 1.0);
    }
    out.uv = corner.uv;
    out.dark_and_layer = sprite_texel(sprite, 1u);
    out.style = sprite_texel(sprite, 2u);
    out.tint = corner.tint * vec4(vec3(MAX_BRIGHTNESS), 1.0);
#ifdef DISTANCE_FOG
    out.world_position = corner.place;
#endif
#ifdef PARTICLE_FULL
    let more = sprite_texel(sprite, 3u);
    out.world_position = corner.place;
    out.normal = corner.normal;
    out.life = corner.own.y;
    out.age = corner.own.z;
    out.random = corner.own.w;
    out.next_rect = sprite_texel(u32(more.x), 0u);
    out.next_layer_and_share = vec2(sprite_texel(u32(more.x), 1u).w, corner.own.x);
    out.finishing = vec3(select(more.y, 0.0, is_on_top), more.zw);
#endif
    return out;
}

struct Instance {
    @location(0) position: vec3<f32>,
    @location(1) size: vec2<f32>,
    @location(2) tint: vec4<f32>,
    @location(3) form: u32,
    @location(4) roll_and_sprite: vec2<u32>,
}

// The three axes of a sheet or a mesh, and what its corners have as their `own`.
struct Axes {
    matrix: mat3x3<f32>,
    own: vec4<f32>,
}

fn axes_of(instance: Instance) -> Axes {
    let first = instance.form % ON_TOP;
    let x = extra_floats(first);
    let y = extra_floats(first + 1u);
    let z = extra_floats(first + 2u);
    return Axes(mat3x3(x.xyz, y.xyz, z.xyz), vec4(x.w, y.w, z.w, f32(instance.roll_and_sprite.x) / 65536.0));
}

// What a matrix does to normals, apart from their length.
fn for_normals(matrix: mat3x3<f32>) -> mat3x3<f32> {
    return mat3x3(cross(matrix[1], matrix[2]), cross(matrix[2], matrix[0]), cross(matrix[0], matrix[1]));
}

#ifdef PARTICLE_QUAD
// The normal at a corner of a quad that is lit as if it were a ball.
fn round_normal(offset: vec3<f32>) -> vec3<f32> {
    return offset / max(length(offset), 1e-9) + 0.5 * view.world_from_view[2].xyz;
}

fn billboard_corner(instance: Instance, uv: vec2<f32>) -> Corner {
    let bits = vec3(instance.form, instance.form >> 10u, instance.form >> 20u) & vec3(1023u, 1023u, 511u);
    let shares = vec3<f32>(bits) / 511.0;
    let roll = f32(instance.roll_and_sprite.x) * (TAU / 65536.0);
    let rolled = turn(vec2(uv.x - 0.5, 0.5 - uv.y) * instance.size, vec2(cos(roll), sin(roll)));
    let flat = turn(rolled, shares.xy - 1.0);
    let offset = normalize(view.world_from_view[0].xyz) * flat.x + normalize(view.world_from_view[1].xyz) * flat.y;
    return Corner(instance.position + offset, round_normal(offset), uv, instance.tint, vec4(shares.z, 0.0, 0.0, 0.0));
}

fn sheet_corner(instance: Instance, uv: vec2<f32>) -> Corner {
    let axes = axes_of(instance);
    let offset = axes.matrix * vec3(uv.x - 0.5, 0.5 - uv.y, 0.0);
    let own = axes.matrix[2];
    let front = select(own, -own, dot(own, toward_eye(instance.position)) < 0.0);
    let normal = select(front, round_normal(offset), all(own == vec3(0.0)));
    return Corner(instance.position + offset, normal, uv, instance.tint, axes.own);
}

fn patch_corner(instance: Instance, index: u32) -> Corner {
    let first = instance.form % ON_TOP + (index & 1u) * 2u + (index >> 1u) * instance.roll_and_sprite.x;
    let place_and_v = extra_floats(first);
    let rest = extra(first + 1u);
    let u_and_life = unpack2x16unorm(rest.z);
    let own = vec4(instance.size.x, u_and_life.y, bitcast<f32>(rest.w), instance.size.y);
    return Corner(place_and_v.xyz, toward_eye(place_and_v.xyz), vec2(u_and_life.x, place_and_v.w), unpack_tint(rest.xy), own);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Fragment {
    let uv = vec2(f32(index & 1u), f32(index >> 1u));
    var corner = billboard_corner(instance, uv);
#ifdef PARTICLE_FULL
    if instance.form >> 30u == SHEET {
        corner = sheet_corner(instance, uv);
    } else if instance.form >> 30u == PATCH {
        corner = patch_corner(instance, index);
    }
#else
    // This stands in while the full shader is compiled, and leaves out what it cannot draw.
    corner.place = select(corner.place, instance.position, instance.form >> 30u != 0u);
#endif
    return to_fragment(corner, instance.roll_and_sprite.y, (instance.form & ON_TOP) != 0u);
}
#endif

#ifdef PARTICLE_MESH
struct MeshVertex {
    @location(5) position: vec3<f32>,
    @location(6) normal: vec3<f32>,
    @location(7) uv: vec2<f32>,
    @location(8) color: vec4<f32>,
}

@vertex
fn vertex(instance: Instance, mesh: MeshVertex) -> Fragment {
    let axes = axes_of(instance);
    let place = instance.position + axes.matrix * mesh.position;
    // The tip of a cone has no normal.
    let turned = for_normals(axes.matrix) * mesh.normal;
    let corner = Corner(place, turned / max(length(turned), 1e-18), mesh.uv, instance.tint * mesh.color, axes.own);
    return to_fragment(corner, instance.roll_and_sprite.y, (instance.form & ON_TOP) != 0u);
}
#endif

#ifdef PARTICLE_DECAL
struct DecalVertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) flat: vec2<f32>,
    @location(3) mark_and_surface: vec2<u32>,
}

@vertex
fn vertex(decal: DecalVertex) -> Fragment {
    let parts = extra(0u);
    let state = extra(1u + decal.mark_and_surface.x);
    let first = parts.x + 3u * decal.mark_and_surface.y;
    let rows = mat3x4(extra_floats(first), extra_floats(first + 1u), extra_floats(first + 2u));
    let matrix = transpose(mat3x3(rows[0].xyz, rows[1].xyz, rows[2].xyz));
    let tint = unpack_tint(state.xy);

    var place = vec4(decal.position, 1.0) * rows;
    let normal = normalize(for_normals(matrix) * decal.normal) * sign(determinant(matrix));
    // Coming straight toward the eye moves nothing on the screen. Far from the origin, rounding grows.
    let lift = DECAL_LIFT * distance(place, view.world_position) + 1e-6 * length(place);
    let way = normalize(toward_eye(place));
    let pixel = 2.0 * (view.clip_from_world * vec4(place, 1.0)).w / (view.clip_from_view[1].y * view.viewport.w);
    place += way * (lift + min(DECAL_SHIFT * abs(pixel) / max(abs(dot(normal, way)), 1e-6), MAX_SLANT_LIFT));
    let roll = f32(state.w >> 16u) * (TAU / 65536.0);
    let flat = turn(decal.flat, vec2(cos(roll), -sin(roll))) / unpack2x16float(state.z);
    // Only a game's own shader reads these.
    let own = vec4(0.0, extra_floats(parts.y + decal.mark_and_surface.x).yzw);
    var out = to_fragment(Corner(place, normal, vec2(0.5 + flat.x, 0.5 - flat.y), tint, own), state.w & 0xffffu, false);
    if tint.a == 0.0 || determinant(matrix) == 0.0 {
        out.position = vec4(0.0, 0.0, -1.0, 1.0);
    }
    return out;
}
#endif
