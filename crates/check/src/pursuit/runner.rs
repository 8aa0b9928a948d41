//! The runner's cards: `run PLACE THREAT...`.
//!
//! The piece is on the card's place, the eater is to move, and the card's zone is free. A threat is
//! a move, with the cells that it needs. No turn of the eater's spoils every threat, so the runner
//! can follow one, which is his last or leads to an earlier card, perhaps in a mirror.

use std::collections::{HashMap, HashSet};

use rules::{
    Player,
    pursuit::{Piece, Point, Position},
};

use super::{mirror::Mirror, read_cell, read_place, zone::Zone};
use crate::{Limits, Line, Rejection, file::exactly};

/// The runner escapes, with a move that is between these two in number.
#[derive(Clone, Copy, Debug)]
pub struct Escape {
    /// The least number.
    pub earliest: u64,
    /// The greatest.
    pub latest: u64,
}

/// What the runner can be sure of.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    /// When he escapes, if he surely does.
    pub escape: Option<Escape>,
    /// He makes so many moves, unless he escapes sooner.
    pub lasts: u64,
}

impl Prospect {
    /// The prospect of a piece that stands on `point`, with no card to go on.
    fn standing(position: &Position, point: Point) -> Self {
        let escape = position.is_goal(point).then_some(Escape { earliest: 0, latest: 0 });
        Self { escape, lasts: if escape.is_some() { u64::MAX } else { 0 } }
    }

    /// The same prospect, seen from one move before.
    fn after_a_move(self) -> Self {
        let later = |e: Escape| Escape { earliest: e.earliest + 1, latest: e.latest + 1 };
        Self { escape: self.escape.map(later), lasts: self.lasts.saturating_add(1) }
    }

    /// What is sure when the eater chooses between the two.
    fn or(self, other: Self) -> Self {
        let escape = self.escape.zip(other.escape).map(|(a, b)| Escape {
            earliest: a.earliest.min(b.earliest),
            latest: a.latest.max(b.latest),
        });
        Self { escape, lasts: self.lasts.min(other.lasts) }
    }
}

struct Card {
    place: Point,
    zone: Zone,
    prospect: Prospect,
}

/// The cards checked so far. Their cells are numbered as they turn up.
#[derive(Default)]
pub struct Cards {
    cards: Vec<Card>,
    numbers: HashMap<Point, usize>,
    cells: Vec<Point>,
    /// For each cell, the numbers of those of its images that have been needed.
    images: Vec<[Option<usize>; Mirror::COUNT]>,
    /// The most bytes that checking one card has taken.
    scratch: usize,
}

impl Cards {
    pub fn uses_mirrors(&self) -> bool {
        self.images.iter().flatten().any(Option::is_some)
    }

    pub fn count(&self) -> usize {
        self.cards.len()
    }

    /// Checks a card and keeps it.
    pub fn read(
        &mut self,
        position: &Position,
        line: &Line,
        limits: &Limits,
    ) -> Result<(), Rejection> {
        let mut words = line.words();
        words.next();
        let place = read_place(position, line, words.word("a cell")?)?;
        let own = self.number(place, limits)?;
        let (mut threats, mut prospects) = (Vec::new(), Vec::new());
        let mut held = 0;
        for word in words {
            let (to, mut needs, prospect) = if word.starts_with(|c: char| c.is_ascii_digit()) {
                self.follow(position, line, word, limits)?
            } else {
                let to = read_cell(position, line, word)?;
                (to, Zone::default(), Prospect::standing(position, to))
            };
            let illegal =
                || line.reject(format!("the piece cannot move to {}", position.board.name(to)));
            for cell in position.path(place, to).ok_or_else(illegal)? {
                limits.tick()?;
                needs.insert(self.number(cell, limits)?);
            }
            // The eater cannot eat the cell under the piece, and it is free once the piece has
            // left.
            needs.remove(own);
            // The threats are dropped with the line, so only the largest line's are paid for.
            held += 128 * needs.size() as usize + needs.bytes() + 256;
            limits.keep(held.saturating_sub(self.scratch))?;
            self.scratch = self.scratch.max(held);
            threats.push(needs);
            prospects.push(prospect.after_a_move());
        }
        let quads = position.quads.min(Piece::MAX_DIRECTIONS as u64);
        if can_spoil(&threats, &Vec::from_iter(0..threats.len()), quads, limits)? {
            return Err(line.reject("the eater can spoil every threat in one turn"));
        }
        let mut zone = Zone::default();
        threats.iter().for_each(|needs| zone.unite(needs));
        limits.keep(4 * size_of::<Card>() + zone.bytes())?;
        let prospect = prospects.into_iter().reduce(Prospect::or).expect("some threat stands");
        self.cards.push(Card { place, zone, prospect });
        Ok(())
    }

