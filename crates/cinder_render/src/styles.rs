//! Works out how each class is drawn, whenever one comes or goes.

use std::sync::Arc;

use bevy::prelude::*;
use bytemuck::Zeroable;
use cinder_effect::{Blend, Ghost, Look};
use cinder_sim::{ClassId, ParticleClass, ParticleClasses};

use crate::{
    atlas::{Atlas, Placed, Shape},
    material::{Detail, Material, Variant},
    model::ModelData,
    outside::OutsideAssets,
    sort::MAX_GROUPS,
    sprite::{MAX_SPRITES, Sprite},
    tile::Tile,
};

/// What the instances of one draw have in common.
#[derive(Clone, Default)]
pub(crate) struct Group {
    pub material: Material,
    pub model: Option<Arc<ModelData>>,
}

/// All that the GPU needs besides instances.
pub(crate) struct Sheet {
    pub shape: Shape,
    pub tiles: Vec<Placed>,
    pub sprites: Vec<Sprite>,
    pub groups: Vec<Group>,
    /// Every pipeline that a view may come to need.
    pub variants: Vec<Variant>,
}

/// How one look is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub first_sprite: u16,
    pub last_sprite: u16,
    /// Its place in [`Sheet::groups`].
    pub group: u16,
    pub detail: Detail,
}

impl Style {
    #[inline(always)]
    pub fn sprite(&self, frame: f32) -> u16 {
        self.first_sprite + (frame as u16).min(self.last_sprite - self.first_sprite)
    }
}

#[derive(Resource)]
pub(crate) struct Styles {
    atlas: Atlas,
    /// Those of the classes and of the outside assets.
    pub revisions: (u64, u64),
    /// By class: its look's, and then each of its ghosts'.
    by_class: Vec<Vec<Style>>,
    pub sheet: Arc<Sheet>,
}

impl Default for Styles {
    fn default() -> Self {
        let atlas = Atlas::default();
        Self { sheet: Arc::new(Sheet::new(&atlas)), atlas, revisions: (0, 0), by_class: Vec::new() }
    }
}

impl Styles {
    /// Its look's style and then its ghosts'; empty if it is not drawn.
    pub fn of(&self, class: ClassId) -> &[Style] {
        self.by_class.get(class.index()).map_or(&[], Vec::as_slice)
    }

    pub fn group(&self, style: &Style) -> &Group {
        &self.sheet.groups[usize::from(style.group)]
    }
}

pub(crate) fn follow_classes(
    classes: Res<ParticleClasses>,
    outside: Res<OutsideAssets>,
    mut styles: ResMut<Styles>,
) {
    let revisions = (classes.revision(), outside.revision);
    if styles.revisions == revisions {
        return;
    }
    let drawn: Vec<_> = classes.iter().map(|class| (class, parts(class))).collect();
    let tiles = drawn.iter().flat_map(|(_, parts)| parts).flat_map(|(_, tiles)| tiles);
    styles.atlas.hold(&tiles.map(|tile| (tile.key(), tile.clone())).collect());

    let mut sheet = Sheet::new(&styles.atlas);
    let mut by_class =
        vec![Vec::new(); classes.iter().map(|it| it.id().index() + 1).max().unwrap_or(0)];
    for (class, parts) in &drawn {
        if class.look().is_none_or(|look| outside.is_loading(look)) {
            continue;
        }
        let added =
            parts.iter().map(|(look, tiles)| sheet.add(look, tiles, &styles.atlas, &outside));
        by_class[class.id().index()] = added.collect::<Option<_>>().unwrap_or_else(|| {
            warn!(
                "particle class `{}` is not drawn: all classes together have over {MAX_SPRITES} frames, or over {MAX_GROUPS} mixes of shader, mesh and blend",
                class.name()
            );
            Vec::new()
        });
    }
    (styles.revisions, styles.by_class, styles.sheet) = (revisions, by_class, Arc::new(sheet));
}

/// A class's look and then one for each ghost, with their frames.
fn parts(class: &ParticleClass) -> Vec<(Look, Vec<Tile>)> {
    let Some(own) = class.look() else { return Vec::new() };
    let look_of = |ghost: &Ghost| Look {
        picture: ghost.picture.clone(),
        blend: if ghost.covers { Blend::Alpha } else { Blend::Add },
        fog: false,
        ..default()
    };
    let ghosts = own.flare.iter().flat_map(|flare| &flare.ghosts).map(look_of);
    let with_frames = |look| {
        let frames = Tile::frames(class, &look);
        (look, frames)
    };
    [own.clone()].into_iter().chain(ghosts).map(with_frames).collect()
}

impl Sheet {
    /// The commonest pipeline is made before any effect asks for it.
    fn new(atlas: &Atlas) -> Self {
        Self {
            shape: atlas.shape,
            tiles: atlas.placed.values().cloned().collect(),
            sprites: Vec::new(),
            groups: vec![Group::default()],
            variants: vec![Variant::default()],
        }
    }

    fn add(
        &mut self,
        look: &Look,
        tiles: &[Tile],
        atlas: &Atlas,
        outside: &OutsideAssets,
    ) -> Option<Style> {
        let (material, model) = (Material::of(look, outside.shader(look)), outside.model(look));
        let address = |model: &Option<Arc<ModelData>>| model.as_ref().map(Arc::as_ptr);
        let is_same = |it: &Group| it.material == material && address(&it.model) == address(&model);
        let group = self.groups.iter().position(is_same).unwrap_or(self.groups.len());
        let (first, detail) = (self.sprites.len(), Detail::of(look));
        if group >= MAX_GROUPS || first + tiles.len() > MAX_SPRITES {
            return None;
        }
        if group == self.groups.len() {
            self.groups.push(Group { material: material.clone(), model });
        }
        let probes = look.flare.is_some().then_some((Material::PROBES, Detail::Plain));
        for variant in probes.into_iter().chain([(material, detail)]) {
            if !self.variants.contains(&variant) {
                self.variants.push(variant);
            }
        }
        self.sprites.extend(tiles.iter().enumerate().map(|(frame, tile)| {
            let next = first + (frame + 1) % tiles.len();
            atlas.placed.get(&tile.key()).map_or(Sprite::zeroed(), |at| Sprite::new(look, at, next))
        }));
        let (first_sprite, last_sprite) = (first as u16, (self.sprites.len() - 1) as u16);
        Some(Style { first_sprite, last_sprite, group: group as u16, detail })
    }
}
