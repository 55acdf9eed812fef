//! The join with effects, all of it said in files.

use bevy_cinder::{ImpactPlayer, prelude::*};
use tempfile::TempDir;

use super::*;
use crate::harness::{assert_near, single, write};

/// Shoots along +X, and deals 10 of the kind `bullet`.
const GUN: &str = r#"(emitters: [(class: "slug", rate: Once, direction: Toward(1, 0, 0), speed: 20)],
    classes: { "slug": (on: { HitWall: [Damage(amount: 10, stun: 2, kind: "bullet"), Die] }) })"#;
const SMOKE: &str = r#"(parameters: { "harm": 0 },
    emitters: [(class: "puff", rate: PerSecond("100 * harm"), speed: 0)], classes: { "puff": () })"#;
const FLASH: &str = r#"(parameters: { "stars": 1 },
    emitters: [(class: "star", rate: Once, count: "stars", speed: 0)], classes: { "star": () })"#;

const SHOT: &str = r#"<OnDamage kind="bullet" run="shot"/>
    <Interaction name="shot" with="gunner">
      <Modifier target="health" value="health - hit.amount * gunner.power"/>
      <Modifier target="gunner.hits" value="gunner.hits + 1"/>
    </Interaction>"#;

/// With this in the set `machine`.
fn rules(machine: &str) -> String {
    contained(&format!(
        r#"<PropertySet name="gunner"><Property name="power" value="1"/><Property name="hits" value="0"/></PropertySet>
        <PropertySet name="machine">
          <Property name="health" value="100"/><Property name="note" type="string" value=""/>{machine}
        </PropertySet>
        <PropertySet name="heir" extends="machine"/>"#
    ))
}

#[derive(Deref, DerefMut)]
struct Range {
    #[deref]
    game: Game,
    folder: TempDir,
    machine: Entity,
}

