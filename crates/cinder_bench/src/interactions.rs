//! Times property sets on one thread, in an app with the real plugins and no renderer.
//!
//! An interaction's time covers making its request, starting it, applying it after its delay, and
//! reading both of its reports.

use std::{
    fmt::Write,
    time::{Duration, Instant},
};

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*, time::TimeUpdateStrategy};
use bevy_cinder::{EffectLoaderPlugin, ImpactPlugin, properties::*};

use crate::tick::{Rig, Table};

pub const COLUMNS: &[&str] = &["count", "ms", "ns_each"];

const INTERACTIONS: usize = 1_000_000;
const IDLE_FRAMES: usize = 2001;

/// The stock and the wounds are deep enough that no request is refused.
const RULES: &str = r#"<Container name="fountain">
  <PropertySet name="orc">
    <Property name="maxHealth" value="2000000000"/>
    <Property name="health" value="maxHealth / 100"/>
    <Parameter name="harm" value="1 - health / maxHealth"/>
    <OnDamage run="heal"/>
  </PropertySet>
  <PropertySet name="this">
    <Property name="healAmount" value="20"/>
    <Property name="stock" value="2000000"/>
    <Interaction with="orc" name="heal" delay="DELAY">
      <Requirement check="this.stock > 0"/>
      <Requirement check="actor.health &lt; actor.maxHealth"/>
      <Modifier target="actor.health" value="Min(actor.health + this.healAmount, actor.maxHealth)"/>
      <Modifier target="this.stock" value="this.stock - 1"/>
    </Interaction>
  </PropertySet>
</Container>"#;

pub fn run(table: &mut Table) -> Result {
    table.row("heal, 100 pairs", || heal(100, 10_000, "1000"))?;
    table.row("heal, 50,000 pairs", || heal(50_000, 10_000, "1000"))?;
    table.row("heal, all in one frame", || heal(50_000, INTERACTIONS, "1000"))?;
    table.row("heal, random delays", || heal(50_000, 10_000, "Random(1.0, 5000)"))?;
    table.row("heal, no delay", || heal(50_000, 10_000, "0"))?;
    table.row("idle frame, 2 instances", || idle(1))?;
    table.row("idle frame, 100,000 instances", || idle(50_000))?;
    table.row("reload, 100,000 instances", || reload(50_000))?;
    table.row("load, 1,000 sets", || load(1000))?;
    table.row("load, 10,000 sets", || load(10_000))
}

fn figures(count: usize, time: Duration) -> Vec<f64> {
    vec![count as f64, time.as_secs_f64() * 1e3, time.as_secs_f64() * 1e9 / count as f64]
}

fn file(delay: &str) -> Result<PropertyFile> {
    Ok(PropertyFile::parse("bench.xml", RULES.replace("DELAY", delay).as_bytes(), &mut Vec::new())?)
}

/// With each pair's orc and fountain.
fn game(pairs: usize, delay: &str) -> Result<(Rig, Handle<PropertyFile>, Vec<[Entity; 2]>)> {
    let mut rig = Rig::new();
    rig.add_plugins((
        EffectLoaderPlugin::default(),
        ImpactPlugin,
        PropertiesPlugin,
        PropertyEffectsPlugin,
    ))
    .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / 60.0)));
    for (_, schedule) in rig.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    let rules = rig.world_mut().add_asset(file(delay)?);
    rig.world_mut().resource_mut::<PropertyFiles>().add(rules.clone());
    let mut pair =
        || ["orc", "fountain"].map(|set| rig.world_mut().spawn(Properties::new(set)).id());
    let pairs = (0..pairs).map(|_| pair()).collect();
    (0..3).for_each(|_| rig.update());
    Ok((rig, rules, pairs))
}

fn heal(pairs: usize, each_frame: usize, delay: &str) -> Result<Vec<f64>> {
    let (mut rig, _, pairs) = game(pairs, delay)?;
    // A prime stride visits the pairs out of their order in memory.
    let mut requests = (0..INTERACTIONS).map(|index| {
        let [orc, fountain] = pairs[index * 7919 % pairs.len()];
        Interact::new("heal", orc, fountain)
    });
    let (began, mut applied) = (Instant::now(), 0);
    while applied < INTERACTIONS {
        rig.world_mut().write_message_batch(requests.by_ref().take(each_frame));
        rig.update();
        for report in rig.world_mut().resource_mut::<Messages<InteractionReport>>().drain() {
            match report.outcome {
                Outcome::Applied => applied += 1,
                Outcome::Pending => {}
                other => return Err(format!("an interaction came to {other:?}").into()),
            }
        }
    }
    Ok(figures(applied, began.elapsed()))
}

/// The median of whole frames.
fn idle(pairs: usize) -> Result<Vec<f64>> {
    let (mut rig, ..) = game(pairs, "1000")?;
    let mut frame = || {
        let began = Instant::now();
        rig.update();
        began.elapsed()
    };
    let mut times: Vec<_> = (0..IDLE_FRAMES).map(|_| frame()).collect();
    Ok(figures(1, *times.select_nth_unstable(IDLE_FRAMES / 2).1))
}

fn reload(pairs: usize) -> Result<Vec<f64>> {
    let (mut rig, rules, _) = game(pairs, "1000")?;
    rig.world_mut().resource_mut::<Assets<PropertyFile>>().insert(&rules, file("500")?)?;
    let began = Instant::now();
    rig.update();
    Ok(figures(2 * pairs, began.elapsed()))
}

/// Reads and links sets in lines of ten, each with ten properties and an interaction.
fn load(sets: usize) -> Result<Vec<f64>> {
    let mut xml = String::from(r#"<Container name="many">"#);
    for set in 0..sets {
        let parent =
            if set % 10 == 0 { String::new() } else { format!(r#"extends="s{}""#, set - 1) };
        write!(
            xml,
            r#"<PropertySet name="s{set}" {parent}><Property name="base" value="{set}"/>"#
        )?;
        (1..10).try_for_each(|it| {
            write!(xml, r#"<Property name="p{set}_{it}" value="Max(base, {it}) * 2"/>"#)
        })?;
        write!(
            xml,
            r#"<Interaction name="use" with="s0"><Requirement check="actor.base > 0"/>
            <Modifier target="base" value="base - actor.base"/></Interaction></PropertySet>"#
        )?;
    }
    xml += "</Container>";
    let began = Instant::now();
    let file = PropertyFile::parse("many.xml", xml.as_bytes(), &mut Vec::new())?;
    let rules = Rules::link(&[file], &default(), &mut Vec::new())?;
    Ok(figures(rules.sets().len(), began.elapsed()))
}