    /// The place, zone and prospect of the earlier card that `word` names as `CARD[:MIRROR]`.
    fn follow(
        &mut self,
        position: &Position,
        line: &Line,
        word: &str,
        limits: &Limits,
    ) -> Result<(Point, Zone, Prospect), Rejection> {
        let (number, mirror) = word.split_once(':').unwrap_or((word, "0"));
        let card = exactly(number).and_then(|number: usize| self.cards.get(number));
        let card = card.ok_or_else(|| line.reject(format!("no earlier card is {number}")))?;
        let unknown = || line.reject(format!("this board has no mirror {mirror}"));
        let mirror = exactly(mirror).and_then(|index| Mirror::all(&position.board).nth(index));
        let mirror = mirror.ok_or_else(unknown)?;
        let (place, zone, prospect) = (card.place, card.zone.clone(), card.prospect);
        if mirror.number == 0 {
            return Ok((place, zone, prospect));
        }
        let mut needs = Zone::default();
        for cell in zone.cells() {
            let image = match self.images[cell][mirror.number] {
                Some(image) => image,
                None => match mirror.apply(self.cells[cell]) {
                    image if position.board.is_free(image) => self.number(image, limits)?,
                    _ => return Err(line.reject(format!("{word} needs a cell that is eaten"))),
                },
            };
            self.images[cell][mirror.number] = Some(image);
            needs.insert(image);
        }
        Ok((mirror.apply(place), needs, prospect))
    }

    fn number(&mut self, cell: Point, limits: &Limits) -> Result<usize, Rejection> {
        if let Some(&number) = self.numbers.get(&cell) {
            return Ok(number);
        }
        limits.keep(16 * size_of::<Point>())?;
        let number = self.cells.len();
        self.numbers.insert(cell, number);
        self.cells.push(cell);
        self.images.push(Default::default());
        Ok(number)
    }

    /// Every image of every card, the cards themselves first.
    fn mirrored(&self, position: &Position) -> impl Iterator<Item = (&Card, Mirror)> {
        let cards = |mirror| self.cards.iter().map(move |card| (card, mirror));
        Mirror::all(&position.board).flat_map(cards)
    }

    fn zone(&self, card: &Card, mirror: Mirror) -> impl Iterator<Item = Point> {
        card.zone.cells().map(move |cell| mirror.apply(self.cells[cell]))
    }

    fn is_open(&self, card: &Card, mirror: Mirror, position: &Position) -> bool {
        self.zone(card, mirror).all(|cell| position.board.is_free(cell))
    }

    /// The moves that the cards offer the runner in `position`, each with its prospect.
    pub fn offers(
        &self,
        position: &Position,
        limits: &Limits,
    ) -> Result<Vec<(Point, Prospect)>, Rejection> {
        // Of the moves without a card, one is as good as another, unless it reaches a goal.
        let goal = position
            .board
            .last()
            .and_then(|_| position.destinations().find(|&to| position.is_goal(to)));
        let bare = goal.or_else(|| position.destinations().next());
        let mut offers = Vec::from_iter(bare.map(|to| (to, Prospect::standing(position, to))));
        for (card, mirror) in self.mirrored(position) {
            limits.tick()?;
            let to = mirror.apply(card.place);
            if position.path(position.runner, to).is_some() && self.is_open(card, mirror, position)
            {
                limits.keep(3 * size_of::<(Point, Prospect)>())?;
                offers.push((to, card.prospect));
            }
        }
        Ok(offers.into_iter().map(|(to, prospect)| (to, prospect.after_a_move())).collect())
    }

    /// The open zones from which the runner escapes in `position`, where the eater is to move.
    pub fn zones(
        &self,
        position: &Position,
    ) -> impl Iterator<Item = (Escape, impl Iterator<Item = Point>)> {
        let fits = |&(card, mirror): &(&Card, Mirror)| {
            mirror.apply(card.place) == position.runner && self.is_open(card, mirror, position)
        };
        let here = self.mirrored(position).filter(fits);
        here.filter_map(|(card, mirror)| Some((card.prospect.escape?, self.zone(card, mirror))))
    }

    /// The prospects that the cards give the runner in the question, whose game is not over. If
    /// it is his turn, and leads to `after`, they are those of that move.
    pub fn prospects(
        &self,
        position: &Position,
        after: Option<&Position>,
        limits: &Limits,
    ) -> Result<Vec<Prospect>, Rejection> {
        Ok(if position.mover == Player::Runner {
            let mut offers = self.offers(position, limits)?;
            if let Some(&Position { runner, .. }) = after {
                offers.retain(|&(to, _)| to == runner);
                offers.push((runner, Prospect::standing(position, runner).after_a_move()));
            }
            offers.into_iter().map(|(_, prospect)| prospect).collect()
        } else {
            let here = self.cards.iter().filter(|card| card.place == position.runner);
            here.map(|card| card.prospect).collect()
        })
    }
}

/// Whether at most `quads` cells meet each of the `open` threats.
fn can_spoil(
    threats: &[Zone],
    open: &[usize],
    quads: u64,
    limits: &Limits,
) -> Result<bool, Rejection> {
    let Some(&smallest) = open.iter().min_by_key(|&&threat| threats[threat].size()) else {
        return Ok(true);
    };
    if quads == 0 {
        return Ok(false);
    }
    // One of the cells is in this threat. Two cells that meet the same threats are as good.
    let mut tried = HashSet::new();
    for cell in threats[smallest].cells() {
        limits.tick()?;
        let mut missed = open.iter().filter(|&&threat| !threats[threat].contains(cell)).peekable();
        if quads == 1 && missed.peek().is_some() {
            continue;
        }
        let missed: Vec<usize> = missed.copied().collect();
        if !tried.contains(&missed) && can_spoil(threats, &missed, quads - 1, limits)? {
            return Ok(true);
        }
        tried.insert(missed);
    }
    Ok(false)
}
