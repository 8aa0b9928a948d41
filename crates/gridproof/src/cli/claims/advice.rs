//! The column's two rules of play, each tried against every defence.

use std::collections::HashMap;

use rules::{
    Cell, Grid,
    placement::{BYNUM, Position, Side},
};

/// Whether the winner of misère Bynum, on a board no taller than wide, wins by always playing as
/// near as he can to one side. That is Vertical, who starts too unless the board is square. Where
/// several runs are equally near, he takes any of them if `any_tie`, and otherwise the best.
pub fn hugging_a_side_wins(rows: usize, cols: usize, any_tie: bool) -> bool {
    fn wins(
        position: &Position,
        side: Side,
        any_tie: bool,
        seen: &mut HashMap<(Grid, Side), bool>,
    ) -> bool {
        let key = (position.boards[0].clone(), side);
        if let Some(&known) = seen.get(&key) {
            return known;
        }
        let mut moves: Vec<_> = position.moves(side).collect();
        let nearest = moves.iter().map(|step| step.cells[0].col).min();
        moves.retain(|step| side == Side::Horizontal || Some(step.cells[0].col) == nearest);
        let mut results =
            moves.iter().map(|step| wins(&position.after(step), side.opponent(), any_tie, seen));
        let result = match side {
            _ if moves.is_empty() => side == Side::Vertical,
            Side::Vertical if !any_tie => results.any(|won| won),
            _ => results.all(|won| won),
        };
        *seen.entry(key).or_insert(result)
    }
    let start = Position::new(&BYNUM, vec![Grid::empty(rows, cols)]);
    let mut starters =
        Side::BOTH.into_iter().filter(|&side| rows != cols || side == Side::Horizontal);
    starters.all(|side| wins(&start, side, any_tie, &mut HashMap::new()))
}

/// The chessboard's cells are bits, a row to a byte.
const BORDER: u64 = 0xff81_8181_8181_81ff;
const LIGHT: u64 = 0xaa55_aa55_aa55_aa55;
const START: u32 = 3 * 8 + 3;

fn cells(set: u64) -> impl Iterator<Item = u32> + Clone {
    (0..64).filter(move |cell| set >> cell & 1 == 1)
}

fn distance(a: u32, b: u32) -> u32 {
    (a / 8).abs_diff(b / 8).max((a % 8).abs_diff(b % 8))
}

/// The cells next to `cell`, which is not on the border.
fn around(cell: u32) -> u64 {
    0x07_05_07 << (cell - 9)
}

/// The sets of `count` cells, at most two, of `pool`; those nearest to the king come first.
fn meals(pool: u64, count: u32, king: u32) -> Vec<u64> {
    let mut near: Vec<u32> = cells(pool).collect();
    near.sort_by_key(|&cell| distance(cell, king));
    let singles: Vec<u64> = near.iter().map(|cell| 1 << cell).collect();
    match count {
        0 => vec![0],
        1 => singles,
        _ => (0..singles.len())
            .flat_map(|far| (0..far).map(move |close| (far, close)))
            .map(|(far, close)| singles[far] | singles[close])
            .collect(),
    }
}

/// An opening of two quads on 8x8 after which the king is trapped by an eater who takes only
/// border cells: those that the king attacks, and otherwise those of one colour while any is left. If
/// `loosely`, he takes any that he likes in a turn that begins with the king next to the border.
pub fn one_colour_opening(loosely: bool) -> Option<String> {
    let mut traps = [LIGHT, !LIGHT].map(|colour| Trap { colour, loosely, seen: HashMap::new() });
    let on_border_first = meals(BORDER, 2, START).into_iter().chain(meals(!(1 << START), 2, START));
    let opening = on_border_first
        .into_iter()
        .find(|&eaten| traps.iter_mut().any(|trap| trap.holds(eaten, START)))?;
    Some(Cell::join(
        &cells(opening)
            .map(|cell| Cell::new(cell as usize / 8, cell as usize % 8))
            .collect::<Vec<_>>(),
    ))
}

struct Trap {
    colour: u64,
    loosely: bool,
    seen: HashMap<(u64, u32), bool>,
}

impl Trap {
    /// Whether the king, to move and with no border cell in reach, is trapped.
    fn holds(&mut self, eaten: u64, king: u32) -> bool {
        let mut steps: Vec<u32> = cells(around(king) & !eaten).collect();
        steps.sort_by_key(|&step| (around(step) & BORDER & !eaten).count_zeros());
        steps.into_iter().all(|step| self.answers(eaten, step))
    }

    /// Whether the eater, to move, traps the king.
    fn answers(&mut self, eaten: u64, king: u32) -> bool {
        let exits = around(king) & BORDER & !eaten;
        let Some(spare) = 2u32.checked_sub(exits.count_ones()) else { return false };
        let (eaten, open) = (eaten | exits, BORDER & !eaten & !exits);
        if open.count_ones() <= spare {
            return true;
        }
        let key = (eaten, king * 4 + spare);
        if let Some(&known) = self.seen.get(&key) {
            return known;
        }
        let (forced, pool) = match open & self.colour {
            _ if self.loosely && around(king) & BORDER != 0 => (0, open),
            few if few.count_ones() < spare => (few, open & !few),
            enough => (0, enough),
        };
        let meals = meals(pool, spare - forced.count_ones(), king);
        let result = meals.into_iter().any(|meal| self.holds(eaten | forced | meal, king));
        *self.seen.entry(key).or_insert(result)
    }
}
