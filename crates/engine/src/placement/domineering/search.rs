//! The search: does the player to move win?
//!
//! Most positions end at the bound of a cut. So that one player's bound is usually enough, each
//! call carries a guess at its answer, which the bounds may revise. A guess decides only the order
//! of the work.

use rules::{Cell, placement::Side};
use smallvec::SmallVec;
use values::Hand;

use super::{
    board::{Board, Frame},
    cut::{Bound, Cutter, Desk},
    sum::{ONE, Score},
};
use crate::{Stop, bits::Bits, machine::accelerated, parallel::Busy, table::Table};

/// What is known of positions, by their cells and stride: the least number with which the mover wins,
/// and the greatest with which she loses. The mover is vertical, so one entry serves both players.
pub type Outcomes<B> = Table<(B, u64)>;

/// The two numbers of an entry count 16ths.
const GRAIN: Score = ONE / 16;

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A domino, by its top cell on the mover's bitboard.
    Domino(u32),
    /// A move in the number.
    Number,
}

/// What the bounds say: whether the mover wins.
#[derive(Clone, Copy)]
pub enum Glance {
    Sure(bool),
    Guess(bool),
}

#[derive(Clone, Copy)]
struct Child<B> {
    /// The position after the move, as its maker sees it.
    board: Board<B>,
    step: Step,
    rank: Score,
}

type Children<B> = SmallVec<[Child<B>; 48]>;

/// One thread's search.
pub struct Search<'a, 'b, B> {
    frame: &'a Frame<B>,
    outcomes: &'a Outcomes<B>,
    /// Set when other threads search too.
    busy: Option<&'a Busy>,
    desk: Desk<'a, 'b>,
    cutters: [Cutter<B>; 2],
    /// For each side, the move that the bound last accepted. It often answers the next move too.
    killers: [Step; 2],
    /// The positions visited, not counting shapes.
    positions: u64,
    next_review: u64,
    most_positions: u64,
}

/// Ends a search that has visited as many positions as it may.
pub const TOO_LONG: Stop = Stop::Beyond("the search is longer than it was allowed to be");

impl<'a, 'b, B: Bits> Search<'a, 'b, B> {
    pub fn new(
        frame: &'a Frame<B>,
        outcomes: &'a Outcomes<B>,
        busy: Option<&'a Busy>,
        desk: Desk<'a, 'b>,
    ) -> Self {
        let memory = desk.meter.budget().memory();
        let cutters = Side::BOTH.map(|side| Cutter::new(frame.lattice(side), memory));
        let (positions, next_review, most_positions) = (0, 64, u64::MAX);
        Self {
            frame,
            outcomes,
            busy,
            desk,
            cutters,
            killers: [Step::Number; 2],
            positions,
            next_review,
            most_positions,
        }
    }

