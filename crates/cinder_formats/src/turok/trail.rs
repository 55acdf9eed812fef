//! Trails, which are found by name among the files in `trails/`.

use std::collections::{BTreeMap, HashMap};

use cinder_effect::{
    Class, Diagnostic, Edge, Emitter, Look, MAX_EDGES, Motion, Rate, Rgba, Ribbon, RibbonAxes,
    Scalar, Source, TICK, Variable,
};
use glam::Vec3;

use super::{
    document::Definition,
    quantity::{UNIT, formula},
    translate::Translation,
    tree::Node,
};
use crate::{Files, Importer};

/// The most trails of one definition.
const MAX_TRAILS: usize = 32;
const KEYS: [&str; 5] = ["lifeTime", "fadeOutTime", "edgeLifeTime", "scale", "bCloseEdges"];
const VERTICES: [&str; 2] = ["vertex_start", "vertex_end"];
/// The variable for the seconds that the whole trail had left when a point of it was laid.
const LEFT: &str = "trail_left";

pub(super) struct Trail {
    /// Seconds that the whole of it lasts, if there is a limit.
    seconds: Option<f32>,
    /// One point along it.
    class: Class,
}

/// The trails that `definitions` name, by their names in lower case, less any that are missing.
pub(super) async fn load(
    importer: &mut Importer<impl Files>,
    source: &Source,
    definitions: &[Definition<'_>],
) -> Result<HashMap<String, Trail>, Diagnostic> {
    let mut wanted = BTreeMap::new();
    for definition in definitions {
        for (index, name) in definition.trail_names().enumerate() {
            if index == MAX_TRAILS {
                return Err(source.error(name.at, format!("more than {MAX_TRAILS} trails")));
            }
            wanted.entry(name.text.to_lowercase()).or_insert(name);
        }
    }
    let mut trails = HashMap::new();
    if wanted.is_empty() {
        return Ok(trails);
    }
    // The folder may hold other kinds of file, and a broken one may not hold the trails wanted.
    let mut fault = None;
    for path in importer.files_in(source.path(), "trails").await {
        let file = importer.read_text(&path).await?;
        let nodes = Node::parse(&file).map(|root| root.children).unwrap_or_else(|error| {
            if file.text().to_lowercase().contains(VERTICES[0]) {
                fault.get_or_insert(error);
            }
            Vec::new()
        });
        for node in nodes {
            if let Some((name, _)) = wanted.remove_entry(&node.key.text.to_lowercase()) {
                let mut warnings = Vec::new();
                trails.insert(name, Trail::read(&node, &mut warnings)?);
                warnings.into_iter().for_each(|warning| importer.warn(warning));
            }
        }
    }
    if let Some(fault) = fault.filter(|_| !wanted.is_empty()) {
        return Err(fault);
    }
    for name in wanted.values() {
        importer.warn(source.missing(name.at, "trail", name.text));
    }
    Ok(trails)
}

impl Trail {
    fn read(node: &Node, warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        warnings.extend(node.unknown(&KEYS, |child| edge_number(child).is_some()));
        let numbered = node.children.iter().filter_map(|child| Some((edge_number(child)?, child)));
        let edges: BTreeMap<_, _> = numbered.collect();
        if !(2..=MAX_EDGES).contains(&edges.len()) {
            let cause = format!("a trail needs from 2 to {MAX_EDGES} edges, not {}", edges.len());
            return Err(node.error(cause));
        }
        let ribbon = Ribbon {
            axes: RibbonAxes::Camera,
            closed: node.flag("bCloseEdges")? && edges.len() > 2,
            edges: edges.values().map(|node| edge(node, warnings)).collect::<Result<_, _>>()?,
            ..Ribbon::default()
        };
        let seconds = Some(node.number("lifeTime")?).filter(|seconds| *seconds > 0.0);
        let alpha = match (seconds, node.number("fadeOutTime")?) {
            (None, _) => Scalar::ONE,
            (_, fade) if fade > 0.0 => formula(format!("({LEFT} - age) / {fade}")),
            _ => formula(format!("age < {LEFT}")),
        };
        let size = (node.number("scale")? * UNIT).into();
        let class = Class {
            lifetime: node.number("edgeLifeTime")?.max(0.0).into(),
            decorative: true,
            motion: Motion::Still,
            variables: Vec::from_iter(seconds.map(|all| Variable::Number(LEFT.into(), all.into()))),
            look: Some(Look { ribbon: Some(ribbon), size, alpha, ..Look::default() }),
            ..Class::default()
        };
        Ok(Self { seconds, class })
    }
}

fn edge_number(node: &Node) -> Option<u32> {
    node.key.text.to_ascii_lowercase().strip_prefix("edge_")?.parse().ok()
}

fn edge(node: &Node, warnings: &mut Vec<Diagnostic>) -> Result<Edge, Diagnostic> {
    warnings.extend(node.unknown(&VERTICES, |_| false));
    let [start, end] = VERTICES.map(|key| {
        let Some(vertex) = node.get(key) else { return Ok((Vec3::ZERO, Rgba([0.0; 4]))) };
        warnings.extend(vertex.unknown(&["pos", "color", "alpha"], |_| false));
        // From left, backward and up to the camera's right, up and back.
        let [left, back, up] = vertex.vector("pos")?.to_array();
        let color = vertex.vector("color")?.extend(vertex.number("alpha")?) / 255.0;
        let color = Rgba(color.to_array().map(|channel| channel.clamp(0.0, 1.0)));
        Ok::<_, Diagnostic>((Vec3::new(-left, up, back) + 0.0, color))
    });
    let ((at, color), (end_at, end_color)) = (start?, end?);
    Ok(Edge { at, color, end_at: Some(end_at), end_color: Some(end_color) })
}

impl Translation<'_> {
    /// Gives the class an emitter for each of its trails, and the effect a class.
    pub fn add_trails(&mut self) {
        let trails = &self.companions.trails;
        let names = self.definition.trail_names();
        for (trail, number) in names.filter_map(|it| trails.get(&it.text.to_lowercase())).zip(1..) {
            let class = format!("{} trail {number}", self.name);
            let left = |all| Variable::Number(LEFT.into(), formula(format!("{all} - age")));
            self.class.emitters.push(Emitter {
                rate: Rate::Every(TICK.into()),
                duration: trail.seconds,
                set: Vec::from_iter(trail.seconds.map(left)),
                ..Emitter::one(&class)
            });
            self.effect.classes.insert(class, trail.class.clone());
        }
    }
}
