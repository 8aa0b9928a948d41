//! Writing a proof: the positions that two strategies meet, one for each player.
//!
//! The checker knows no theory of chains, so the strategies answer every line, however foolish.

use proof::Writer;
use rules::boxes::Position;
use rustc_hash::FxHashMap;

use super::{board::Board, lines::line_netting, search::Search};
use crate::search::{Bits, Reservation, Stop};

/// A set of the question's undrawn lines.
type Lines = u128;

/// The lemmas that show that the mover of `position` nets exactly `value` from now on, and
/// does so by the line `best`.
pub fn write(
    position: &Position,
    board: &Board,
    value: i32,
    best: Option<usize>,
    search: Search,
) -> Result<Writer, Stop> {
    if board.lines.len() > Lines::BITS as usize {
        return Err(Stop::Beyond("a proof is limited to 128 undrawn lines"));
    }
    let held = search.meter.budget().memory().reserve(0)?;
    let (symmetries, shown) = (position.symmetries(), FxHashMap::default());
    let mut strategies = Strategies { board, symmetries, search, shown, held };
    let all = Lines::below(board.lines.len() as u32);
    if let Some(line) = best {
        let closed = board.with(|_| true).closes(line);
        strategies.show(all ^ 1 << line, Claim::MoverNets(value).after(closed))?;
    }
    strategies.show(all, Claim::MoverNets(value))?;
    strategies.show(all, Claim::OtherNets(-value))?;

    // Drawing a line lowers a set's number, and so does taking its least image.
    let mut positions: Vec<Lines> = strategies.shown.into_keys().collect();
    positions.sort_unstable();
    let mut writer = Writer::default();
    for lines in positions {
        strategies.search.meter.tick()?;
        writer.line(format_args!("{lines:x}"));
    }
    Ok(writer)
}

/// One player nets at least so many of the boxes that are left.
#[derive(Clone, Copy)]
enum Claim {
    MoverNets(i32),
    OtherNets(i32),
}

impl Claim {
    /// The same claim, after a line that closes `closed` boxes.
    const fn after(self, closed: i32) -> Self {
        match (self, closed) {
            (Self::MoverNets(net), 0) => Self::OtherNets(net),
            (Self::OtherNets(net), 0) => Self::MoverNets(net),
            (Self::MoverNets(net), _) => Self::MoverNets(net - closed),
            (Self::OtherNets(net), _) => Self::OtherNets(net + closed),
        }
    }

    /// Whose it is, as 0 for the mover or 1, and how much he nets.
    const fn parts(self) -> (usize, i32) {
        match self {
            Self::MoverNets(net) => (0, net),
            Self::OtherNets(net) => (1, net),
        }
    }
}

struct Strategies<'a, 'b> {
    board: &'a Board,
    symmetries: Vec<Vec<usize>>,
    search: Search<'a, 'b>,
    /// For each position, as its least image: the most that each player is shown to net.
    shown: FxHashMap<Lines, [i32; 2]>,
    held: Reservation,
}

impl Strategies<'_, '_> {
    fn least_image(&self, lines: Lines) -> Lines {
        let image =
            |map: &Vec<usize>| Lines::from_ones(lines.ones().map(|at| map[at as usize] as u32));
        self.symmetries.iter().map(image).fold(lines, Lines::min)
    }

    /// Whether `claim` needs no more lemmas at `lines`, where `boxes` boxes are left.
    fn is_shown(&self, lines: Lines, boxes: i32, claim: Claim) -> bool {
        let (player, net) = claim.parts();
        net <= -boxes
            || self.shown.get(&self.least_image(lines)).is_some_and(|nets| nets[player] >= net)
    }

    /// Adds the positions that show a true `claim`.
    fn show(&mut self, lines: Lines, claim: Claim) -> Result<(), Stop> {
        self.search.meter.tick()?;
        let at = self.board.with(|line| lines.has(line as u32));
        let boxes = at.boxes();
        let after = |line: usize| (lines ^ 1 << line, at.closes(line));
        let is_shown_after = |this: &Self, line: usize| {
            let (rest, closed) = after(line);
            this.is_shown(rest, boxes - closed, claim.after(closed))
        };
        let needed: Vec<usize> = match claim {
            Claim::OtherNets(_) => at.lines().collect(),
            Claim::MoverNets(_) if at.lines().any(|line| is_shown_after(self, line)) => Vec::new(),
            Claim::MoverNets(net) => Vec::from_iter(line_netting(&mut self.search, &at, net)?),
        };
        for line in needed {
            if !is_shown_after(self, line) {
                let (rest, closed) = after(line);
                self.show(rest, claim.after(closed))?;
            }
        }

        // Growing the map holds the old one and the new, and the sorted list and the file follow.
        self.held.grow_to(4 * self.shown.capacity() * size_of::<(Lines, [i32; 2])>())?;
        let (player, net) = claim.parts();
        let nets = self.shown.entry(self.least_image(lines)).or_insert([-boxes; 2]);
        nets[player] = net.max(nets[player]);
        Ok(())
    }
}
