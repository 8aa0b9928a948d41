//! The cube of Qubic: a size, or its layers, side by side or one under another.

use rules::{
    Cell, Grid, InputError, Move, Position, Setup, Square,
    achievement::{self, Side},
};

use super::{
    draft::Draft,
    grid::{drawing, nothing_in},
    title,
};
use crate::{
    picture::{self, Drawing, Fault},
    size,
    text::{Passage, clean},
};

const HEADING: &str = "layer";

pub fn read(draft: &mut Draft, text: &str) -> Result<(), InputError> {
    let text = clean(text);
    let (title, passage) = title::split(draft, &text)?;
    let stacked = stacked(passage);
    let (before, layers) =
        title::sections(passage.part(stacked.as_deref().unwrap_or(passage.text)), HEADING);
    let (mut grids, notes) = (Vec::new(), draft.notes.len());
    let mut sides = title.as_ref().and_then(|title| Some(title.boards.first()?.0.clone()));
    for (index, (number, part)) in [(0, before)].into_iter().chain(layers).enumerate() {
        match drawing(draft, part)? {
            _ if number != index => {
                return Err(Fault::new("the layers must be numbered from 1, in order").into());
            }
            Drawing::Grid(grid) => grids.push(grid),
            Drawing::Size(size) => sides = Some(size),
            Drawing::Nothing => {}
        }
    }
    let Some(side) = grids.first().map(Grid::cols) else {
        draft.setup.boards.push(size::spell(&sides.ok_or_else(|| nothing_in(passage))?));
        return Ok(());
    };
    // Blank lines part the layers, and join no two boards.
    let kept = draft.notes.split_off(notes).into_iter().filter(|note| !note.contains("blank line"));
    draft.notes.extend(kept);
    let squares: Vec<Square> = grids.iter().flat_map(Grid::squares).copied().collect();
    let is_layers = |grid: &Grid| grid.cols() == side && grid.rows().is_multiple_of(side);
    if !grids.iter().all(is_layers)
        || squares.len() != side.saturating_pow(3)
        || sides.is_some_and(|sides| sides != [side; 3])
    {
        return Err(Fault::new(format!(
            "a cube with rows of {side} cells has {side} layers of {side} rows"
        ))
        .into());
    }
    grids
        .iter()
        .try_for_each(|grid| grid.allow_only(&[Square::Free, Square::O, Square::X], "4x4x4"))?;
    draft.setup.boards.push(size::spell(&[side; 3]));
    place_stones(&mut draft.setup, side, &squares)
}

/// The same lines with the layers one under another, if they stand side by side.
fn stacked(passage: Passage) -> Option<String> {
    let starts = |line: &str| {
        Vec::from_iter(line.to_ascii_lowercase().match_indices(HEADING).map(|(at, _)| at))
    };
    let (above, below) = passage.split_at_line(|line| starts(line).len() > 1);
    let heading = below.lines().next()?.text;
    let starts = starts(heading);
    let part = |line: &str, index: usize| {
        let from = line.get(if index == 0 { 0 } else { starts[index] }..).unwrap_or_default();
        let width = starts.get(index + 1).map(|next| next - (line.len() - from.len()));
        from.get(..width.unwrap_or(usize::MAX)).unwrap_or(from).to_owned() + "\n"
    };
    let is_drawn = |line: &str| {
        let first = part(line, 0);
        line == heading
            || picture::is_drawn(first.trim())
            || picture::columns(first.trim()).is_some()
    };
    let (drawn, others): (Vec<&str>, Vec<&str>) =
        below.lines().map(|line| line.text).partition(|line| is_drawn(line));
    let layers =
        (0..starts.len().min(64)).flat_map(|index| drawn.iter().map(move |line| part(line, index)));
    Some(format!("{}{}\n{}", above.text, others.join("\n"), layers.collect::<String>()))
}

/// Spells the stones as `rules` does: as moves, in an order that does not end the game early.
fn place_stones(setup: &mut Setup, side: usize, squares: &[Square]) -> Result<(), InputError> {
    let Position::Achievement(achievement::Position::Finite(empty)) = Position::parse(setup)?
    else {
        unreachable!("a cube is finite");
    };
    let of = |stone| Vec::from_iter((0..squares.len()).filter(|&cell| squares[cell] == stone));
    let mut stones = [of(Square::O), of(Square::X)];
    let [o, x] = [stones[0].len(), stones[1].len()];
    let mover = if setup.first.is_none() && o > x { Side::X } else { empty.mover() };
    let starter = if o == x { mover } else { mover.opponent() };
    if o != x
        && (stones[starter as usize].len() != stones[mover as usize].len() + 1
            || setup.first.is_none() && x > o)
    {
        let cause = format!(
            "with {o} stones of O's and {x} of X's, it cannot be {}'s turn",
            mover.player()
        );
        return Err(InputError::new(
            "board",
            cause,
            "a cube in which O has as many stones as X, or one more",
        ));
    }
    let last = &mut stones[mover.opponent() as usize];
    let is_owned = |line: &&Vec<usize>| line.iter().all(|cell| last.binary_search(cell).is_ok());
    let lines: Vec<_> = empty.sets(mover.opponent()).iter().filter(is_owned).collect();
    last.sort_by_key(|cell| lines.iter().all(|line| line.contains(cell)));
    setup.first = Some(starter.player().name().into());
    let name = |turn: usize| {
        let cell = stones[(starter as usize + turn) % 2][turn / 2];
        Move::Layered {
            layer: cell / (side * side),
            cell: Cell::new(cell / side % side, cell % side),
        }
    };
    setup.moves = (0..o + x).map(|turn| name(turn).to_string()).collect();
    Ok(())
}
