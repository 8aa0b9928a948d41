//! How long each player's moves can last, and the lines that need not stay on the board.
//!
//! A [`Board`]'s number counts *spare* moves here: dominoes that lie apart from all else. It is the
//! mover's less the other's, because one of each cancels. Whoever wins without the two answers one with
//! the other. If her moves run out first, she plays hers, he still has his, and she is out for good.

use crate::{
    placement::domineering::{
        board::{Board, Frame},
        lattice::Lattice,
    },
    search::Bits,
};

/// The moves that a player must make before he has none.
#[derive(Clone, Copy)]
pub struct Lifespan {
    /// He needs this many, even if the other player helps him.
    pub least: i32,
    /// He can do it in this many, whatever the other does: filling a cell never raises the count.
    pub most: i32,
}

impl Lifespan {
    /// That of the player who is not to move.
    #[inline(always)]
    pub fn of_other<B: Bits>(board: Board<B>, frame: &Frame<B>) -> Self {
        let (cells, spare) = (board.own, (-board.number).max(0));
        let sheltered = sheltered(cells, frame.lattice(board.mover));
        Self { least: spare + moves_to_use_up(sheltered), most: spare + moves_to_use_up(cells) }
    }

    /// Whether the mover wins, if her lifespan and the other's decide that.
    #[inline(always)]
    pub fn verdict(self, other: Self) -> Option<bool> {
        let runs_out_first = self.most <= other.least;
        (runs_out_first || other.most < self.least).then_some(runs_out_first)
    }
}

/// `board` without its dead cells, and with its lone lines of two or three cells counted as spare moves.
#[inline(always)]
pub fn tidied<B: Bits>(board: Board<B>, frame: &Frame<B>) -> Board<B> {
    let lattice = frame.lattice(board.mover);
    let board = frame.fill(board, board.own ^ lattice.live(board.own));
    without_others_lines(without_others_lines(board, frame).turned(), frame).turned()
}

#[inline(always)]
fn without_others_lines<B: Bits>(board: Board<B>, frame: &Frame<B>) -> Board<B> {
    let (cells, sheltered) = (board.own, sheltered(board.own, frame.lattice(board.mover)));
    let starts = horizontals(sheltered) & !(cells << 1);
    let (twos, threes) = (starts & !(cells >> 2), starts & sheltered >> 2 & !(cells >> 3));
    let starts = twos | threes;
    let board = frame.fill(board, starts | starts << 1 | threes << 2);
    Board { number: board.number - starts.count() as i32, ..board }
}

/// The horizontal dominoes within `cells`.
#[inline(always)]
pub fn horizontals<B: Bits>(cells: B) -> B {
    cells & cells >> 1
}

/// Those of `cells` that no vertical domino can cover.
#[inline(always)]
fn sheltered<B: Bits>(cells: B, lattice: Lattice) -> B {
    cells & !lattice.above_or_below(cells)
}

/// The fewest horizontal dominoes that leave none within `cells`. Each spoils three in a row at most.
#[inline(always)]
fn moves_to_use_up<B: Bits>(cells: B) -> i32 {
    let (mut dominoes, mut moves) = (horizontals(cells), 0);
    while !dominoes.is_empty() {
        let firsts = dominoes & !(dominoes << 1);
        dominoes &= !(firsts | firsts << 1 | firsts << 2);
        moves += firsts.count() as i32;
    }
    moves
}
