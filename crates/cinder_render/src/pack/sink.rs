//! Where a job writes.

use crate::{
    instance::{Instance, Texel},
    sort::Depth,
};

/// What sorting needs, beside each instance.
#[derive(Default)]
pub(crate) struct Keys<'a> {
    pub depths: &'a mut [Depth],
    pub ties: &'a mut [u64],
}

pub(crate) struct Sink<'a> {
    pub(super) instances: &'a mut [Instance],
    /// Empty if they are not to be sorted.
    pub(super) keys: Keys<'a>,
    /// The instances written so far.
    pub(super) len: usize,
    /// What is left of its share of the view's extras, and where among them that begins.
    extras: &'a mut [Texel],
    next_texel: u32,
}

impl<'a> Sink<'a> {
    pub fn new(
        instances: &'a mut [Instance],
        keys: Keys<'a>,
        (next_texel, extras): (u32, &'a mut [Texel]),
    ) -> Self {
        Self { instances, keys, len: 0, extras, next_texel }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, instance: Instance, depth: f32, tie: u64) {
        self.instances[self.len] = instance;
        if !self.keys.depths.is_empty() {
            (self.keys.depths[self.len], self.keys.ties[self.len]) = (Depth::new(depth), tie);
        }
        self.len += 1;
    }

    /// Returns the place of the first.
    #[inline(always)]
    pub(super) fn add_extras<const N: usize>(&mut self, texels: [Texel; N]) -> u32 {
        self.extras.split_off_mut(..N).expect("a job asks for its room").copy_from_slice(&texels);
        self.next_texel += N as u32;
        self.next_texel - N as u32
    }
}
