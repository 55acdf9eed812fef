//! Property sets, alone and joined to effects.

mod effects;
mod formulas;
mod interactions;
mod load_errors;
mod reloading;
mod sets;
mod worked_cases;

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_cinder::{
    effect::{Diagnostic, Place},
    properties::*,
};

use crate::harness::Game;

const FOUNTAIN: &str = r#"<Container name="this">
  <PropertySet name="orc">
    <Property name="maxHealth" type="int" value="100"/>
    <Property name="health" type="int" value="maxHealth - 30"/>
  </PropertySet>
  <PropertySet name="this">
    <Property name="healAmount" type="int" value="20"/>
    <Property name="stock" type="int" value="2"/>
    <Interaction with="orc" name="heal" delay="1000">
      <Requirement check="this.stock > 0"/>
      <Requirement check="actor.health &lt; actor.maxHealth"/>
      <Modifier target="actor.health" value="Min(actor.health + this.healAmount, actor.maxHealth)"/>
      <Modifier target="this.stock" value="this.stock - 1"/>
    </Interaction>
  </PropertySet>
</Container>"#;

/// The built-in functions, and some of a game's.
fn functions() -> PropertyFunctions {
    let mut functions = PropertyFunctions::default();
    functions.add("Return3And10", 0, 2, |call| {
        call.push(10);
        call.push(3);
        Ok(())
    });
    functions.add("Sub", 2, 1, |call| {
        let difference = call.pop::<i32>()? - call.pop::<i32>()?;
        call.push(difference);
        Ok(())
    });
    functions
}

fn contained(xml: &str) -> String {
    format!(r#"<Container name="this">{xml}</Container>"#)
}

/// Links one file, and returns its warnings too.
fn link(path: &str, xml: &str) -> (Result<Rules, Diagnostic>, Vec<Diagnostic>) {
    let mut warnings = Vec::new();
    let file = PropertyFile::parse(path, xml.as_bytes(), &mut warnings);
    (file.and_then(|file| Rules::link(&[file], &functions(), &mut warnings)), warnings)
}

fn line_and_column(diagnostic: &Diagnostic) -> (usize, usize) {
    match *diagnostic.place {
        Place::Text { line, column, .. } => (line, column),
        _ => panic!("no line in: {diagnostic}"),
    }
}

#[track_caller]
fn error_of(outcome: Outcome) -> String {
    match outcome {
        Outcome::Error(error) => error.message.clone(),
        other => panic!("expected an error, and it came to {other:?}"),
    }
}

/// What a formula gives as a property of a type, or why it gives nothing.
fn evaluate(functions: PropertyFunctions, kind: &str, formula: &str) -> Result<Value, String> {
    let xml = format!(
        r#"<PropertySet name="it"><Property name="x" type="{kind}" value="({formula})"/></PropertySet>"#
    );
    let instance = PropertyFile::parse("a.xml", xml.as_bytes(), &mut Vec::new())
        .and_then(|file| Rules::link(&[file], &functions, &mut Vec::new()))
        .and_then(|rules| rules.instantiate(&Properties::new("it"), &mut PropertyRng::seeded(1)));
    instance.map(|it| it.get("x").unwrap().clone()).map_err(|error| error.message)
}

impl Game {
    /// A game with no particles.
    fn bare(assets: AssetPlugin) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, assets, PropertiesPlugin))
            .insert_resource(functions())
            .insert_resource(PropertyRng::seeded(1))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
            .insert_resource(Time::<Virtual>::from_max_delta(Duration::MAX))
            .update();
        Self(app)
    }

    fn ruled_by(files: &[(&str, &str)]) -> Self {
        let mut game =
            Self::bare(AssetPlugin { watch_for_changes_override: Some(false), ..default() });
        for (path, xml) in files {
            let file = PropertyFile::parse(path, xml.as_bytes(), &mut Vec::new()).unwrap();
            let handle = game.world_mut().add_asset(file);
            game.files().add(handle);
        }
        game.update();
        assert_eq!(game.files().error(), None);
        game
    }

    /// With the contents of one container.
    fn with_rules(xml: &str) -> Self {
        Self::ruled_by(&[("rules.xml", &contained(xml))])
    }

    /// With an orc and a fountain.
    fn at_the_fountain() -> (Self, Entity, Entity) {
        let mut game = Self::ruled_by(&[("fountain.xml", FOUNTAIN)]);
        let [orc, fountain] = game.create(["orc", "fountain"]);
        (game, orc, fountain)
    }

    fn files(&mut self) -> Mut<'_, PropertyFiles> {
        self.world_mut().resource_mut()
    }

    fn request_rules(&mut self, path: &str) -> Handle<PropertyFile> {
        let handle = self.world().load_asset(path.to_owned());
        self.files().add(handle.clone());
        handle
    }

    fn wait_for_rules(&mut self) {
        self.until("the rules to load", |game| (!game.files().is_loading()).then_some(()));
    }

    fn create<const N: usize>(&mut self, sets: [&str; N]) -> [Entity; N] {
        sets.map(|set| self.spawn(Properties::new(set)))
    }

    fn instance(&self, entity: Entity) -> &Properties {
        self.world().get(entity).unwrap()
    }

    fn instance_mut(&mut self, entity: Entity) -> Mut<'_, Properties> {
        self.world_mut().get_mut(entity).unwrap()
    }

    #[track_caller]
    fn int(&self, entity: Entity, name: &str) -> i32 {
        self.instance(entity).int(name).unwrap()
    }

    /// Asks for an interaction, and returns what it comes to at once.
    #[track_caller]
    fn ask(&mut self, name: &str, actor: Entity, target: Entity) -> Outcome {
        self.world_mut().write_message(Interact::new(name.to_owned(), actor, target));
        let mut outcomes = self.pass(0);
        assert_eq!(outcomes.len(), 1, "{outcomes:?}");
        outcomes.remove(0)
    }

    /// Runs one frame of this length, and returns what it reports.
    fn pass(&mut self, milliseconds: u64) -> Vec<Outcome> {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            milliseconds,
        )));
        self.update();
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        self.messages::<InteractionReport>().into_iter().map(|report| report.outcome).collect()
    }
}
