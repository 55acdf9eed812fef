//! The text of a `.kfx` file to a [`Kfx`].

use cinder_effect::{Diagnostic, MAX_EMITTERS, MAX_FRAMES, Source, did_you_mean};
use glam::{Vec3, Vec3Swizzles};

use super::{
    document::{Block, Definition, Dialect, Kfx, Trigger, Value, Written},
    keys::{KEYS, Key, Kind, look_up},
    lexer::{Lexer, Token},
    spawn::MAX_INSTANCES,
    surfaces::SURFACES,
};

pub(super) const TUROK_2: &str = "Turok 2 `.particle` files are not supported: \
    Cinder reads the `.kfx` files of Turok: Dinosaur Hunter";

/// Finding a column takes time, so endless warnings would stall on a file of one long line.
const MAX_WARNINGS: usize = 256;
/// One may need four emitters: for two colours of blood, and two readings of its scatter.
const MAX_DEFINITIONS: usize = MAX_EMITTERS / 4;
const LAST_SURFACE: f32 = (SURFACES.len() - 1) as f32;
const TRAIL_PREFIX: &str = "traildefinition_";
const OTHER_KEYS: [&str; 3] = ["onImpact", "textures", "trailDefinition_1"];
const TRIGGERS: &[(&str, Trigger)] = &[
    ("onTick", Trigger::Tick),
    ("onExpire", Trigger::Expire),
    ("onWaterImpact", Trigger::WaterImpact),
    ("onWaterTick", Trigger::WaterTick),
    ("onWaterExpire", Trigger::WaterExpire),
];

/// The file and its warnings.
pub(super) fn parse(source: &Source) -> Result<(Kfx<'_>, Vec<Diagnostic>), Diagnostic> {
    let mut parser = Parser {
        source,
        lexer: Lexer::new(source)?,
        dialect: Dialect::Released,
        textures: 0,
        lower_case: String::new(),
        warnings: Vec::new(),
    };
    let mut definitions = parser.file()?;
    if parser.dialect == Dialect::Early {
        definitions.iter_mut().for_each(modernise);
    }
    Ok((Kfx { dialect: parser.dialect, definitions }, parser.warnings))
}

/// Moves an early definition onto the released game's axes and collision keys.
fn modernise(definition: &mut Definition) {
    for (key, value) in &mut definition.settings {
        let Value::Vector(vector) = value else { continue };
        match key {
            Key::Translation | Key::TranslationRandom => *vector = vector.xzy(),
            Key::Offset | Key::OffsetRandom => *vector = vector.xzy().with_x(-vector.x),
            _ => {}
        }
    }
    // `onplane` covers the whole level, and its default turns off all collision.
    if !definition.flag(Key::CollideFloor) {
        definition.settings.remove(&Key::CollideActor);
    } else if let Some(&level) = definition.settings.get(&Key::CollideFloor) {
        definition.settings.entry(Key::CollideWall).or_insert(level);
    }
}

struct Parser<'a> {
    source: &'a Source,
    lexer: Lexer<'a>,
    dialect: Dialect,
    /// How many textures the file has listed so far.
    textures: usize,
    /// Room for the key in hand, so that none needs an allocation.
    lower_case: String,
    warnings: Vec<Diagnostic>,
}

