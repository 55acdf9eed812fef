#import cinder::particle::{Fragment, finish, particle_paint}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    return finish(in, particle_paint(in));
}