    pub const fn frame(&self) -> &'a Frame<B> {
        self.frame
    }

    /// Ends the search with [`TOO_LONG`] after about so many positions.
    pub const fn at_most(&mut self, positions: u64) -> &mut Self {
        self.most_positions = positions;
        self
    }

    /// A winning move, if there is one. It is a move in the number only if no domino wins.
    pub fn solve(&mut self, board: Board<B>) -> Result<Option<Step>, Stop> {
        let guess = match self.glance(board, true)? {
            Glance::Sure(false) => return Ok(None),
            Glance::Sure(guess) | Glance::Guess(guess) => guess,
        };
        self.winning_step(board, guess)
    }

    /// The pieces of a cut by which the mover's opponent wins, if the bound finds one.
    pub fn refutation(&mut self, board: Board<B>) -> Result<Option<Vec<Vec<Cell>>>, Stop> {
        let Board { mover: cutter, own, .. } = board.turned();
        if !self.bound(board.turned(), Hand::Right)?.wins {
            return Ok(None);
        }
        let pieces = self.cutters[cutter as usize].pieces(own, &mut self.desk)?;
        let cells = |piece: B| piece.ones().map(|bit| self.frame.cell(cutter, bit)).collect();
        Ok(Some(pieces.into_iter().map(cells).collect()))
    }

    /// Lets the pieces grow with the search, while they fit in memory.
    #[cold]
    fn review(&mut self) -> Result<(), Stop> {
        /// What a node spent on shapes leaves in memory, generously.
        const BYTES_PER_NODE: u64 = 256;
        let budget = self.desk.meter.budget();
        let room = budget.memory().total() as u64 / budget.threads() as u64 / BYTES_PER_NODE;
        let spent: u64 = self.cutters.iter().map(|cutter| cutter.sizes.spent()).sum();
        for cutter in &mut self.cutters {
            cutter.resize(|sizes| match 4 * spent / room.max(1) {
                0 => sizes.widen(),
                1..4 => {}
                _ => sizes.narrow(),
            });
        }
        self.next_review += self.next_review / 4 + 64;
        if self.positions > self.most_positions { Err(TOO_LONG) } else { Ok(()) }
    }

    /// The bound for the player whose view `board` is, who is Left, when `mover` starts.
    #[inline(always)]
    fn bound(&mut self, board: Board<B>, mover: Hand) -> Result<Bound, Stop> {
        self.cutters[board.mover as usize].bound(board.own, board.number, mover, &mut self.desk)
    }

    /// Whether the mover wins.
    pub fn wins(&mut self, board: Board<B>, guess: bool) -> Result<bool, Stop> {
        accelerated(
            #[inline(always)]
            || self.visit(board, guess),
        )
    }

    /// Both players' bounds, the favourite's first. If neither wins, the greater is the new guess.
    pub fn glance(&mut self, board: Board<B>, guess: bool) -> Result<Glance, Stop> {
        // Having the move is worth about a half to the mover, and costs the other as much.
        let mut lead = ONE;
        for mover_wins in [guess, !guess] {
            let bound = match mover_wins {
                true => self.bound(board, Hand::Left)?,
                false => self.bound(board.turned(), Hand::Right)?,
            };
            if bound.wins {
                return Ok(Glance::Sure(mover_wins));
            }
            lead += if mover_wins { bound.mean } else { -bound.mean };
        }
        Ok(Glance::Guess(if lead == 0 { guess } else { lead > 0 }))
    }

    #[inline(always)]
    fn visit(&mut self, board: Board<B>, guess: bool) -> Result<bool, Stop> {
        self.desk.meter.tick()?;
        self.positions += 1;
        if self.positions > self.next_review {
            self.review()?;
        }

        // 1. The bounds.
        let guess = match self.glance(board, guess)? {
            Glance::Sure(wins) => return Ok(wins),
            Glance::Guess(guess) => guess,
        };

        // 2. The table.
        let board = self.simplified(board)?;
        if board.own.is_empty() {
            return Ok(board.number > 0);
        }
        let key = self.key(board);
        if let Some(wins) = self.recall(&key, board.number) {
            return Ok(wins);
        }

        // 3. The moves.
        let start = self.positions;
        let wins = self.winning_step(board, guess)?.is_some();
        self.remember(&key, board.number, wins, self.positions - start);
        Ok(wins)
    }

    /// `board` without its dead cells, and with the small regions that are numbers added to its number.
    #[inline(always)]
    fn simplified(&mut self, mut board: Board<B>) -> Result<Board<B>, Stop> {
        let lattice = self.frame.lattice(board.mover);
        let live = lattice.live(board.own);
        let mut gone = board.own ^ live;
        for region in lattice.regions(live) {
            if let Some(number) =
                self.cutters[board.mover as usize].number(region, &mut self.desk)?
            {
                board.number += number;
                gone |= region;
            }
        }
        Ok(self.frame.fill(board, gone))
    }

    #[inline(always)]
    fn key(&self, board: Board<B>) -> (B, u64) {
        let lattice = self.frame.lattice(board.mover);
        (lattice.least_image(board.own), lattice.stride.into())
    }

    /// A greater number is never worse for the mover.
    #[inline(always)]
    fn recall(&self, key: &(B, u64), number: Score) -> Option<bool> {
        let [wins_with, loses_with] =
            unpack(self.outcomes.get(key)?).map(|n| Score::from(n) * GRAIN);
        if number >= wins_with { Some(true) } else { (number <= loses_with).then_some(false) }
    }

    #[inline(always)]
    fn remember(&self, key: &(B, u64), number: Score, wins: bool, cost: u64) {
        self.outcomes.update(key, cost, |known| {
            let [mut wins_with, mut loses_with] = known.map_or([i16::MAX, i16::MIN], unpack);
            if wins {
                wins_with = wins_with.min((number + GRAIN - 1).div_euclid(GRAIN) as i16);
            } else {
                loses_with = loses_with.max(number.div_euclid(GRAIN) as i16);
            }
            u32::from(wins_with as u16) << 16 | u32::from(loses_with as u16)
        });
    }

    #[inline(never)]
    fn winning_step(&mut self, board: Board<B>, guess: bool) -> Result<Option<Step>, Stop> {
        accelerated(
            #[inline(always)]
            || {
                let mut children = Children::new();
                self.list(board, guess, &mut children)?;
                if guess && let Some(step) = self.screen(&mut children)? {
                    return Ok(Some(step));
                }
                self.try_each(&mut children, guess)
            },
        )
    }

    /// Where one move should be enough, looks for one that the bound accepts before any is searched.
    /// Failing that, the bounds refine the order, since a wrong first choice is costly.
    fn screen(&mut self, children: &mut [Child<B>]) -> Result<Option<Step>, Stop> {
        /// How many of the best moves are also judged by the opponent's bound.
        const FINALISTS: usize = 4;
        let count = children.iter().take_while(|child| child.step != Step::Number).count();
        let dominoes = &mut children[..count];
        let killer = |child: &Child<B>| child.step == self.killers[child.board.mover as usize];
        if let Some(index) = dominoes.iter().position(killer) {
            dominoes[..=index].rotate_right(1);
        }
        for child in dominoes.iter_mut() {
            let bound = self.bound(child.board, Hand::Right)?;
            if bound.wins {
                self.killers[child.board.mover as usize] = child.step;
                return Ok(Some(child.step));
            }
            child.rank += 2 * bound.mean;
        }
        dominoes.sort_by_key(|child| -child.rank);
        let finalists = &mut dominoes[..count.min(FINALISTS)];
        for child in finalists.iter_mut() {
            child.rank -= self.bound(child.board.turned(), Hand::Left)?.mean;
        }
        finalists.sort_by_key(|child| -child.rank);
        Ok(None)
    }

    /// The moves that need trying, best first.
    #[inline(always)]
    fn list(
        &mut self,
        board: Board<B>,
        guess: bool,
        children: &mut Children<B>,
    ) -> Result<(), Stop> {
        let mut dominoes = self.frame.lattice(board.mover).verticals(board.own);
        // If the mover promised to keep a safe move's two cells for it alone, she would be no better
        // off; so the move costs her at least 1. If paying 1 and passing loses, every such move does.
        let safe = self.frame.safe_moves(board);
        let passed = Board { number: board.number - ONE, ..board };
        let pass_loses =
            !guess && !safe.is_empty() && self.bound(passed.turned(), Hand::Left)?.wins;
        if pass_loses {
            dominoes ^= safe;
        }
        for top in dominoes.ones() {
            let after = self.frame.place(board, top);
            let rank =
                self.frame.mobility(after) * ONE + self.frame.appeal(board.mover, top) * (ONE / 64);
            children.push(Child { board: after, step: Step::Domino(top), rank });
        }
        // The best move in a number lowers it by 1, or by its last binary digit.
        if board.number > 0 || board.number % ONE != 0 {
            let cost = ONE.min(board.number & -board.number);
            let after = Board { number: board.number - cost, ..board };
            let rank = Score::MIN / 2;
            if !(pass_loses && cost == ONE) {
                children.push(Child { board: after, step: Step::Number, rank });
            }
        }
        children.sort_by_key(|child| -child.rank);
        Ok(())
    }

    /// Where every move is expected to need a search, threads share them out. Where one is expected
    /// to be enough, they keep together.
    fn try_each(&mut self, children: &mut [Child<B>], guess: bool) -> Result<Option<Step>, Stop> {
        let busy = self.busy;
        let enter = |child: &Child<B>| busy.map(|busy| busy.enter(child.board.own.mixed()));
        let taken =
            |child: &Child<B>| child.step != Step::Number && matches!(enter(child), Some(None));
        if guess && let Some(joined) = children.iter().take(4).position(taken) {
            children[..=joined].rotate_right(1);
        }
        let mut put_off: SmallVec<[&Child<B>; 8]> = SmallVec::new();
        for child in children {
            let visit = enter(child);
            if !guess && matches!(visit, Some(None)) || child.step == Step::Number {
                put_off.push(child);
            } else if !self.wins(child.board.turned(), !guess)? {
                return Ok(Some(child.step));
            }
        }
        for child in put_off {
            if !self.wins(child.board.turned(), !guess)? {
                return Ok(Some(child.step));
            }
        }
        Ok(None)
    }
}

#[inline(always)]
fn unpack(entry: u32) -> [i16; 2] {
    [(entry >> 16) as i16, entry as i16]
}
