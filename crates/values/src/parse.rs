//! The grammar of expressions: what CGSuite prints, and the arithmetic that is typed into it.
//!
//! ```text
//! infix   = sum {("Cool" | "Heat") sum}
//! sum     = product {("+" | "-") product | "+-" product}
//! product = term {"*" term}
//! term    = ("+" | "-" | "+-") term | "+-{" list "}" | atom {"." method ["(" infix ")"]}
//! atom    = "(" infix ")" | "{" bars "}" | name | "Nim(" list ")" | game "(" text ")"
//! bars    = list | bars "|"... bars          the longest run of bars splits first
//! name    = [number] [ups] [nimber] [("Tiny" | "Miny") "(" infix ")"]
//! ```
//!
//! CGSuite prints `1*2` for `1+*2`, but reads it as a product. Here it is the sum, so that all that
//! is printed reads back. After a number, a star is a product only if it cannot be part of a name.

use crate::expression::Step;
use crate::scanner::Scanner;
use crate::{
    Board, Dyadic, Error, Expression, Hand, MAX_HEIGHT, MAX_NOTATION, ParseError, Value, Values,
};

/// CGSuite's methods, in any letter case.
const METHODS: [(&str, Step); 14] = [
    ("AtomicWeight", Step::AtomicWeight),
    ("CanonicalForm", Step::Same),
    ("Cool", Step::Cool),
    ("Freeze", Step::Freeze),
    ("Heat", Step::Heat),
    ("LeftStop", Step::Stop(Hand::Left)),
    ("Mean", Step::Mean),
    ("Miny", Step::Miny),
    ("Pow", Step::Power),
    ("PowTo", Step::PowersTo),
    ("ReducedCanonicalForm", Step::Reduced),
    ("RightStop", Step::Stop(Hand::Right)),
    ("Temperature", Step::Temperature),
    ("Tiny", Step::Tiny),
];

const A_METHOD: &str = "a method: AtomicWeight, CanonicalForm, Cool(t), Freeze, Heat(t), LeftStop, \
    Mean, Miny, Pow(n), PowTo(n), ReducedCanonicalForm, RightStop, Temperature or Tiny";

impl Values {
    /// The value of an expression with no board in it.
    pub fn parse(&mut self, text: &str) -> Result<Value, ParseError> {
        self.evaluate(&Expression::parse(text)?, &[])
    }
}

impl<'a> Expression<'a> {
    /// The most memory that a byte of text can come to need.
    pub const BYTES_PER_BYTE: usize = 4 * size_of::<(Step, u32)>();

    /// Reads `text`, in time proportional to its length.
    pub fn parse(text: &'a str) -> Result<Self, ParseError> {
        if text.len() > MAX_NOTATION {
            return Err(Error::TooLong.into());
        }
        let read = Self { text, steps: Vec::new(), boards: Vec::new(), ambiguous: None };
        let mut parser = Parser { input: Scanner::new(text), read, depth: 0 };
        parser.infix()?;
        if parser.input.is_done() { Ok(parser.read) } else { Err(parser.input.expected("the end")) }
    }
}

struct Parser<'a> {
    input: Scanner<'a>,
    read: Expression<'a>,
    depth: usize,
}

/// Reads the name of a method, if it is one that `fits`.
fn method(input: &mut Scanner, fits: fn(Step) -> bool) -> Option<Step> {
    let mut after = *input;
    let word = after.word(b"");
    let &(_, step) = METHODS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))?;
    fits(step).then(|| *input = after).map(|()| step)
}

fn is_infix(step: Step) -> bool {
    matches!(step, Step::Cool | Step::Heat)
}

/// Whether a star comes next, and then something that cannot go on a name: `*^`, `*(1/2)`, `* 3`.
fn sees_product(mut input: Scanner) -> bool {
    input.eat("*")
        && method(&mut input.clone(), is_infix).is_none()
        && (["(", "{", "*", "^", "⇑", "v", "⇓"].iter().any(|sign| input.sees(sign))
            || input.sees_digit() && input.follows_blank()
            || !input.word(b"").is_empty())
}

