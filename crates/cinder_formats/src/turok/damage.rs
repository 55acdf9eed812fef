//! The entries of `defs/damageInfo.txt`.

use std::collections::{BTreeMap, HashMap};

use cinder_effect::{Action, Blast, Diagnostic, Scalar, Source, did_you_mean};

use super::{
    companions::find,
    document::Written,
    quantity::{BASE_LENGTH, OFF_SURFACE, UNIT, formula},
    tree::Node,
};
use crate::{Files, Importer};

const TABLE: &str = "defs/damageInfo.txt";
/// What `bImpact` deals at full speed.
const FATAL: f32 = 999_999.0;
/// The share of that speed from which it counts as reached, since it has been through metres.
const FULL_SPEED: f32 = 0.9999;
/// The most entries that a missing one is compared with.
const MAX_SUGGESTIONS: usize = 1024;

#[derive(Clone)]
pub(super) struct Harm {
    kind: String,
    amount: Scalar,
    /// In metres, like `radius`.
    knockback: f32,
    /// `None` unless it explodes.
    radius: Option<f32>,
    spares_owner: bool,
    details: BTreeMap<String, String>,
}

/// An entry for each of `names`. One that is missing has only its name, and the defaults.
pub(super) async fn load<'a>(
    importer: &mut Importer<impl Files>,
    referrer: &Source,
    names: &[Written<'a>],
) -> Result<HashMap<&'a str, Harm>, Diagnostic> {
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    for &name in names {
        // The early dialect names the file too.
        let (file, entry) = name.text.split_once('@').unwrap_or((TABLE, name.text));
        by_file.entry(file).or_default().push((name, entry));
    }
    let mut harms = HashMap::new();
    for (file, wanted) in by_file {
        harms.extend(wanted.iter().map(|(name, entry)| (name.text, Harm::named(entry))));
        let named_at = (referrer, wanted[0].0.at);
        let Some(path) = find(importer, named_at, "damage table", file).await else { continue };
        let source = importer.read_text(&path).await?;
        let table = Node::parse(&source)?.children;
        let entries: HashMap<_, _> =
            table.iter().map(|node| (node.key.text.to_ascii_lowercase(), node)).collect();
        for (name, entry) in wanted {
            if let Some(node) = entries.get(&entry.to_ascii_lowercase()) {
                harms.insert(name.text, Harm::read(node)?);
                continue;
            }
            let mut warning = referrer.missing(name.at, "damage class", entry);
            let known = table.iter().take(MAX_SUGGESTIONS).map(|node| node.key.text);
            warning.message += &did_you_mean(entry, known);
            importer.warn(warning);
        }
    }
    Ok(harms)
}

impl Harm {
    fn named(kind: &str) -> Self {
        Self {
            kind: kind.to_owned(),
            amount: Scalar::ONE,
            knockback: 0.0,
            radius: None,
            spares_owner: false,
            details: BTreeMap::new(),
        }
    }

    fn read(node: &Node) -> Result<Self, Diagnostic> {
        let radius = node.number("radius")?.max(0.0) * BASE_LENGTH * UNIT;
        let knockback = node.number("knockBackForce")? * UNIT;
        let details = node.children.iter().map(|key| (key.key.text.to_owned(), key.written()));
        Ok(Self {
            amount: amount(node)?,
            knockback: if node.flag("bKnockback")? { knockback } else { 0.0 },
            radius: node.flag("bExplode")?.then_some(radius),
            spares_owner: node.flag("bNoDamageSource")?,
            details: details.collect(),
            ..Self::named(node.key.text)
        })
    }

    /// What it does where the particle touches something.
    pub fn on_contact(&self) -> Vec<Action> {
        // A blast passes over the character that was hit.
        match self.radius {
            Some(_) => {
                vec![Action::If(formula("hit.character"), vec![self.deal(None)]), self.around()]
            }
            None => vec![self.deal(None)],
        }
    }

    /// What it does to what the particle is stuck to.
    pub fn pressed(&self) -> Action {
        if self.radius.is_some() { self.around() } else { self.deal(None) }
    }

    /// What it does anywhere else. With no radius it hurts nobody, but the game still hears of it.
    pub fn around(&self) -> Action {
        self.deal(Some(Blast {
            radius: self.radius.unwrap_or_default().into(),
            lift: OFF_SURFACE,
            environment: self.radius.is_some(),
            ..Blast::default()
        }))
    }

    fn deal(&self, blast: Option<Blast>) -> Action {
        Action::Damage {
            amount: self.amount.clone(),
            kind: self.kind.clone(),
            stun: Scalar::ZERO,
            knockback: self.knockback.into(),
            blast,
            spares_owner: self.spares_owner,
            once: false,
            details: self.details.clone(),
        }
    }
}

fn amount(node: &Node) -> Result<Scalar, Diagnostic> {
    let most = node.number_or("damage", 1.0)?;
    let factor = node.number_or("randomFactor", 1.0)?;
    let drawn = (factor < 1.0).then(|| format!("Random({}, {most})", factor * most));
    let full_speed = node.number("impactDamp")? * node.number("impactFalloff")? * UNIT;
    if !node.flag("bImpact")? || full_speed <= 0.0 {
        return Ok(drawn.map_or(most.into(), formula));
    }
    let (base, share) =
        (drawn.unwrap_or(most.to_string()), format!("velocity.length / {full_speed}"));
    Ok(formula(format!("If({share} < {FULL_SPEED}, {base} * {share}, {FATAL})")))
}
