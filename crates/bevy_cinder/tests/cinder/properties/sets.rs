//! Sets, inheritance and instances.

use super::*;

fn listed(instance: &Properties) -> String {
    instance.iter().map(|(name, value)| format!("{name}={value} ")).collect()
}

#[test]
fn an_override_keeps_its_type_and_place_and_inherited_formulas_see_it() {
    let mut game = Game::with_rules(
        r#"<PropertySet name="chief" extends="orc">
          <Property name="bonus" value="4"/>
          <Property name="name" value="Grok the Bold"/>
          <Property name="size" value="bonus + 0.5"/>
        </PropertySet>
        <PropertySet name="orc">
          <Property name="reach" type="float" value="orc.size * 2"/>
          <Property name="size" type="float" value="1"/>
          <Property name="name" type="string" value=""/>
        </PropertySet>"#,
    );
    let [orc, chief] = game.create(["orc", "chief"]);
    assert_eq!(listed(game.instance(orc)), "reach=2 size=1 name= ");
    assert_eq!(listed(game.instance(chief)), "reach=9 size=4.5 name=Grok the Bold bonus=4 ");
}

#[test]
fn values_are_worked_out_once_in_order_but_after_what_they_read() {
    let mut functions = functions();
    let count = std::sync::atomic::AtomicI32::new(0);
    functions.add("Next", 0, 1, move |call| {
        call.push(count.fetch_add(1, std::sync::atomic::Ordering::Relaxed));
        Ok(())
    });
    let xml = r#"<PropertySet name="it">
        <Property name="a" value="Next()"/><Property name="b" value="0 * d + Next()"/>
        <Property name="c" value="Next()"/><Property name="d" value="Next()"/>
    </PropertySet>"#;
    let file = PropertyFile::parse("a.xml", xml.as_bytes(), &mut Vec::new()).unwrap();
    let rules = Rules::link(&[file], &functions, &mut Vec::new()).unwrap();
    let instance = rules.instantiate(&Properties::new("it"), &mut default()).unwrap();
    assert_eq!(listed(&instance), "a=0 b=2 c=3 d=1 ");
}

#[test]
fn a_parent_may_read_what_only_its_heirs_supply() {
    let mut game = Game::with_rules(
        r#"<PropertySet name="base"><Property name="health" value="level * 10"/></PropertySet>
        <PropertySet name="orc" extends="base"><Property name="level" value="3"/></PropertySet>"#,
    );
    let [base, orc] = game.create(["base", "orc"]);
    assert_eq!((game.instance(base).is_ready(), game.int(orc, "health")), (false, 30));
}

#[test]
fn this_is_replaced_as_a_whole_word_outside_quotes() {
    let xml = r#"<PropertySet name="this">
        <Property name="this_a" value="1"/>
        <Property name="b" type="string" value="'this ' + this.this_a + &quot; this's&quot; + this.this_a"/>
        <Property name="c" type="string" value="this"/>
    </PropertySet>"#;
    let mut game = Game::ruled_by(&[("sign.xml", xml)]);
    let [sign] = game.create(["sign"]);
    assert_eq!(listed(game.instance(sign)), "this_a=1 b=this 1 this's1 c=sign ");
}

#[test]
fn the_game_gives_starting_values_and_assigns_later() {
    let (mut game, ..) = Game::at_the_fountain();
    let orc = game.spawn(Properties::new("orc").with("maxHealth", 50));
    assert_eq!(game.int(orc, "health"), 20);
    let mut instance = game.instance_mut(orc);
    assert_eq!(
        (instance.set("maxHealth", 7.9), listed(&instance)),
        (Ok(()), "maxHealth=7 health=20 ".into())
    );
    assert!(instance.set("helth", 1).unwrap_err().contains("did you mean `health`"));
    assert!(instance.set("health", "lots").is_err());
    let misspelt = game.spawn(Properties::new("orc").with("helth", 50));
    assert!(!game.instance(misspelt).is_ready());
}

#[test]
fn long_lines_of_heirs_and_of_reads_need_no_deep_stack() {
    const LENGTH: usize = 5000;
    let heirs = (1..=LENGTH).map(|n| format!(r#"<PropertySet name="s{n}" extends="s{}"/>"#, n - 1));
    let reads = (0..LENGTH).map(|n| format!(r#"<Property name="p{n}" value="p{} + 1"/>"#, n + 1));
    let mut game = Game::with_rules(&format!(
        r#"{}<PropertySet name="s0"><Property name="x" value="0"/>
          <Interaction name="use" with="reader"><Modifier target="x" value="actor.p0"/></Interaction>
        </PropertySet>
        <PropertySet name="reader">{}<Property name="p{LENGTH}" value="0"/></PropertySet>"#,
        heirs.rev().collect::<String>(),
        reads.collect::<String>()
    ));
    let [reader, last] = game.create(["reader", &format!("s{LENGTH}")]);
    game.ask("use", reader, last);
    assert_eq!(game.int(last, "x"), LENGTH as i32);
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let xml = "<?xml version='1.0'?>\n<!-- né -->\n<PropertySet name='a'>\n\t<Property name='x' type='string' value='é\n2'/>\n</PropertySet>\n";
    let windows = format!("\u{feff}{}", xml.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [xml.as_bytes(), windows.as_bytes(), &utf16] {
        let mut warnings = Vec::new();
        let file = PropertyFile::parse("a.xml", bytes, &mut warnings).unwrap();
        let rules = Rules::link(&[file], &functions(), &mut warnings).unwrap();
        assert_eq!(
            listed(&rules.instantiate(&Properties::new("a"), &mut default()).unwrap()),
            "x=é 2 "
        );
        assert!(warnings.is_empty() && PropertyFile::claims(bytes));
    }
}
