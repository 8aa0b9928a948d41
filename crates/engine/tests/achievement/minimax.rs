//! Plain minimax, with a memo and no pruning.

use rules::{
    Game, Verdict, Winner,
    achievement::{Board, Rule, Side},
};
use rustc_hash::FxHashMap;

use crate::games::after;

/// The winner, if any, and the turns that he takes.
type Value = (Option<Side>, u64);

struct Minimax {
    rule: Rule,
    sets: [Vec<u64>; 2],
    plies: Vec<Side>,
    memo: FxHashMap<[u64; 2], Value>,
}

fn mask(cells: impl IntoIterator<Item = usize>) -> u64 {
    cells.into_iter().map(|cell| 1 << cell).sum()
}

impl Minimax {
    fn value(&mut self, own: [u64; 2], free: u64, allowed: u64, ply: usize) -> Value {
        let owns =
            |side: Side| self.sets[side as usize].iter().any(|set| set & !own[side as usize] == 0);
        if let Some(&value) = self.memo.get(&own) {
            return value;
        } else if let Some(side) = Side::BOTH.into_iter().find(|&side| owns(side)) {
            return (Some(if self.rule == Rule::Avoid { side.opponent() } else { side }), 0);
        } else if free == 0 || ply == self.plies.len() {
            return ((self.rule == Rule::Weak).then_some(Side::X), 0);
        }
        let mover = self.plies[ply];
        let begins_turn = ply == 0 || self.plies[ply - 1] != mover;
        let values = (0..64).filter(|cell| (free & allowed) >> cell & 1 == 1).map(|cell| {
            let mut next = own;
            next[mover as usize] |= 1 << cell;
            let (winner, turns) = self.value(next, free ^ 1 << cell, !0, ply + 1);
            (winner, turns + u64::from(begins_turn && winner == Some(mover)))
        });
        let worth = |&(winner, turns): &Value| match winner {
            Some(side) if side == mover => 100 - turns as i64,
            Some(_) => turns as i64 - 100,
            None => 0,
        };
        let value = values.max_by_key(worth).unwrap();
        self.memo.insert(own, value);
        value
    }
}

/// The true winner and length.
pub fn verdict(board: &Board) -> Verdict {
    let alternate = [board.mover(), board.mover().opponent()].repeat(32);
    let mut minimax = Minimax {
        rule: board.rule(),
        sets: Side::BOTH.map(|side| board.sets(side).iter().cloned().map(mask).collect()),
        plies: board.plies().map_or(alternate, <[Side]>::to_vec),
        memo: FxHashMap::default(),
    };
    let own = Side::BOTH.map(|side| mask(board.stones(side)));
    let free =
        mask((0..board.squares().len()).filter(|&at| board.squares()[at] == rules::Square::Free));
    match minimax.value(own, free, mask(board.moves()), 0) {
        (None, _) => Verdict::won_by(Winner::Draw),
        (Some(Side::X), _) if board.rule() == Rule::Weak => Verdict::won_by(board.player(Side::X)),
        (Some(side), turns) => {
            Verdict { length: Some(turns), ..Verdict::won_by(board.player(side)) }
        }
    }
}

/// The moves after which the mover still wins.
pub fn winning_moves(board: &Board) -> Vec<rules::Move> {
    let wins =
        |&cell: &usize| verdict(&after(board, cell)).winner == board.to_move().map(Winner::from);
    board.moves().filter(wins).map(|cell| board.name(cell)).collect()
}
