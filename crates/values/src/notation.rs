//! Writing a value in CGSuite's notation, with braces for all nesting.

use rustc_hash::FxHashMap;
use std::cmp::Ordering;

use crate::uptimal::Uptimal;
use crate::{Dyadic, Error, Hand, MAX_NOTATION, Value, Values};

/// How a value is written.
#[derive(Clone, Copy)]
enum Shape {
    /// `-3/2`, `1^*`, `v<2>`.
    Uptimal(Uptimal),
    /// `+-1`, `+-{1,1*}`: a game that is its own negative.
    Switch,
    /// `2Tiny(2)` when the hand is Left, `2Miny(2)` when it is Right.
    Tiny { hand: Hand, number: Dyadic, threat: Value },
    /// `{2|0}`.
    Braces,
}

struct Entry {
    shape: Shape,
    /// In the order of writing.
    options: [Vec<Value>; 2],
}

struct Writer<'a> {
    values: &'a mut Values,
    entries: FxHashMap<Value, Entry>,
    text: Vec<u8>,
}

impl Values {
    /// The text of `g`. It depends on the game alone, not on the history of the store.
    pub fn notation(&mut self, g: Value) -> Result<String, Error> {
        let mut writer = Writer { values: self, entries: FxHashMap::default(), text: Vec::new() };
        let written = writer.study(g).and_then(|()| writer.write(g));
        let (entries, text) = (writer.entries.len(), writer.text);
        self.allowance.release::<[Entry; 4]>(entries);
        self.allowance.release::<u8>(text.capacity());
        written.map(|()| text.into_iter().map(char::from).collect())
    }

    fn shape(&mut self, g: Value) -> Result<Shape, Error> {
        if let Some(uptimal) = self.as_uptimal(g)? {
            return Ok(Shape::Uptimal(uptimal));
        }
        if self.negative(g)? == g {
            return Ok(Shape::Switch);
        }
        for hand in Hand::BOTH {
            // Seen from `hand`, the form is {x | {x | y}} with y below x by more than any infinitesimal.
            let (&[x], &[reply]) = (self.options(g, hand), self.options(g, !hand)) else { break };
            let (Some(number), &[y]) = (self.as_number(x), self.options(reply, !hand)) else {
                continue;
            };
            if self.options(reply, hand) == [x] && self.stop(y, hand) != number {
                let threat =
                    if hand == Hand::Left { self.difference(x, y) } else { self.difference(y, x) }?;
                return Ok(Shape::Tiny { hand, number, threat });
            }
        }
        Ok(Shape::Braces)
    }
}

impl Writer<'_> {
    /// Makes the entries of `g` and of all that its text or its place in the order depends on.
    fn study(&mut self, g: Value) -> Result<(), Error> {
        if self.entries.contains_key(&g) {
            return Ok(());
        }
        let shape = self.values.shape(g)?;
        let mut options = [Vec::new(), Vec::new()];
        if !matches!(shape, Shape::Uptimal(_)) {
            for (hand, list) in Hand::BOTH.into_iter().zip(&mut options) {
                list.extend(self.values.options(g, hand));
                list.iter().try_for_each(|&option| self.study(option))?;
                list.sort_unstable_by(|&a, &b| self.order(a, b));
            }
        }
        if let Shape::Tiny { threat, .. } = shape {
            self.study(threat)?;
        }
        // Four times the entry covers its lists and the slack of the map.
        self.values.allowance.reserve::<[Entry; 4]>(1)?;
        self.entries.insert(g, Entry { shape, options });
        Ok(())
    }

    /// Named values come first; the rest go by their Left options, then by their Right options.
    fn order(&self, g: Value, h: Value) -> Ordering {
        let (g, h) = (&self.entries[&g], &self.entries[&h]);
        match (g.shape, h.shape) {
            (Shape::Uptimal(g), Shape::Uptimal(h)) => g.rank().cmp(&h.rank()),
            (Shape::Uptimal(_), _) => Ordering::Less,
            (_, Shape::Uptimal(_)) => Ordering::Greater,
            _ => {
                let hand = usize::from(g.options[0] == h.options[0]);
                let (g, h) = (&g.options[hand], &h.options[hand]);
                match g.iter().zip(h).find(|(a, b)| a != b) {
                    Some((&a, &b)) => self.order(a, b),
                    None => g.len().cmp(&h.len()),
                }
            }
        }
    }

    fn write(&mut self, g: Value) -> Result<(), Error> {
        self.values.allowance.step()?;
        let Entry { shape, options } = &self.entries[&g];
        let (shape, [left, right]) = (*shape, options.clone());
        match shape {
            Shape::Uptimal(uptimal) => self.put(&uptimal.to_string()),
            Shape::Switch => match left[..] {
                [option] if self.is_one_term(option) => self.list("+-", &left, ""),
                [_] => self.list("+-(", &left, ")"),
                _ => self.list("+-{", &left, "}"),
            },
            Shape::Tiny { hand, number, threat } => {
                if number != Dyadic::ZERO {
                    self.put(&number.to_string())?;
                }
                self.list(["Tiny(", "Miny("][hand as usize], &[threat], ")")
            }
            Shape::Braces => {
                self.list("{", &left, "|")?;
                self.list("", &right, "}")
            }
        }
    }

    /// Whether the text of `g` can follow `+-` without parentheses.
    fn is_one_term(&self, g: Value) -> bool {
        match self.entries[&g].shape {
            Shape::Uptimal(u) => {
                u.is_number() || u.is_nimber() || (u.number, u.nimber) == (Dyadic::ZERO, 0)
            }
            Shape::Tiny { .. } => false,
            Shape::Switch | Shape::Braces => true,
        }
    }

    fn list(&mut self, before: &str, games: &[Value], after: &str) -> Result<(), Error> {
        for (place, &g) in games.iter().enumerate() {
            self.put(if place == 0 { before } else { "," })?;
            self.write(g)?;
        }
        self.put(after)
    }

    fn put(&mut self, text: &str) -> Result<(), Error> {
        if self.text.len() + text.len() > MAX_NOTATION {
            return Err(Error::TooLong);
        }
        self.values.allowance.make_room(&mut self.text, text.len())?;
        self.text.extend(text.bytes());
        Ok(())
    }
}
