//! What is said of a faulty file, and where. In each text, `§` marks that place.

use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::*;

/// The text without its mark, and the mark's line and column.
fn unmark(marked: &str) -> (String, (usize, usize)) {
    let (before, after) = marked.split_once('§').unwrap();
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
    (format!("{before}{after}"), (before.matches('\n').count() + 1, column))
}

#[track_caller]
fn assert_says(diagnostic: &Diagnostic, place: (usize, usize), message: &str) {
    assert!(diagnostic.message.contains(message), "expected `{message}` in:\n{diagnostic}");
    assert_eq!(line_and_column(diagnostic), place, "{diagnostic}");
}

#[track_caller]
fn file_fails(path: &str, marked: &str, message: &str) {
    let (xml, place) = unmark(marked);
    let Err(error) = link(path, &xml).0 else { panic!("this loads:\n{xml}") };
    assert_eq!(error.file, path);
    assert_says(&error, place, message);
}

/// In a container that also has a set `orc`.
fn beside_an_orc(xml: &str) -> String {
    contained(&format!(
        "\n<PropertySet name=\"orc\"><Property name=\"health\" value=\"1\"/></PropertySet>\n{xml}\n"
    ))
}

fn within_a_set(xml: &str) -> String {
    beside_an_orc(&format!("<PropertySet name=\"this\">\n  {xml}\n</PropertySet>"))
}

#[track_caller]
fn fails(xml: &str, message: &str) {
    file_fails("well.xml", &beside_an_orc(xml), message);
}

#[track_caller]
fn set_fails(xml: &str, message: &str) {
    file_fails("well.xml", &within_a_set(xml), message);
}

#[track_caller]
fn interaction_fails(xml: &str, message: &str) {
    set_fails(
        &format!("<Interaction name=\"use\" with=\"orc\">\n    {xml}</Interaction>"),
        message,
    );
}

