//! Writes Oni's XML from a shorthand of words: `Flag`, `Setting=value` and `Call(value,value)`.
//! A value is plain text, a colour `255/0/0`, a draw `1..2`, a bell curve `1±2` or a cycle `2~360`.

#[derive(Clone, Default)]
pub struct Class(String);

/// A class with these flags and settings.
pub fn class(settings: &str) -> Class {
    Class::default().and(settings)
}

impl Class {
    pub fn and(self, settings: &str) -> Self {
        settings.split_whitespace().fold(self, |class, word| {
            let (name, text) = word.split_once('=').unwrap_or((word, "true"));
            class.section(section_of(name), &tag(name, &value(text)))
        })
    }

    pub fn variables(self, variables: &str) -> Self {
        let declared = variables.split_whitespace().map(|word| {
            let (name, text) = word.split_once('=').unwrap();
            let kind = if text.contains('/') { "Color" } else { "Float" };
            format!("<{kind} Name='{name}'>{}</{kind}>", value(text))
        });
        self.section("Variables", &declared.collect::<String>())
    }

    /// Each firing makes one particle, unless `fields` says otherwise.
    pub fn emitter(self, child: &str, fields: &str) -> Self {
        let defaults = "Probability=1 Copies=1 Orientation=LocalPosY OrientationUp=LocalPosZ";
        let (mut flags, mut tags) = (Vec::new(), tag("Class", child));
        for word in defaults.split_whitespace().chain(fields.split_whitespace()) {
            match word.split_once('=') {
                Some((name, text)) if text.ends_with(')') => tags += &tag(name, &call(text)),
                Some((name, text)) => tags += &tag(name, text),
                None => flags.push(word),
            }
        }
        self.section("Emitters", &tag("Emitter", &(tags + &tag("Flags", &flags.join(" ")))))
    }

    pub fn on(self, event: &str, actions: &str) -> Self {
        self.section(
            "Events",
            &tag(event, &actions.split_whitespace().map(call).collect::<String>()),
        )
    }

    pub fn xml(&self) -> String {
        tag("Oni", &tag("Particle", &self.0))
    }

    fn section(self, name: &str, content: &str) -> Self {
        Self(self.0 + &tag(name, content))
    }
}

fn section_of(name: &str) -> &'static str {
    match name {
        "Lifetime" | "DisableDetailLevel" | "CollisionRadius" | "FlyBySoundName" => "Options",
        "Target" | "Selector" | "Class" | "MaxDistance" | "MaxAngle" => "Attractor",
        _ if name.starts_with("AngleSelect") => "Attractor",
        _ if name.starts_with("AI") => "Options",
        _ if name.starts_with("Has") => "Properties",
        _ => "Appearance",
    }
}

fn tag(name: &str, content: &str) -> String {
    format!("<{name}>{content}</{name}>")
}

fn call(text: &str) -> String {
    let (name, values) = text.trim_end_matches(')').split_once('(').unwrap_or((text, ""));
    tag(name, &values.split_terminator(',').map(|text| tag("P", &value(text))).collect::<String>())
}

fn value(text: &str) -> String {
    let draws = [
        ("..", "Random Min", "Max"),
        ("±", "BellCurve Mean", "StdDev"),
        ("~", "TimeCycle Length", "Scale"),
    ];
    let text = text.replace('/', " ");
    let drawn = draws.iter().find_map(|(sign, first, second)| {
        let (a, b) = text.split_once(sign)?;
        Some(format!("<{first}='{a}' {second}='{b}'/>"))
    });
    drawn.unwrap_or(text)
}
