//! What each family of games brings to play: a picture, and rules of thumb.

mod achievement;
mod boxes;
mod nim;
mod packing;
mod pentominoes;
mod pieces;
mod placement;
mod pursuit;
mod seam;

use proof::Plan;
use rules::{InputError, Move, Position, Setup, each_family};
pub use seam::Region;

use self::seam::Family;
use crate::{
    deadline::Deadline,
    figure::{Scene, Style, plan},
    record::Record,
};

fn family(position: &Position) -> &dyn Family {
    each_family!(position, position => position)
}

/// The game that starts on the boards of `setup`, after its moves.
pub fn read_game(setup: &Setup) -> Result<Record, InputError> {
    let mut record =
        begin(notation::read(&Setup { moves: Vec::new(), ..setup.clone() })?.position)?;
    for (number, text) in (1..).zip(setup.moves.iter().flat_map(|text| notation::split_moves(text)))
    {
        let played =
            notation::read_move(record.now(), &text).and_then(|step| record.make_move(step));
        played.map_err(|error| error.within(format!("turn {number}")))?;
    }
    Ok(record)
}

/// The game that starts from `start`. If that leaves open who moves, Left does.
pub fn begin(mut start: Position) -> Result<Record, InputError> {
    if family(&start).cells() > Some(Record::MAX_CELLS) {
        let cause = format!("a game to play or draw may have at most {} cells", Record::MAX_CELLS);
        return Err(InputError::new("board", cause, "8x8"));
    }
    each_family!(&mut start, start => start.settle_mover());
    Ok(Record::new(start))
}

/// Whether the game is on the infinite plane.
pub fn is_unbounded(position: &Position) -> bool {
    family(position).cells().is_none()
}

/// Whether a position is better described by its value than by the length of its win.
pub fn has_values(position: &Position) -> bool {
    family(position).has_values()
}

/// The regions that still hold a move, if there are several and their values add up.
pub fn regions(position: &Position) -> Vec<Region> {
    Some(family(position).regions()).filter(|regions| regions.len() > 1).unwrap_or_default()
}

/// Legal moves, the most promising first. There is at least one unless the game is over. Those not
/// weighed by `deadline` come last.
pub fn ranked(position: &Position, deadline: Deadline) -> Vec<Move> {
    if position.game().result().is_some() { Vec::new() } else { family(position).ranked(deadline) }
}

/// The position that `record` has reached, with a proof's `plan` under the pieces.
pub fn picture(record: &Record, style: Style, plan: Option<&Plan>) -> Result<Scene, InputError> {
    let mut scene = Scene { title: notation::caption(record.start()), ..Scene::default() };
    family(record.start()).draw(&mut scene, record, style, plan)?;
    if scene.choices.len() > Scene::MAX_CHOICES {
        let cause = format!("the page offers at most {} moves at a time", Scene::MAX_CHOICES);
        return Err(InputError::new("board", cause, "8x8"));
    }
    plan.inspect(|plan| plan::draw(&mut scene, plan));
    Ok(scene)
}

/// The shape that the players try to make, if they have one.
pub fn goal(position: &Position) -> Option<Scene> {
    family(position).goal()
}