impl<'a> Parser<'a> {
    fn file(&mut self) -> Result<Vec<Definition<'a>>, Diagnostic> {
        if !self.is_at("fx") {
            return Err(self.lexer.expected("`fx[N] =`"));
        }
        let header = self.key()?;
        let declared = self.index()?;
        self.open_block()?;
        if self.is_at("typeID") {
            return Err(self.lexer.error(TUROK_2));
        }
        let mut definitions = Vec::new();
        while !self.lexer.eat('}')? {
            if definitions.len() == MAX_DEFINITIONS {
                return Err(self.lexer.error(format!("more than {MAX_DEFINITIONS} definitions")));
            }
            let mut definition = Definition { at: self.lexer.at, ..Definition::default() };
            if !self.lexer.eat('{')? {
                return Err(self.lexer.expected("`{` or `}`"));
            }
            while !self.lexer.eat('}')? {
                self.entry(&mut definition)?;
            }
            if definition.span(Key::Instances, Key::InstancesRandom).high > MAX_INSTANCES {
                self.warn(definition.at, || {
                    format!("only {MAX_INSTANCES} `instances` are spawned")
                });
            }
            definitions.push(definition);
        }
        self.check_count(header, declared, definitions.len());
        if self.lexer.token != Token::End {
            self.warn(self.lexer.at, || "the text after the last `}` is ignored".to_owned());
        }
        Ok(definitions)
    }

    fn entry(&mut self, definition: &mut Definition<'a>) -> Result<(), Diagnostic> {
        let key = self.key()?;
        let mut name = std::mem::take(&mut self.lower_case);
        key.text.clone_into(&mut name);
        name.make_ascii_lowercase();
        if name == "textures" || name == "color1" || name.ends_with("_randomscale") {
            self.dialect = Dialect::Early;
        }
        if let Some(known) = Key::named(&name) {
            self.lexer.require('=')?;
            definition.settings.insert(known, self.value(key, known)?);
        } else if let Some(trigger) = look_up(TRIGGERS, &name) {
            definition.blocks.insert(trigger, self.block()?);
        } else if name == "onimpact" {
            self.surfaces(definition)?;
        } else if name == "textures" {
            definition.textures = self.textures(key)?;
        } else if let Some(Ok(number)) = name.strip_prefix(TRAIL_PREFIX).map(str::parse) {
            self.lexer.require('=')?;
            definition.trails.insert(number, self.string()?);
        } else {
            let triggers = TRIGGERS.iter().map(|entry| entry.0);
            self.unknown(key, KEYS.iter().map(|entry| entry.0).chain(triggers).chain(OTHER_KEYS))?;
        }
        self.lower_case = name;
        Ok(())
    }

    fn value(&mut self, written: Written, key: Key) -> Result<Value<'a>, Diagnostic> {
        Ok(match key.kind() {
            Kind::Number => Value::Number(self.lexer.number()?),
            Kind::Whole => Value::Number(self.lexer.number()?.trunc()),
            Kind::Choice(last, words) => Value::Number(self.choice(written, last, words)?),
            Kind::Color if self.lexer.token == Token::Mark('[') => {
                Value::Vector(self.vector('[', ']')? / 255.0)
            }
            Kind::Vector | Kind::Color => Value::Vector(self.vector('{', '}')?),
            Kind::Text => Value::Text(self.string()?),
        })
    }

    fn choice(&mut self, key: Written, last: u8, words: &[(&str, u8)]) -> Result<f32, Diagnostic> {
        let (at, key) = (self.lexer.at, key.text);
        if let Token::Word(word) = self.lexer.token {
            self.lexer.advance()?;
            let known = look_up(words, word);
            if known.is_none() {
                let hint = did_you_mean(word, words.iter().map(|entry| entry.0));
                self.warn(at, || format!("`{key}` has no value `{word}`, so 0 is used{hint}"));
            }
            return Ok(known.map_or(0.0, f32::from));
        }
        let number = self.lexer.number()?.trunc();
        if (0.0..=f32::from(last)).contains(&number) {
            return Ok(number);
        }
        self.warn(at, || format!("`{key}` runs from 0 to {last}, so 0 is used"));
        Ok(0.0)
    }

    fn vector(&mut self, open: char, close: char) -> Result<Vec3, Diagnostic> {
        self.lexer.require(open)?;
        let vector = Vec3::new(self.lexer.number()?, self.lexer.number()?, self.lexer.number()?);
        self.lexer.require(close).map(|()| vector)
    }

    fn textures(&mut self, key: Written) -> Result<Vec<Written<'a>>, Diagnostic> {
        let declared = self.index()?;
        self.open_block()?;
        let mut textures = Vec::new();
        while !self.lexer.eat('}')? {
            self.textures += 1;
            if self.textures > MAX_FRAMES {
                return Err(self.lexer.error(format!("more than {MAX_FRAMES} textures")));
            }
            textures.push(self.string()?);
        }
        self.check_count(key, declared, textures.len());
        textures.retain(|texture| !texture.text.is_empty());
        Ok(textures)
    }

    fn surfaces(&mut self, definition: &mut Definition<'a>) -> Result<(), Diagnostic> {
        definition.blocks.retain(|trigger, _| !matches!(trigger, Trigger::Impact(_)));
        self.open_block()?;
        while !self.lexer.eat('}')? {
            if self.lexer.token != Token::Mark('[') {
                return Err(self.lexer.expected("a surface such as `[0]`, or `}`"));
            }
            let at = self.lexer.at;
            let surface = self.index()?;
            let block = self.block()?;
            if (0.0..=LAST_SURFACE).contains(&surface) {
                definition.blocks.insert(Trigger::Impact(surface as u8), block);
            } else {
                self.warn(at, || {
                    format!("surfaces run from 0 to {LAST_SURFACE}: this never fires")
                });
            }
        }
        Ok(())
    }

    fn block(&mut self) -> Result<Block<'a>, Diagnostic> {
        let mut block = Block::default();
        self.open_block()?;
        while !self.lexer.eat('}')? {
            let key = self.key()?;
            let is = |spelling| key.text.eq_ignore_ascii_case(spelling);
            if is("fx") {
                block.fx = self.reference()?;
            } else if is("sound") {
                block.sound = self.reference()?;
            } else if is("damageClass") || is("damageDef") {
                block.damage = self.reference()?;
            } else {
                self.unknown(key, ["fx", "sound", "damageClass"])?;
            }
        }
        Ok(block)
    }

    fn unknown(
        &mut self,
        key: Written,
        known: impl IntoIterator<Item = &'static str>,
    ) -> Result<(), Diagnostic> {
        self.warn(key.at, || {
            format!("unknown key `{}`{}", key.text, did_you_mean(key.text, known))
        });
        if self.lexer.token == Token::Mark('[') {
            self.lexer.skip_value()?;
        }
        self.lexer.eat('=')?;
        self.lexer.skip_value()
    }

    fn is_at(&self, wanted: &str) -> bool {
        matches!(self.lexer.token, Token::Word(word) if word.eq_ignore_ascii_case(wanted))
    }

    fn key(&mut self) -> Result<Written<'a>, Diagnostic> {
        Ok(Written { at: self.lexer.at, text: self.lexer.word("a key or `}`")? })
    }

    fn string(&mut self) -> Result<Written<'a>, Diagnostic> {
        Ok(Written { at: self.lexer.at, text: self.lexer.text()? })
    }

    fn reference(&mut self) -> Result<Option<Written<'a>>, Diagnostic> {
        self.lexer.require('=')?;
        Ok(Some(self.string()?).filter(|name| !name.text.is_empty()))
    }

    fn index(&mut self) -> Result<f32, Diagnostic> {
        self.lexer.require('[')?;
        let index = self.lexer.number()?.trunc();
        self.lexer.require(']').map(|()| index)
    }

    fn open_block(&mut self) -> Result<(), Diagnostic> {
        self.lexer.eat('=')?;
        self.lexer.require('{')
    }

    fn check_count(&mut self, list: Written, declared: f32, found: usize) {
        if declared != found as f32 {
            self.warn(list.at, || {
                format!("`{}[{declared}]` holds {found}; the game needs the exact count", list.text)
            });
        }
    }

    fn warn(&mut self, at: usize, cause: impl FnOnce() -> String) {
        let cause = match self.warnings.len() {
            ..MAX_WARNINGS => cause(),
            MAX_WARNINGS => "more faults follow, and are not listed".to_owned(),
            _ => return,
        };
        self.warnings.push(self.source.warning(at, cause));
    }
}
