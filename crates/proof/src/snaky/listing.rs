//! The format `snaky-cards-txt-v1`, which lists each card in full, with a hint for every reply.
//!
//! ```text
//! header = "snaky-cards-txt-v1" ROWS COLUMNS hint
//! card   = HEIGHT point  COUNT point*  COUNT point*  (hint | "-1")  COUNT (point hint)*
//! hint   = CARD SYMMETRY point
//! ```

use std::collections::BTreeMap;

use check::{Limits, Line, Rejection, Words};
use rules::{
    Flip,
    achievement::{Board, Point, Shape},
};

use super::{CARD_BYTES, Card, CardFile, Cells, POINT_BYTES, Placed};

const NAME: &str = "snaky-cards-txt-v1";

/// The place in [`Flip::all`] of each symmetry of this format. They take (x, y) to (x, y), (-x, y),
/// (-y, x), (y, x), (-x, -y), (x, -y), (y, -x) and (-y, -x).
const FLIPS: [usize; 8] = [0, 2, 5, 4, 3, 1, 6, 7];

/// What a card's line offers as the reason why it is valid.
struct Hints {
    line: usize,
    /// For a reply outside the zone.
    pass: Option<Placed>,
    /// Each other hint, and the replies that it is given for.
    replies: BTreeMap<Placed, Vec<Point>>,
}

pub fn read(
    shape: &Shape,
    lines: &mut dyn Iterator<Item = Line>,
    limits: &Limits,
) -> Result<CardFile, Rejection> {
    let header = lines.next().ok_or_else(|| Rejection::at_line(1, "the header is missing"))?;
    let mut words = header.words();
    if words.next() != Some(NAME) {
        return Err(header.reject(format!("only the format {NAME} is known")));
    }
    let (rows, cols): (u16, u16) = (words.parse("a height")?, words.parse("a width")?);
    let root = hint(&mut words, &header)?;
    words.finish()?;

    let read = lines.map(|line| card(&line, limits));
    let (mut cards, hints): (Vec<Card>, Vec<Hints>) = read.collect::<Result<_, _>>()?;
    let images = shape.images();
    for (index, hints) in hints.iter().enumerate() {
        cards[index].children = children(&cards[index], hints, &cards, &images, limits)?;
    }
    let height = cards.get(root.card).ok_or_else(|| header.reject("the root is missing"))?.height;
    if 2 * height > u64::from(rows) * u64::from(cols) {
        return Err(header.reject(format!("the board has no room for {height} moves each")));
    }
    let size = Point::new(cols.into(), rows.into());
    Ok(CardFile { numbered: cards.len(), cards, root, root_line: header.number, size })
}

/// The children that make `card` valid if they are. They are lower, so no card rests on itself.
fn children(
    card: &Card,
    hints: &Hints,
    cards: &[Card],
    images: &[Shape],
    limits: &Limits,
) -> Result<Vec<Placed>, Rejection> {
    let fault = |cause: &str| Rejection::at_line(hints.line, cause);
    limits.tick()?;
    if card.height == 0 || !card.zone.contains(&card.pivot) {
        return Err(fault("a card has a height of at least 1, and its pivot in its zone"));
    }
    let owned = &card.needs | &Cells::from([card.pivot]);
    let lies_at = |image: &Shape, &first: &Point| {
        let shift = first - image.cells()[0].into();
        image.cells().iter().all(|&cell| owned.contains(&(shift + cell.into())))
    };
    if images.iter().any(|image| owned.iter().any(|first| lies_at(image, first))) {
        return Ok(Vec::new());
    }
    let good_zone = |hint: &Placed| {
        limits.tick()?;
        let wrong = |why| Err(fault(&format!("the hint's card {} {why}", hint.card)));
        let Some(child) = cards.get(hint.card) else { return wrong("is missing") };
        let zone = hint.place_all(&child.zone);
        if child.height >= card.height {
            wrong("is not lower than this one")
        } else if !hint.place_all(&child.needs).is_subset(&owned) {
            wrong("needs a cell that Maker lacks")
        } else if !zone.is_subset(&card.zone) {
            wrong("reaches outside this one's zone")
        } else {
            Ok(zone)
        }
    };
    let pass =
        hints.pass.ok_or_else(|| fault("the shape is incomplete, yet a pass has no hint"))?;
    good_zone(&pass)?;
    let mut unanswered = &card.zone - &owned;
    for (hint, replies) in &hints.replies {
        let zone = good_zone(hint)?;
        for reply in replies.iter().filter(|reply| !zone.contains(reply)) {
            unanswered.remove(reply);
        }
    }
    match unanswered.first() {
        Some(reply) => Err(fault(&format!("no hint answers the reply {reply}"))),
        None => Ok(hints.replies.keys().copied().chain([pass]).collect()),
    }
}

fn card(line: &Line, limits: &Limits) -> Result<(Card, Hints), Rejection> {
    limits.keep(2 * CARD_BYTES)?;
    let words = &mut line.words();
    let height = words.parse::<u32>("a height")?.into();
    let pivot = point(words)?;
    let mut cells = || {
        let count = words.parse("a number of cells")?;
        if count > Board::MAX_CELLS {
            return Err(line.reject(format!("a card may have at most {} cells", Board::MAX_CELLS)));
        }
        limits.tick().and(limits.keep(count * POINT_BYTES))?;
        (0..count).map(|_| point(words)).collect()
    };
    let (needs, zone) = (cells()?, cells()?);
    let pass = match words.peek() {
        Some("-1") => words.next().and(None),
        _ => Some(hint(words, line)?),
    };
    let mut replies = BTreeMap::<_, Vec<_>>::new();
    for _ in 0..words.parse::<usize>("a number of replies")? {
        let reply = point(words)?;
        let answered = replies.entry(hint(words, line)?).or_default();
        let bytes = if answered.is_empty() { 8 * size_of::<Placed>() } else { POINT_BYTES };
        limits.tick().and(limits.keep(bytes))?;
        answered.push(reply);
    }
    words.clone().finish()?;
    let card = Card { pivot, needs, zone, height, children: Vec::new() };
    Ok((card, Hints { line: line.number, pass, replies }))
}

fn hint(words: &mut Words, line: &Line) -> Result<Placed, Rejection> {
    let card = words.parse("a card's number")?;
    let turn = FLIPS.get(words.parse::<usize>("a symmetry")?).and_then(|&at| Flip::all().nth(at));
    let turn = turn.ok_or_else(|| line.reject("the symmetries run from 0 to 7"))?;
    Ok(Placed::new(card, turn, point(words)?))
}

fn point(words: &mut Words) -> Result<Point, Rejection> {
    let mut coordinate = || words.parse::<i32>("a coordinate").map(i64::from);
    Ok(Point::new(coordinate()?, coordinate()?))
}
