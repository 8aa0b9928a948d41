//! The format of "Snaky in 21 Maker moves" (OpenAI, 2026), with KaiaSage's longer alphabet.
//!
//! The file gives only pivots and children. What each card needs, its zone and its height are
//! computed here, by a rule that can only make valid cards.
//!
//! ```text
//! line  = NUMBER point child+
//! child = NUMBER | NUMBER ":" symmetry point | "(" point child+ ")"
//! ```

use check::{Limits, Line, Rejection};
use rules::{
    Flip, InputError,
    achievement::{Board, Point, Shape},
};

use super::{CARD_BYTES, Card, CardFile, Cells, POINT_BYTES, Placed};

/// The place in [`Flip::all`] of each symmetry of this format. They take (x, y) to (x, y), (y, x),
/// (-x, y), (y, -x), (x, -y), (-y, x), (-x, -y) and (-y, -x).
const FLIPS: [usize; 8] = [0, 4, 2, 6, 1, 5, 3, 7];

pub fn read(
    shape: &Shape,
    lines: &mut dyn Iterator<Item = Line>,
    limits: &Limits,
) -> Result<CardFile, Rejection> {
    // The first cards are unwritten: each completes the shape with one of its cells.
    let zone: Cells = shape.cells().iter().map(|&cell| cell.into()).collect();
    let base = |&cell| {
        let pivot = Point::from(cell);
        let needs = &zone - &Cells::from([pivot]);
        Card { pivot, needs, zone: zone.clone(), height: 1, children: Vec::new() }
    };
    let cards = shape.cells().iter().map(base).collect();
    let mut pile = Pile { cards, numbered: (0..zone.len()).collect(), limits };
    let mut root_line = 0;
    for line in lines {
        pile.read(&line)?;
        root_line = line.number;
    }
    // The last card is the root, and the board is the least that holds its zone.
    let Pile { cards, numbered, .. } = pile;
    let last = cards.len() - 1;
    let [low, high] = Point::bounds(cards[last].zone.iter().copied()).unwrap_or_default();
    let root = Placed::new(last, Flip::default(), Point::default() - low);
    let size = high - low + Point::new(1, 1);
    Ok(CardFile { cards, numbered: numbered.len(), root, root_line, size })
}

/// The cards so far, the bracketed ones included.
struct Pile<'a> {
    cards: Vec<Card>,
    /// Where each numbered card is among them.
    numbered: Vec<usize>,
    limits: &'a Limits,
}

impl Pile<'_> {
    fn read(&mut self, line: &Line) -> Result<(), Rejection> {
        // A bracket may touch its neighbours.
        let pieces = line.words().flat_map(|word| word.split_inclusive(['(', ')']));
        let mut tokens = pieces.flat_map(|piece| {
            <[&str; 2]>::from(piece.split_at(piece.trim_end_matches(['(', ')']).len()))
        });
        let mut next = || tokens.find(|token| !token.is_empty());
        let pivot = |token: Option<&str>| {
            token
                .and_then(point)
                .ok_or_else(|| line.reject("a card begins with a point, such as 88"))
        };
        if next().and_then(|token| token.parse().ok()) != Some(self.numbered.len()) {
            return Err(line.reject(format!("this must be card {}", self.numbered.len())));
        }
        let (mut open, mut outer) = ((pivot(next())?, Vec::new()), Vec::new());
        while let Some(token) = next() {
            self.limits.tick()?;
            self.limits.keep(4 * size_of::<Placed>())?;
            match token {
                "(" => outer.push(std::mem::replace(&mut open, (pivot(next())?, Vec::new()))),
                ")" => {
                    let parent = outer.pop().ok_or_else(|| line.reject("a `)` closes nothing"))?;
                    let card = self.step(std::mem::replace(&mut open, parent), line)?;
                    open.1.push(Placed::new(card, Flip::default(), Point::default()));
                }
                _ => open.1.push(self.child(token).ok_or_else(|| {
                    let token = InputError::quote(token);
                    line.reject(format!("{token} is not an earlier card, such as 4 or 4:100"))
                })?),
            }
        }
        if !outer.is_empty() {
            return Err(line.reject("a `(` is never closed"));
        }
        self.step(open, line).map(|card| self.numbered.push(card))
    }

    fn child(&self, token: &str) -> Option<Placed> {
        let (number, placement) = token.split_once(':').unwrap_or((token, "000"));
        let (symmetry, shift) = placement.split_at_checked(1)?;
        let card = *self.numbered.get(number.parse::<usize>().ok()?)?;
        let flip = Flip::all().nth(*FLIPS.get(symmetry.parse::<usize>().ok()?)?)?;
        Some(Placed::new(card, flip, point(shift)?))
    }

    /// Adds the card that plays `pivot`. Maker must then own what any child needs, and every cell
    /// that all their zones share: so each reply misses the zone of some child.
    fn step(
        &mut self,
        (pivot, children): (Point, Vec<Placed>),
        line: &Line,
    ) -> Result<usize, Rejection> {
        let (mut needs, mut zone, mut height) = (Cells::new(), Cells::from([pivot]), 0);
        let mut shared: Option<Cells> = None;
        for child in &children {
            self.limits.tick()?;
            let card = &self.cards[child.card];
            let placed = child.place_all(&card.zone);
            needs.extend(child.place_all(&card.needs));
            zone.extend(&placed);
            shared = Some(if let Some(shared) = shared { &shared & &placed } else { placed });
            height = height.max(card.height + 1);
            if zone.len() > Board::MAX_CELLS {
                let most = Board::MAX_CELLS;
                return Err(line.reject(format!("a zone may have at most {most} cells")));
            }
        }
        needs.extend(shared.ok_or_else(|| line.reject("a card needs at least one child"))?);
        needs.remove(&pivot);
        self.limits.keep(CARD_BYTES + POINT_BYTES * (needs.len() + zone.len()))?;
        self.cards.push(Card { pivot, needs, zone, height, children });
        Ok(self.cards.len() - 1)
    }
}

/// Two letters: x, then y.
fn point(token: &str) -> Option<Point> {
    let mut letters = token.chars();
    let point = Point::new(coordinate(letters.next()?)?, coordinate(letters.next()?)?);
    letters.next().is_none().then_some(point)
}

fn coordinate(letter: char) -> Option<i64> {
    let marks = "!#$%&*+,-./;<=>?@[]^_{|}~\"'".chars();
    let latin = ('\u{c0}'..='\u{24f}').filter(|letter| !"×÷".contains(*letter));
    let alphabet = ('0'..='9').chain('A'..='Z').chain('a'..='z').chain(marks).chain(latin);
    alphabet.zip(0..).find(|&(known, _)| known == letter).map(|(_, value)| value)
}
