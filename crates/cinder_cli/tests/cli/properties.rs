//! `cinder interact`, and `cinder check` on property sets.

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{cinder, folder_with, succeeds};

const ORC: &str = r#"<PropertySet name="this">
  <Property name="health" value="70"/><Property name="name" type="string" value="Grok"/>
</PropertySet>"#;
const WELL: &str = r#"<PropertySet name="this">
  <Property name="stock" type="float" value="1"/>
  <Interaction name="heal" with="orc" delay="1000">
    <Requirement check="stock > 0"/>
    <Modifier target="actor.health" value="actor.health + 20 + hit.amount"/>
    <Modifier target="stock" value="stock - 1"/>
  </Interaction>
  <Interaction name="split" with="orc"><Modifier target="stock" value="1 / 0"/></Interaction>
</PropertySet>"#;

fn village() -> TempDir {
    folder_with(&[("orc.xml", ORC), ("well.xml", WELL)])
}

fn interact(more: &str) -> Vec<&str> {
    "interact well.xml orc.xml --actor orc --target well"
        .split(' ')
        .chain(more.split(' '))
        .collect()
}

fn report(more: &str) -> Value {
    serde_json::from_str(&succeeds(village().path(), &interact(&format!("--json {more}"))).out)
        .unwrap()
}

#[test]
fn interact_prints_the_outcome_and_both_instances() {
    let applied = json!({"outcome": "applied", "actor": {"health": 90, "name": "Grok"}, "target": {"stock": 0.0}});
    assert_eq!(report("--run heal --seconds 1"), applied);
    assert_eq!(report("--run heal"), applied);
    assert_eq!(report("--run heal --seconds 0.999")["outcome"], "pending");
    assert_eq!(report("--run harm")["outcome"], "not_found");
    assert_eq!(report("--run heal --amount 5 --set actor.health=1")["actor"]["health"], 26);
    let twice = report("--run heal@1 --run heal");
    assert_eq!(
        twice["runs"],
        json!([{"outcome": "applied"}, {"outcome": "refused", "requirement": 0}])
    );
    assert_eq!((&twice["outcome"], &twice["requirement"]), (&json!("refused"), &json!(0)));
    assert_eq!(
        succeeds(village().path(), &interact("--run heal")).out,
        "heal: applied\nactor: orc\n  health = 90\n  name = \"Grok\"\ntarget: well\n  stock = 0.0\n"
    );
}

#[test]
fn interact_tells_bad_input_from_bad_usage() {
    for (arguments, status, cause) in [
        (interact("--run split"), 1, "well.xml:8:72: division by zero"),
        (interact("--run heal nowhere.xml"), 1, "nowhere.xml: cannot read the file"),
        (interact("--run heal --set actor.helth=1"), 1, "did you mean `health`?"),
        (
            "interact orc.xml --actor orc --target Orc --run a".split(' ').collect(),
            1,
            "did you mean `orc`?",
        ),
        (
            "interact well.xml --actor orc --target well --run a".split(' ').collect(),
            1,
            "well.xml:3:34: unknown set",
        ),
        (interact("--run heal@2 --seconds 1"), 2, "after --seconds"),
        (interact("--run heal --set health=1"), 2, "expected actor.NAME=VALUE"),
    ] {
        let ran = cinder(village().path(), &arguments);
        assert_eq!(ran.status, Some(status), "{arguments:?}");
        assert!(ran.err.contains(cause), "{}", ran.err);
    }
    let failed: Value =
        serde_json::from_str(&cinder(village().path(), &interact("--run split --json")).out)
            .unwrap();
    assert_eq!((&failed["outcome"], &failed["target"]["stock"]), (&json!("error"), &json!(1.0)));
}

#[test]
fn check_tells_property_sets_from_onis_classes_by_their_content() {
    let folder = folder_with(&[
        ("orc.XML", ORC),
        ("well.xml", WELL),
        ("BINA3RAPelf.xml", r#"<PropertySet name="elf" extends="orc"/>"#),
        ("wisp.xml", "<Oni><Particle/></Oni>"),
        ("page.xml", "<html/>"),
    ]);
    let out = succeeds(&folder, &["check", ".", "well.xml"]).out;
    for expected in [
        "set elf extends orc\n  properties: health, name\n",
        "set well\n  properties: stock\n  interactions: heal with orc, split with orc\n",
        "effects: 1,",
        "passed over: 1",
    ] {
        assert!(out.contains(expected), "{out}");
    }
}

#[test]
fn check_names_each_broken_property_file() {
    let folder = folder_with(&[
        ("a.xml", "<!– note –>\n<PropertySet name='a'/>"),
        ("b.xml", "<Container name=”b”/>"),
    ]);
    let ran = cinder(&folder, &["check", "."]);
    assert_eq!(ran.status, Some(1));
    assert!(
        ran.err.contains("a.xml:1:3: `–`") && ran.err.contains("b.xml:1:17: `”`"),
        "{}",
        ran.err
    );
}

#[test]
fn check_follows_rules_to_their_effects_and_takes_the_games_functions() {
    let rules = r#"<PropertySet name="a">
<Effect file="gone.fx.ron"/>
<Effect file="/smoke.fx.ron"><Parameter name="harn" value="Luck(1)"/></Effect></PropertySet>"#;
    let folder =
        folder_with(&[("rules/a.xml", rules), ("smoke.fx.ron", r#"(parameters: { "harm": 0 })"#)]);
    assert!(cinder(&folder, &["check", "rules"]).err.contains("unknown function `Luck`"));
    let err = succeeds(&folder, &["check", "rules", "--function", "Luck:1"]).err;
    assert!(err.contains("a.xml:2:15: the effect `gone.fx.ron` was not found"), "{err}");
    assert!(err.contains("has no parameter `harn`; did you mean `harm`?"), "{err}");
}