#[test]
fn malformed_xml() {
    fails(r#"<PropertySet name="a">§</Interaction>"#, "expected `</PropertySet>`");
    fails(r#"<PropertySet name=§a/>"#, "expected a value in quotes");
    fails(r#"<PropertySet name §"a"/>"#, "expected `=`");
    fails(r#"<PropertySet name="a" §name="b"/>"#, "the attribute `name` is given twice");
    fails(r#"<PropertySet name="a§&lol;"/>"#, "unknown entity `&lol;`");
    fails(r#"§<!-- never closed"#, "comment not closed");
    file_fails("a.xml", "\n §<Container name='a'>", "`Container` is never closed");
    file_fails("a.xml", "<PropertySet name='a'/>\n§<PropertySet name='b'/>", "one root tag");
    file_fails("a.xml", "§", "the file has no tag");
}

#[test]
fn what_a_blog_has_typeset() {
    set_fails(
        r#"<Property name="a" value="10§″/>"#,
        "`″` (U+2033) is a typographic quote; type `\"`",
    );
    set_fails(r#"<Property name="a§” value="1"/>"#, "U+201D");
    set_fails(r#"<Property name="a" type="string" value="(§‘Grok’)"/>"#, "type `'` instead");
    set_fails(r#"<Property name="a" value="3 §– 1"/>"#, "type `-` instead");
    set_fails("<Property§\u{a0}name=\"a\" value=\"1\"/>", "(U+00A0) is a no-break space");
    set_fails("<!§– a note –>", "`–` (U+2013) is a typographic dash; type `--` instead");
    set_fails(r#"<!-- a note §–> <Property name="a" value="1"/> <!-- more -->"#, "U+2013");
}

#[test]
fn a_dtd_is_refused_before_its_entities_expand() {
    let entities: String =
        (1..30).map(|n| format!("<!ENTITY e{n} \"&e{0};&e{0};\">", n - 1)).collect();
    let xml = format!(
        "<?xml version='1.0'?>\n§<!DOCTYPE a [<!ENTITY e0 'ha'>{entities}]><PropertySet name='&e29;'/>"
    );
    file_fails("a.xml", &xml, "a DTD is not allowed");
}

#[test]
fn a_misplaced_tag() {
    fails(
        r#"§<Property name="a" value="1"/>"#,
        "`Property` is misplaced: it belongs in `PropertySet`",
    );
    set_fails(r#"§<Modifier target="a" value="1"/>"#, "it belongs in `Interaction`");
    set_fails(r#"§<PropertySet name="inner"/>"#, "it belongs in `Container`");
    set_fails(r#"<Interaction name="a" with="orc" owner="§orc"/>"#, "belongs to that set");
}

#[test]
fn a_missing_attribute() {
    fails("§<Container/>", "`Container` needs the attribute `name`");
    fails("§<PropertySet/>", "`PropertySet` needs the attribute `name`");
    set_fails(r#"§<Property name="a"/>"#, "`Property` needs the attribute `value`");
    set_fails(r#"§<Interaction name="a"/>"#, "`Interaction` needs the attribute `with`");
    interaction_fails("§<Requirement/>", "`Requirement` needs the attribute `check`");
    interaction_fails(r#"§<Modifier value="1"/>"#, "`Modifier` needs the attribute `target`");
}

#[test]
fn an_unknown_type() {
    set_fails(
        r#"<Property name="a" type="§integer" value="1"/>"#,
        "unknown type `integer`; did you mean `int`?",
    );
}

#[test]
fn an_unknown_parent_with_or_owner() {
    fails(r#"<PropertySet name="a" extends="§Orc"/>"#, "unknown set `Orc`; did you mean `orc`?");
    set_fails(r#"<Interaction name="a" with="§elf"/>"#, "unknown set `elf`");
    fails(r#"<Interaction name="a" with="orc" owner="§elf"/>"#, "unknown set `elf`");
    fails(r#"§<Interaction name="a" with="orc"/>"#, "unknown set `well`");
}

#[test]
fn an_unknown_function_or_reference_owner() {
    set_fails(
        r#"<Property name="a" value="1 + §Mim(1, 2)"/>"#,
        "unknown function `Mim`; did you mean `Min`?",
    );
    // Entities and `this` change the length of what comes before.
    let check = r#"<Requirement check="'é&amp;' != '' &amp;&amp; this.a &lt; §actr.health"/>"#;
    file_fails(
        "a_long_name.xml",
        &within_a_set(&format!("<Interaction name=\"a\" with=\"orc\">{check}</Interaction>")),
        "`actr` is not `actor`, `target` or a set; did you mean `actor`?",
    );
    interaction_fails(r#"<Requirement check="§hit.amout > 0"/>"#, "a hit has no `amout`");
    set_fails(r#"<Property name="a" value="§orc.health"/>"#, "`well` does not extend `orc`");
    set_fails(
        r#"<Property name="ab" value="1"/><Property name="c" value="2 * §abc"/>"#,
        "`well` has no property `abc`",
    );
}

#[test]
fn duplicates() {
    fails(r#"<PropertySet name="§orc"/>"#, "the set `orc` is already defined, in well.xml");
    set_fails(
        r#"<Property name="a" value="1"/><Property name="§a" value="2"/>"#,
        "`well` already has a property `a`",
    );
    set_fails(
        r#"<Interaction name="a" with="orc"/>§<Interaction name="a" with="orc"/>"#,
        "`well` already has an interaction `a` with `orc`",
    );
}

#[test]
fn an_override_that_changes_type() {
    fails(
        r#"<PropertySet name="a" extends="orc"><Property name="health" type="§float" value="1"/></PropertySet>"#,
        "`health` is inherited with the type `int`",
    );
}

#[test]
fn cycles() {
    fails(r#"<PropertySet name="a" extends="§a"/>"#, "inheritance cycle: `a` extends itself");
    fails(
        r#"<PropertySet name="c" extends="a"/><PropertySet name="a" extends="§b"/><PropertySet name="b" extends="a"/>"#,
        "inheritance cycle: `a` extends itself, through `b`",
    );
    set_fails(
        r#"<Property name="a" value="b"/><Property name="b" value="1 + §this.a"/>"#,
        "property cycle in `well`: `b` reads `a`",
    );
    fails(
        r#"<PropertySet name="a" extends="orc"><Property name="health" value="§health + 1"/></PropertySet>"#,
        "property cycle in `a`",
    );
}

#[test]
fn bad_formula_syntax() {
    interaction_fails(r#"<Modifier target="a" value="Min(actor.health + 1, 2§"/>"#, "expected `)`");
    interaction_fails("<Requirement check=\"1 >\r\n  §* 2\"/>", "found `*`");
    interaction_fails(
        r#"<Modifier target="§a + 1" value="1"/>"#,
        "expected the name of a property",
    );
    set_fails(r#"<Property name="a" value="§a.b.c"/>"#, "expected `owner.property`");
    set_fails(r#"<Property name="a" value="§2147483648"/>"#, "overflow");
}

#[test]
fn a_wrong_argument_count() {
    set_fails(
        r#"<Property name="a" value="Min(1, §Min(2))"/>"#,
        "`Min` takes 2 arguments, and is given 1",
    );
}

#[test]
fn bad_names() {
    fails(r#"<PropertySet name="§big orc"/>"#, "`big orc` is not a name");
    file_fails("my-file.xml", r#"<PropertySet name="§this"/>"#, "`my-file` is not a name");
    assert!(
        link("my-file.xml", r#"<Container name="a"><PropertySet name="this"/></Container>"#)
            .0
            .is_ok()
    );
}

#[test]
fn faults_in_the_tags_for_effects() {
    set_fails(r#"<OnDamage run="§shot"/>"#, "unknown interaction `shot`");
    set_fails(r#"<Effect file="a.fx.ron" offset="§0 1"/>"#, "expected three numbers");
    set_fails(
        r#"<Effect file="a.fx.ron"/>§<Effect file="a.fx.ron"/>"#,
        "another `Effect` here has the name",
    );
    set_fails(r#"<Parameter name="harm" value="§health"/>"#, "`well` has no property `health`");
    interaction_fails(
        r#"<Play file="a.fx.ron" when="§soon"/>"#,
        "expected one of: applied, started",
    );
    interaction_fails(
        r#"<Send event="Stop" to="§elf"/>"#,
        "`elf` is not `actor`, `target` or a set",
    );
}

#[test]
fn what_is_past_a_limit() {
    let deep =
        format!("{}§{}", "<Container name='a'>".repeat(64), "<Container name='a'>".repeat(100_000));
    file_fails("a.xml", &deep, "tags nest more than 64 levels deep");
    let brackets =
        format!(r#"<Property name="a" value="{}§{}"/>"#, "(".repeat(65), "(".repeat(100_000));
    set_fails(&brackets, "nests more than 64 levels deep");
    let huge = link("a.xml", &" ".repeat(PropertyFile::MAX_BYTES + 1)).0.err().unwrap();
    assert_eq!(huge.message, "the file is larger than the limit of 16 MiB");
}

#[test]
fn what_is_unknown_only_warns() {
    for (xml, message) in [
        (
            r#"§<Proprety name="a"><Container/></Proprety>"#,
            "unknown tag `Proprety`; did you mean `Property`?",
        ),
        (
            r#"<Property name="a" value="1" §typ="int"/>"#,
            "unknown attribute `typ`; did you mean `type`?",
        ),
        (
            r#"<Property name="a" type="bool" value="true §&& true"/>"#,
            "a raw `&` is not valid XML; write `&amp;`",
        ),
        (r#"§Property name="a"/>"#, "text between tags is ignored"),
        (
            r#"<Interaction name="a" with="orc" delay="§actor.helth"/>"#,
            "no set has a property `helth`; did you mean `health`?",
        ),
    ] {
        let (xml, place) = unmark(&within_a_set(xml));
        let (rules, warnings) = link("well.xml", &xml);
        assert_eq!((rules.err(), warnings.len()), (None, 1), "{xml}");
        assert_says(&warnings[0], place, message);
    }
}

#[test]
fn no_damage_to_a_file_panics() {
    let sound: Vec<_> = include_str!("../../../../../assets/properties/machine.xml")
        .replace("turret", "machine")
        .chars()
        .collect();
    let (mut rng, mut loaded) = (SmallRng::seed_from_u64(8), 0);
    for _ in 0..1500 {
        let mut text = sound.clone();
        for _ in 0..rng.random_range(1..4) {
            let strays = [
                '<', '>', '"', '\'', '&', ';', '”', '–', '=', '/', '\r', '(', '.', '\u{feff}', '!',
            ];
            let at = rng.random_range(..text.len());
            match rng.random_range(0..3) {
                0 => _ = text.remove(at),
                1 => text.insert(at, strays[rng.random_range(..strays.len())]),
                _ => text[at] = sound[rng.random_range(..sound.len())],
            }
        }
        match link("machine.xml", &String::from_iter(text)).0 {
            Ok(_) => loaded += 1,
            Err(error) => assert!(error.to_string().contains("machine.xml:"), "{error}"),
        }
    }
    assert!((1..1500).contains(&loaded));
}
