//! The runner's cards: `run PLACE THREAT...`.
//!
//! The piece is on the card's place, the eater is to move, and the card's zone is free. A threat is
//! a move, with the cells that it needs. No turn of the eater's spoils every threat, so the runner
//! can follow one, which is his last or leads to an earlier card.

use std::collections::{HashMap, HashSet};

use rules::{
    Player,
    pursuit::{Piece, Point, Position},
};

use super::{read_cell, read_place};
use crate::{Line, Rejection, Watch};

/// The runner escapes, with a move that is between these two in number.
#[derive(Clone, Copy, Debug)]
pub struct Escape {
    pub earliest: u64,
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
    /// The numbers of its cells, ascending.
    zone: Box<[u32]>,
    prospect: Prospect,
}

/// The cards checked so far. Their cells are numbered as they turn up.
#[derive(Default)]
pub struct Cards {
    cards: Vec<Card>,
    numbers: HashMap<Point, u32>,
    cells: Vec<Point>,
    /// The most bytes that checking one card has taken.
    scratch: usize,
}

impl Cards {
    pub fn count(&self) -> usize {
        self.cards.len()
    }

    /// Checks a card and keeps it.
    pub fn read(
        &mut self,
        position: &Position,
        line: &Line,
        watch: &Watch,
    ) -> Result<(), Rejection> {
        let mut words = line.words();
        words.next();
        let place = read_place(position, line, words.word("a cell")?)?;
        let own = self.number(place, watch)?;
        let (mut threats, mut prospects) = (Vec::new(), Vec::new());
        let mut held = 0;
        for word in words {
            let (to, mut needs, prospect) = if let Ok(number) = word.parse::<usize>() {
                let card = self.cards.get(number);
                let card =
                    card.ok_or_else(|| line.reject(format!("no earlier card is {number}")))?;
                (card.place, card.zone.to_vec(), card.prospect)
            } else {
                let to = read_cell(position, line, word)?;
                (to, Vec::new(), Prospect::standing(position, to))
            };
            let illegal =
                || line.reject(format!("the piece cannot move to {}", position.board.name(to)));
            for cell in position.path(place, to).ok_or_else(illegal)? {
                watch.tick()?;
                needs.push(self.number(cell, watch)?);
            }
            // The eater cannot eat the cell under the piece, and it is free once the piece has left.
            needs.retain(|&cell| cell != own);
            needs.sort();
            // The threats are dropped with the line, so only the largest line's are paid for.
            held += 128 * needs.len() + 256;
            watch.keep(held.saturating_sub(self.scratch))?;
            self.scratch = self.scratch.max(held);
            threats.push(needs);
            prospects.push(prospect.after_a_move());
        }
        let quads = position.quads.min(Piece::MAX_DIRECTIONS as u64);
        if can_spoil(&threats, &Vec::from_iter(0..threats.len()), quads, watch)? {
            return Err(line.reject("the eater can spoil every threat in one turn"));
        }
        let mut zone = threats.concat();
        zone.sort();
        zone.dedup();
        watch.keep(4 * size_of::<Card>() + 4 * zone.len())?;
        let prospect = prospects.into_iter().reduce(Prospect::or).expect("some threat stands");
        self.cards.push(Card { place, zone: zone.into(), prospect });
        Ok(())
    }

    fn number(&mut self, cell: Point, watch: &Watch) -> Result<u32, Rejection> {
        if let Some(&number) = self.numbers.get(&cell) {
            return Ok(number);
        }
        watch.keep(8 * size_of::<Point>())?;
        let number = u32::try_from(self.cells.len());
        let number = number.map_err(|_| Rejection::claim("the cards name too many cells"))?;
        self.numbers.insert(cell, number);
        self.cells.push(cell);
        Ok(number)
    }

    fn is_open(&self, card: &Card, position: &Position) -> bool {
        card.zone.iter().all(|&cell| position.board.is_free(self.cells[cell as usize]))
    }

    /// The moves that the cards offer the runner in `position`, each with its prospect.
    pub fn offers(
        &self,
        position: &Position,
        watch: &Watch,
    ) -> Result<Vec<(Point, Prospect)>, Rejection> {
        // Of the moves without a card, one is as good as another, unless it reaches a goal.
        let goal = position
            .board
            .last()
            .and_then(|_| position.destinations().find(|&to| position.is_goal(to)));
        let bare = goal.or_else(|| position.destinations().next());
        let mut offers = Vec::from_iter(bare.map(|to| (to, Prospect::standing(position, to))));
        for card in &self.cards {
            watch.tick()?;
            if position.path(position.runner, card.place).is_some() && self.is_open(card, position)
            {
                offers.push((card.place, card.prospect));
            }
        }
        Ok(offers.into_iter().map(|(to, prospect)| (to, prospect.after_a_move())).collect())
    }

    /// The open zones from which the runner escapes in `position`, where the eater is to move.
    pub fn zones(
        &self,
        position: &Position,
    ) -> impl Iterator<Item = (Escape, impl Iterator<Item = Point>)> {
        let here = self.cards.iter().filter(|card| card.place == position.runner);
        here.filter(|card| self.is_open(card, position)).filter_map(|card| {
            Some((card.prospect.escape?, card.zone.iter().map(|&cell| self.cells[cell as usize])))
        })
    }

    /// The prospects that the cards give the runner in the question, whose game is not over.
    pub fn prospects(
        &self,
        position: &Position,
        watch: &Watch,
    ) -> Result<Vec<Prospect>, Rejection> {
        Ok(if position.mover == Player::Runner {
            self.offers(position, watch)?.into_iter().map(|(_, prospect)| prospect).collect()
        } else {
            let here = self.cards.iter().filter(|card| card.place == position.runner);
            here.map(|card| card.prospect).collect()
        })
    }
}

/// Whether at most `quads` cells meet each of the `open` threats.
fn can_spoil(
    threats: &[Vec<u32>],
    open: &[usize],
    quads: u64,
    watch: &Watch,
) -> Result<bool, Rejection> {
    let Some(&smallest) = open.iter().min_by_key(|&&threat| threats[threat].len()) else {
        return Ok(true);
    };
    if quads == 0 {
        return Ok(false);
    }
    // One of the cells is in this threat. Two cells that meet the same threats are as good.
    let mut tried = HashSet::new();
    for cell in &threats[smallest] {
        watch.tick()?;
        let missed = open.iter().filter(|&&threat| threats[threat].binary_search(cell).is_err());
        let missed: Vec<usize> = missed.copied().collect();
        if !tried.contains(&missed) && can_spoil(threats, &missed, quads - 1, watch)? {
            return Ok(true);
        }
        tried.insert(missed);
    }
    Ok(false)
}