impl Range {
    /// A machine whose body, which is its child, has its near face at x = 4.
    fn new(machine: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("fx/smoke.fx.ron", SMOKE),
            ("rules/flash.fx.ron", FLASH),
            ("rules/a.xml", &rules(machine)),
        ] {
            write(folder.path(), name, text);
        }
        let mut game = Game::in_folder(folder.path(), true);
        game.add_plugins((PropertiesPlugin, PropertyEffectsPlugin));
        game.request_rules("rules/a.xml");
        let _held = ["fx/smoke.fx.ron", "rules/flash.fx.ron"].map(|path| game.load(path));
        game.wait_for_rules();
        assert_eq!(game.files().error(), None);
        let body = (ParticleCollider::solid("metal"), ColliderShape::new(Cuboid::from_length(2.0)));
        let machine = game.spawn((
            Properties::new("heir"),
            Transform::from_xyz(5.0, 0.0, 0.0),
            children![body],
        ));
        game.update();
        Self { game, folder, machine }
    }

    /// A gunner with a gun for a child, which fires at once.
    fn gunner(&mut self, power: i32, gun: &str) -> Entity {
        let gunner =
            self.spawn((Properties::new("gunner").with("power", power), Transform::default()));
        self.play_with(gun, |player| (player, ChildOf(gunner)));
        gunner
    }

    fn wait(&mut self, seconds: f64) -> &mut Self {
        self.frames((seconds * 60.0) as u32, 60.0);
        self
    }

    fn health(&self) -> i32 {
        self.int(self.machine, "health")
    }

    fn set_health(&mut self, health: i32) {
        let machine = self.machine;
        self.instance_mut(machine).set("health", health).unwrap();
    }

    fn act(&mut self, name: &str) -> Outcome {
        let machine = self.machine;
        self.ask(name, machine, machine)
    }

    fn carried(&mut self) -> Vec<Entity> {
        let world = self.world_mut();
        world.query_filtered::<Entity, With<EffectTag>>().iter(world).collect()
    }

    /// Saves the rules anew, and waits until they are in force.
    fn edit(&mut self, machine: &str) {
        let (mark, entity) = (format!("edit{}", machine.len()), self.machine);
        let marked = rules(&format!(r#"{machine}<Property name="{mark}" value="1"/>"#));
        // As some editors do.
        write(self.folder.path(), "draft", marked);
        std::fs::rename(self.folder.path().join("draft"), self.folder.path().join("rules/a.xml"))
            .unwrap();
        self.until("the edit", |game| game.instance(entity).int(&mark));
    }
}

#[test]
fn damage_runs_an_interaction_between_the_owner_and_what_was_hit() {
    for per_second in [30, 60, 1000] {
        let mut range = Range::new(SHOT);
        let gunner = range.gunner(3, GUN);
        range.gunner(1, &GUN.replace("bullet", "water"));
        range.frames(per_second / 2, per_second.into());
        assert_eq!((range.health(), range.int(gunner, "hits")), (70, 1));
    }
}

#[test]
fn formulas_read_the_hit() {
    let mut range = Range::new(
        r#"<OnHit class="slug" run="note"/><OnHit class="other" run="spoil"/><OnDamage run="note"/><OnDamage class="slug" run="note"/>
        <Interaction name="note" with="gunner">
          <Modifier target="note" value="note + hit.class + hit.speed + hit.surface + hit.amount + hit.kind + hit.stun + ' '"/>
        </Interaction>
        <Interaction name="spoil" with="gunner"><Modifier target="note" value="'spoilt'"/></Interaction>"#,
    );
    range.gunner(1, GUN);
    range.wait(0.5);
    assert_eq!(
        range.instance(range.machine).get("note"),
        Some(&"slug20metal00 slug20metal10bullet2 ".into())
    );
}

#[test]
fn a_blast_hurts_by_its_falloff() {
    let mut range = Range::new(SHOT);
    let machine = range.machine;
    range.world_mut().entity_mut(machine).insert(ParticleCharacter::default());
    let bomb =
        r#"lifetime: 0.1, on: { Die: [Damage(amount: 40, kind: "bullet", blast: (radius: 10))] }"#;
    range.gunner(1, &single("speed: 0", bomb, ""));
    assert_eq!(range.wait(0.5).health(), 80);
}

#[test]
fn a_shot_outlives_its_shooter_and_one_with_no_owner_gets_a_new_instance() {
    let mut range = Range::new(SHOT);
    let gunner = range.gunner(3, GUN);
    range.wait(0.1).world_mut().despawn(gunner);
    assert_eq!(range.wait(0.5).health(), 70);
    range.play(GUN);
    assert_eq!(range.wait(0.5).health(), 60);
    assert_eq!(range.all::<Properties>().len(), 1);
}

#[test]
fn a_muted_shot_and_a_stranger_change_nothing() {
    let mut range = Range::new(&format!(r#"{SHOT}<OnHit run="shot"/>"#));
    let gunner = range.spawn(Properties::new("gunner"));
    range.play_with(GUN, |player| player.with_shooter(gunner).without_damage());
    range.play_with(GUN, |player| (player, Properties::new("machine")));
    range.wait(0.5);
    assert_eq!((range.health(), range.int(gunner, "hits")), (100, 0));
}

const SMOKES: &str = r#"<Effect name="smoke" file="..\fx\smoke.fx.ron" offset="0, 2, 0">
    <Parameter name="harm" value="1 - health / 100"/></Effect>"#;

#[test]
fn a_carried_effect_follows_the_properties_and_goes_with_them() {
    let mut range = Range::new(SMOKES);
    assert_eq!(range.wait(0.5).born("puff"), 0);
    range.set_health(75);
    assert!((24..=25).contains(&range.wait(1.0).born("puff")));
    assert_near(range.particles("puff")[0].position, vec3(5.0, 2.0, 0.0), 1e-4);
    let machine = range.machine;
    range.world_mut().entity_mut(machine).remove::<Properties>();
    assert_eq!(range.wait(0.1).carried(), []);
}

#[test]
fn a_sets_parameter_reaches_the_games_own_players_that_have_it() {
    let mut range = Range::new(r#"<Parameter name="harm" value="health &lt; 50"/>"#);
    let machine = range.machine;
    let [smoke, flash] =
        [SMOKE, FLASH].map(|ron| range.play_with(ron, |player| (player, ChildOf(machine))));
    assert_eq!(range.wait(0.1).player(smoke).parameter("harm"), Some(0.0));
    range.set_health(10);
    range.wait(0.1);
    assert_eq!([smoke, flash].map(|it| range.player(it).parameter("harm")), [Some(1.0), None]);
}

#[test]
fn edits_reach_carried_effects_and_disturb_no_others() {
    let mut range = Range::new(SMOKES);
    let players = range.carried();
    range.edit(&SMOKES.replace("1 - health / 100", "health / 200"));
    assert_eq!((range.carried(), range.player(players[0]).parameter("harm")), (players, Some(0.5)));
    range.edit(r#"<Effect name="smoke" file="flash.fx.ron"/>"#);
    assert_eq!((range.wait(0.1).born("star"), range.carried().len()), (1, 1));
    range.edit("");
    assert_eq!(range.carried(), []);
}

#[test]
fn an_interaction_plays_an_effect_where_the_hit_landed() {
    let play = r#"<Play file="flash.fx.ron" on="hit" offset="0 1 0"><Parameter name="stars" value="health / hit.amount"/></Play>"#;
    let mut range = Range::new(&SHOT.replace("</Interaction>", &format!("{play}</Interaction>")));
    range.gunner(1, GUN);
    let stars = range.wait(0.5).particles("star");
    assert_eq!(stars.len(), 9);
    assert_near(stars[0].position, vec3(3.0, 0.0, 0.0), 0.01);
    range.wait(1.0);
    let world = range.world_mut();
    assert_eq!(world.query::<&ImpactPlayer>().iter(world).len(), 0);
}

#[test]
fn an_effect_plays_even_if_the_game_despawns_its_host() {
    let mut range = Range::new(
        r#"<Interaction name="die" with="machine"><Play file="/rules/flash.fx.ron" offset="0 1 0"/></Interaction>"#,
    );
    range.act("die");
    let machine = range.machine;
    range.world_mut().despawn(machine);
    assert_near(range.wait(0.1).only("star").position, vec3(5.0, 1.0, 0.0), 1e-4);
}

#[test]
fn each_cue_is_given_at_its_moment_if_its_check_holds() {
    let cues = [("refused", 1), ("started", 10), ("cancelled", 100), ("applied", 1000)].map(|(when, stars)| {
        format!(r#"<Play file="flash.fx.ron" when="{when}"><Parameter name="stars" value="{stars}"/></Play>"#)
    });
    let mut range = Range::new(&format!(
        r#"<Interaction name="mend" with="machine" delay="200"><Requirement check="health &lt; 100"/>{}
          <Play file="flash.fx.ron" check="health > 100"/>
        </Interaction>"#,
        cues.concat()
    ));
    range.act("mend");
    assert_eq!(range.wait(0.1).born("star"), 1);
    range.set_health(50);
    range.act("mend");
    assert_eq!(range.wait(0.1).born("star"), 11);
    assert_eq!(range.wait(0.2).born("star"), 1011);
    let ([helper], machine) = (range.create(["machine"]), range.machine);
    range.world_mut().write_message(Interact::new("mend", helper, machine));
    range.wait(0.1).world_mut().despawn(helper);
    assert_eq!(range.wait(0.3).born("star"), 1121);
}

#[test]
fn an_interaction_sends_an_event_to_one_effect_or_to_all() {
    let mut range = Range::new(
        r#"<Effect name="a" file="flash.fx.ron" waits="true"/>
        <Effect name="b" file="flash.fx.ron" waits="true"><Parameter name="stars" value="10"/></Effect>
        <Interaction name="one" with="machine"><Send event="Start" effect="b"/></Interaction>
        <Interaction name="all" with="machine"><Send event="Start" to="actor"/></Interaction>"#,
    );
    let machine = range.machine;
    range.spawn((Properties::new("machine"), ChildOf(machine)));
    assert_eq!(range.wait(0.1).born("star"), 0);
    range.act("one");
    assert_eq!(range.wait(0.1).born("star"), 10);
    range.act("all");
    assert_eq!(range.wait(0.1).born("star"), 21);
}
