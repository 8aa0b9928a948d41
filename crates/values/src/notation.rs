//! Writing a value: as CGSuite prints it, as CGSuite reads it, or in LaTeX.

use std::fmt::{self, Write};

use crate::outline::{Entry, Outline, Shape};
use crate::uptimal::{Ups, Uptimal};
use crate::{Dyadic, Error, Hand, MAX_NOTATION, Value, Values};

/// A way to write values. Games always nest by braces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// As CGSuite prints them: `{1/2*2|^<2>}`.
    Printed,
    /// As they are typed into CGSuite, which takes `1*2` for a product: `{1/2+*2|^.Pow(2)}`.
    Typed,
    /// As the books set them, for LaTeX's maths mode with no package.
    Latex,
}

impl Values {
    /// The text of `g`, as CGSuite prints it.
    pub fn notation(&mut self, g: Value) -> Result<String, Error> {
        let outline = self.outline(g)?;
        self.text(&outline)
    }

    /// Measures the text before it takes the memory for it.
    pub(crate) fn text(&mut self, outline: &Outline) -> Result<String, Error> {
        let mut length = Length(0);
        Notation::Printed.write(outline, &mut length).or(Err(Error::TooLong))?;
        self.allowance.reserve::<u8>(length.0)?;
        self.allowance.release::<u8>(length.0);
        let mut text = String::with_capacity(length.0);
        Notation::Printed.write(outline, &mut text).or(Err(Error::TooLong))?;
        Ok(text)
    }
}

/// Counts bytes, up to [`MAX_NOTATION`].
struct Length(usize);

impl Write for Length {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.len();
        if self.0 > MAX_NOTATION { Err(fmt::Error) } else { Ok(()) }
    }
}

impl Notation {
    pub(crate) fn write(self, outline: &Outline, out: &mut dyn Write) -> fmt::Result {
        Writer { notation: self, entries: &outline.0, out }.game(outline.last())
    }
}

struct Writer<'a> {
    notation: Notation,
    entries: &'a [Entry],
    out: &'a mut dyn Write,
}

impl Writer<'_> {
    fn game(&mut self, place: usize) -> fmt::Result {
        let Entry { shape, options: [left, right] } = &self.entries[place];
        let [open, bar, close, switch] = match self.notation {
            Notation::Latex => [r"\{", r"\mid ", r"\}", r"{\pm}"],
            _ => ["{", "|", "}", "+-"],
        };
        match *shape {
            Shape::Uptimal(uptimal) => self.uptimal(uptimal),
            Shape::Switch => {
                self.out.write_str(switch)?;
                match left[..] {
                    [option] if self.is_one_term(option) => self.game(option),
                    [_] => self.list("(", left, ")"),
                    _ => self.list(open, left, close),
                }
            }
            Shape::Tiny { hand, number, threat } => self.tiny(hand, number, threat),
            Shape::Braces => {
                self.list(open, left, bar)?;
                self.list("", right, close)
            }
        }
    }

    fn list(&mut self, before: &str, places: &[usize], after: &str) -> fmt::Result {
        for (index, &place) in places.iter().enumerate() {
            self.out.write_str(if index == 0 { before } else { "," })?;
            self.game(place)?;
        }
        self.out.write_str(after)
    }

    /// Whether the text of a value can follow `+-` without parentheses.
    fn is_one_term(&self, place: usize) -> bool {
        match self.entries[place].shape {
            Shape::Uptimal(u) if self.notation == Notation::Typed => {
                u.is_number() && u.number.is_integer()
            }
            Shape::Uptimal(u) => {
                u.is_number() || u.is_nimber() || (u.number, u.nimber) == (Dyadic::ZERO, 0)
            }
            Shape::Tiny { .. } => false,
            Shape::Switch | Shape::Braces => true,
        }
    }

    fn tiny(&mut self, hand: Hand, number: Dyadic, threat: usize) -> fmt::Result {
        if number != Dyadic::ZERO {
            self.number(number)?;
            self.plus()?;
        }
        match self.notation {
            Notation::Latex => self.list(["{+}_{", "{-}_{"][hand as usize], &[threat], "}"),
            _ => self.list(["Tiny(", "Miny("][hand as usize], &[threat], ")"),
        }
    }

    fn uptimal(&mut self, uptimal @ Uptimal { number, ups, nimber }: Uptimal) -> fmt::Result {
        let (has_number, has_ups) = (number != Dyadic::ZERO, ups != Ups::Times(0));
        if has_number || uptimal.is_number() {
            self.number(number)?;
        }
        if has_number
            && !uptimal.is_number()
            && !matches!(ups, Ups::Power(..0) | Ups::PowersTo(..0))
        {
            self.plus()?;
        }
        if has_ups {
            self.ups(ups)?;
        }
        if nimber > 0 && matches!(ups, Ups::Power(_) | Ups::PowersTo(_)) {
            self.plus()?;
        }
        let star = if self.notation == Notation::Latex { r"{\ast}" } else { "*" };
        match nimber {
            0 => Ok(()),
            1 => self.out.write_str(star),
            size => write!(self.out, "{star}{size}"),
        }
    }

    fn ups(&mut self, ups: Ups) -> fmt::Result {
        let (Ups::Times(count) | Ups::Power(count) | Ups::PowersTo(count)) = ups;
        let (down, n) = (usize::from(count < 0), count.abs());
        let [arrow, double] = match self.notation {
            Notation::Latex => [[r"{\uparrow}", r"{\Uparrow}"], [r"{\downarrow}", r"{\Downarrow}"]],
            _ => [["^", "^^"], ["v", "vv"]],
        }[down];
        let (sign, script) = (["", "-"][down], ["^", "_"][down]);
        match (ups, self.notation) {
            (Ups::Times(1 | -1), _) => self.out.write_str(arrow),
            (Ups::Times(2 | -2), _) => self.out.write_str(double),
            (Ups::Times(_), _) => write!(self.out, "{arrow}{n}"),
            (Ups::Power(_), Notation::Printed) => write!(self.out, "{arrow}<{n}>"),
            (Ups::PowersTo(_), Notation::Printed) => write!(self.out, "{arrow}[{n}]"),
            (Ups::Power(_), Notation::Typed) => write!(self.out, "{sign}^.Pow({n})"),
            (Ups::PowersTo(_), Notation::Typed) => write!(self.out, "{sign}^.PowTo({n})"),
            (Ups::Power(_), Notation::Latex) => write!(self.out, "{arrow}{script}{{{n}}}"),
            (Ups::PowersTo(_), Notation::Latex) => write!(self.out, "{arrow}{script}{{[{n}]}}"),
        }
    }

    fn number(&mut self, number: Dyadic) -> fmt::Result {
        if self.notation != Notation::Latex || number.is_integer() {
            return write!(self.out, "{number}");
        }
        let sign = if number < Dyadic::ZERO { "-" } else { "" };
        let (above, below) = (number.numerator().abs(), 1u64 << number.exponent());
        write!(self.out, r"{sign}\frac{{{above}}}{{{below}}}")
    }

    /// Joins the parts of a name, which only CGSuite's input does not set side by side.
    fn plus(&mut self) -> fmt::Result {
        self.out.write_str(if self.notation == Notation::Typed { "+" } else { "" })
    }
}
