#define_import_path cinder::lighting

#ifdef PARTICLE_QUAD
#import bevy_pbr::{
    clustered_forward::{
        get_clusterable_object_id, unpack_clusterable_object_index_ranges, view_fragment_cluster_index
    },
    lighting::getDistanceAttenuation,
    mesh_view_bindings::{clustered_lights, lights, view},
    mesh_view_types as types,
    shadows::{fetch_directional_shadow, fetch_point_shadow, fetch_spot_shadow},
}
#import bevy_render::maths::PI

// Light reaches round smoke and through thin things, so no side is black.
fn spread(normal: vec3<f32>, to_light: vec3<f32>) -> f32 {
    return (0.6 + 0.4 * dot(normal, to_light)) / PI;
}

fn spot_cone(id: u32, to_light: vec3<f32>) -> f32 {
    let data = clustered_lights.data[id].light_custom_data;
    let points_down = (clustered_lights.data[id].flags & types::POINT_LIGHT_FLAGS_SPOT_LIGHT_Y_NEGATIVE) != 0u;
    let rise = sqrt(max(0.0, 1.0 - dot(data.xy, data.xy))) * select(1.0, -1.0, points_down);
    let share = saturate(dot(-vec3(data.x, rise, data.y), to_light) * data.z + data.w);
    return share * share;
}

// Quads are drawn many deep, so they get a light that is far cheaper than a surface's.
fn light(color: vec3<f32>, is_lit: bool, pixel: vec4<f32>, place: vec3<f32>, facing: vec3<f32>) -> vec3<f32> {
    if !is_lit {
        return color;
    }
    let world = vec4(place, 1.0);
    let normal = normalize(facing);
    let depth = (view.view_from_world * world).z;
    var sum = lights.ambient_color.rgb;

    for (var id = 0u; id < lights.n_directional_lights; id++) {
        let to_light = lights.directional_lights[id].direction_to_light;
        var share = spread(normal, to_light);
        if (lights.directional_lights[id].flags & types::DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u {
            share *= fetch_directional_shadow(id, world, to_light, depth, pixel.xy);
        }
        sum += lights.directional_lights[id].color.rgb * share;
    }

    let cluster = view_fragment_cluster_index(pixel.xy, depth, view.clip_from_view[3].w == 1.0);
    let ranges = unpack_clusterable_object_index_ranges(cluster);
    for (var nth = ranges.first_point_light_index_offset; nth < ranges.first_reflection_probe_index_offset; nth++) {
        let id = get_clusterable_object_id(nth);
        let lamp = &clustered_lights.data[id];
        let offset = (*lamp).position_radius.xyz - place;
        let to_light = normalize(offset);
        // A quad stands for a volume, and must not flare up where a light is in its very plane.
        let falloff = getDistanceAttenuation(max(dot(offset, offset), 0.1), (*lamp).color_inverse_square_range.w);
        var share = spread(normal, to_light) * falloff;
        let has_shadows = ((*lamp).flags & types::POINT_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u;
        if nth >= ranges.first_spot_light_index_offset {
            share *= spot_cone(id, to_light);
            if has_shadows {
                share *= fetch_spot_shadow(id, world, to_light, (*lamp).shadow_map_near_z, pixel.xy);
            }
        } else if has_shadows {
            share *= fetch_point_shadow(id, world, to_light, pixel.xy);
        }
        sum += (*lamp).color_inverse_square_range.rgb * share;
    }
    return color * sum * view.exposure;
}

#else
#import bevy_pbr::{
    mesh_types::MESH_FLAGS_SHADOW_RECEIVER_BIT,
    mesh_view_bindings::view,
    pbr_functions::{apply_pbr_lighting, calculate_view},
    pbr_types::pbr_input_new,
}

// Meshes and decals are lit by Bevy, as a matt surface is. Bevy takes derivatives, so all take part.
fn light(color: vec3<f32>, is_lit: bool, pixel: vec4<f32>, place: vec3<f32>, facing: vec3<f32>) -> vec3<f32> {
    var surface = pbr_input_new();
    surface.material.base_color = vec4(color, 1.0);
    surface.material.perceptual_roughness = 1.0;
    surface.material.metallic = 0.0;
    surface.material.reflectance = vec3(0.0);
    surface.frag_coord = pixel;
    surface.world_position = vec4(place, 1.0);
    surface.is_orthographic = view.clip_from_view[3].w == 1.0;
    surface.V = calculate_view(surface.world_position, surface.is_orthographic);
    // The face itself tells whether this is its back; a smooth normal may look away at an outline.
    let face = cross(dpdy(place), dpdx(place));
    surface.N = normalize(facing) * select(1.0, -1.0, dot(face, facing) * dot(face, surface.V) < 0.0);
    surface.world_normal = surface.N;
    surface.flags = MESH_FLAGS_SHADOW_RECEIVER_BIT;
    return select(color, apply_pbr_lighting(surface).rgb, is_lit);
}
#endif