impl Parser<'_> {
    fn push(&mut self, step: Step, at: usize) {
        self.read.steps.push((step, at as u32));
    }

    fn infix(&mut self) -> Result<(), ParseError> {
        self.sum()?;
        while let (at, Some(step)) = (self.input.at(), method(&mut self.input, is_infix)) {
            self.sum()?;
            self.push(step, at);
        }
        Ok(())
    }

    fn sum(&mut self) -> Result<(), ParseError> {
        self.product()?;
        loop {
            let at = self.input.at();
            if self.input.sees("+-") || self.input.eat("+") {
                self.product()?;
            } else if self.input.eat("-") {
                self.product()?;
                self.push(Step::Negative, at);
            } else {
                return Ok(());
            }
            self.push(Step::Sum, at);
        }
    }

    fn product(&mut self) -> Result<(), ParseError> {
        self.term()?;
        while let (at, true) = (self.input.at(), self.input.eat("*") || self.input.eat("×")) {
            self.term()?;
            self.push(Step::Product, at);
        }
        Ok(())
    }

    fn term(&mut self) -> Result<(), ParseError> {
        // The deepest notation, `+-(` within `+-(`, spends two terms on a move.
        if self.depth > 2 * MAX_HEIGHT {
            return Err(Error::TooHigh.into());
        }
        self.depth += 1;
        let at = self.input.at();
        if self.input.eat("+-") {
            let count =
                if self.input.eat("{") { self.braces()?.0 } else { self.term().map(|()| 1)? };
            self.push(Step::Switch(count), at);
        } else if self.input.eat("+") {
            self.term()?;
        } else if self.input.eat("-") {
            self.negative(at)?;
        } else {
            self.atom()?;
            self.methods()?;
        }
        self.depth -= 1;
        Ok(())
    }

    /// A minus before a name belongs to its number alone: `-1^` is `^ - 1`. But it waits for a
    /// number's methods: `-2.Tiny` is `-(2.Tiny)`.
    fn negative(&mut self, at: usize) -> Result<(), ParseError> {
        let mut after = self.input;
        if after.number()?.is_some() && !after.sees(".") {
            self.name(true)?;
            return self.methods();
        }
        self.term()?;
        self.push(Step::Negative, at);
        Ok(())
    }

    fn methods(&mut self) -> Result<(), ParseError> {
        while self.input.eat(".") {
            let at = self.input.at();
            let Some(step) = method(&mut self.input, |_| true) else {
                let is_decimal = self.input.sees_digit();
                return Err(self.input.expected(if is_decimal {
                    "a fraction, not a decimal"
                } else {
                    A_METHOD
                }));
            };
            if step.operands() == 2 {
                self.parenthesis()?;
            } else if self.input.eat("(") {
                self.input.expect(")")?;
            }
            self.push(step, at);
        }
        Ok(())
    }

    fn parenthesis(&mut self) -> Result<(), ParseError> {
        self.input.expect("(")?;
        self.infix()?;
        self.input.expect(")")
    }

    fn atom(&mut self) -> Result<(), ParseError> {
        if self.input.sees("(") {
            self.parenthesis()
        } else if self.input.eat("{") {
            self.braces()?.1.map_or(Ok(()), |end| {
                Err(ParseError::at(self.read.text, end, "a bar before the last brace"))
            })
        } else if self.name(false)? {
            Ok(())
        } else {
            self.call()
        }
    }

    /// Reads values with commas between them, and counts them.
    fn list(&mut self) -> Result<u32, ParseError> {
        let (mut count, is_empty) = (0, ["|", "‖", "}"].iter().any(|end| self.input.sees(end)));
        while if count == 0 { !is_empty } else { self.input.eat(",") } {
            self.infix()?;
            count += 1;
        }
        Ok(count)
    }

    /// Reads past the closing brace. Returns how many values that leaves, and if they are a list
    /// with no bar, where it ends.
    fn braces(&mut self) -> Result<(u32, Option<usize>), ParseError> {
        // The Left options that wait for their Right options, behind ever shorter runs of bars.
        let (mut waiting, mut has_bar): (Vec<(u32, usize)>, _) = (Vec::new(), false);
        loop {
            let mut count = self.list()?;
            let (at, bars) = (self.input.at(), self.input.run("|", "‖"));
            while let Some((left, run)) = waiting.pop_if(|&mut (_, run)| bars == 0 || run <= bars) {
                if run == bars {
                    let expected = "a longer or a shorter run of bars, to show which splits first";
                    return Err(ParseError::at(self.read.text, at, expected));
                }
                self.push(Step::Game(left, count), at);
                count = 1;
            }
            if bars == 0 {
                return self.input.expect("}").map(|()| (count, (!has_bar).then_some(at)));
            }
            waiting.push((count, bars));
            has_bar = true;
        }
    }

    /// Reads `Nim(3)` or a board.
    fn call(&mut self) -> Result<(), ParseError> {
        let start = self.input;
        let game = self.input.word(b"-_.").rsplit('.').next().unwrap_or_default();
        if game.is_empty() || !self.input.eat("(") {
            return Err(start.expected("a value"));
        }
        if !game.eq_ignore_ascii_case("nim") {
            self.push(Step::Board(self.read.boards.len() as u32), start.at());
            self.read.boards.push(Board { game, arguments: self.input.until_closed()? });
            return Ok(());
        }
        self.push(Step::Number(Dyadic::ZERO), start.at());
        loop {
            let at = self.input.at();
            self.infix()?;
            self.push(Step::Nimber, at);
            self.push(Step::Sum, at);
            if !self.input.eat(",") {
                return self.input.expect(")");
            }
        }
    }

    /// Reads a name, if one comes next. Its number may be `negative`.
    fn name(&mut self, negative: bool) -> Result<bool, ParseError> {
        let (at, number) = (self.input.at(), self.input.number()?);
        if let Some(number) = number {
            self.push(Step::Number(if negative { -number } else { number }), at);
            if sees_product(self.input) {
                return Ok(true);
            }
        }
        let mut after = self.input;
        let is_ambiguous =
            number.is_some() && (after.eat("*") || after.eat("^")) && after.sees_digit();
        let parts = [number.is_some(), self.ups()?, self.nimber()?, self.tiny()?];
        let parts = parts.into_iter().filter(|&part| part).count();
        (1..parts).for_each(|_| self.push(Step::Sum, at));
        if is_ambiguous {
            self.read.ambiguous.get_or_insert(self.read.text[at..self.input.at()].trim_end());
        }
        Ok(parts > 0)
    }

    /// Reads the count after an arrow or a star. It is 1 if none is there.
    fn count(&mut self) -> Result<(), ParseError> {
        if self.input.sees("(") {
            return self.parenthesis();
        }
        let count = Dyadic::new(self.input.digits()?.unwrap_or(1), 0)?;
        self.push(Step::Number(count), self.input.at());
        Ok(())
    }

    fn ups(&mut self) -> Result<bool, ParseError> {
        let (at, down) = (self.input.at(), self.input.sees("v") || self.input.sees("⇓"));
        let arrows = if down { self.input.run("v", "⇓") } else { self.input.run("^", "⇑") };
        let power = [("<", ">", Step::Power), ("[", "]", Step::PowersTo)]
            .into_iter()
            .find(|(open, ..)| arrows == 1 && self.input.eat(open));
        match (arrows, power) {
            (0, _) => return Ok(false),
            (1, None) => self.count()?,
            _ => self.push(Step::Number(Dyadic::new(arrows as i64, 0)?), at),
        }
        self.push(Step::Ups, at);
        if let Some((_, close, step)) = power {
            let at = self.input.at();
            let order =
                self.input.digits()?.ok_or_else(|| self.input.expected("an order from 1"))?;
            self.push(Step::Number(Dyadic::new(order, 0)?), at);
            self.push(step, at);
            self.input.expect(close)?;
        }
        if down {
            self.push(Step::Negative, at);
        }
        Ok(true)
    }

    fn nimber(&mut self) -> Result<bool, ParseError> {
        let (at, star) = (self.input.at(), self.input.eat("*"));
        if star {
            self.count()?;
            self.push(Step::Nimber, at);
        }
        Ok(star)
    }

    fn tiny(&mut self) -> Result<bool, ParseError> {
        let at = self.input.at();
        let step = method(&mut self.input, |step| matches!(step, Step::Tiny | Step::Miny));
        if let Some(step) = step {
            self.parenthesis()?;
            self.push(step, at);
        }
        Ok(step.is_some())
    }
}
