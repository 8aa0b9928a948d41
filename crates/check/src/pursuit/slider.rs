//! Two ways to trap a slider on the plane: `chase TURNS` and `box RADIUS WALL`.
//!
//! Each is a strategy with an argument that holds for every range, provided that its numbers
//! satisfy a few inequalities. Those are what is checked. Each turn the eater spends his spare
//! quads beside the piece, so a piece that is kept to finitely many cells is trapped in the end.

use rules::{
    Player,
    pursuit::{Piece, Point, Position, Slider},
};

use crate::{Line, Rejection};

/// A strategy against a slider, whose arithmetic has been checked.
#[derive(Clone, Copy, Debug)]
pub enum SliderTrap {
    /// Gardner's chase, which takes at most so many turns.
    Chase(u64),
    /// A box to keep the piece in.
    Box(Pen),
}

/// A square around the piece's start, with a wall beside each corner. In its own coordinates the
/// border is where the larger of the two is `radius` in size, and the walls are on the top and
/// bottom.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    /// The piece's start.
    pub centre: Point,
    /// A bishop is a rook on the cells of its colour, turned by 45 degrees.
    pub turned: bool,
    /// How far the border is from the centre.
    pub radius: i128,
    /// The length of each wall.
    pub wall: i128,
}

impl SliderTrap {
    /// Reads a lemma, and checks its numbers.
    pub fn read(position: &Position, line: &Line) -> Result<Self, Rejection> {
        let (Piece::Slider(slider, Some(range)), None) = (position.piece, position.board.last())
        else {
            return Err(line.reject("this lemma is about a slider on the plane"));
        };
        let (range, quads) = (i128::from(range), i128::from(position.quads));
        let require =
            |holds: bool, cause: &str| if holds { Ok(()) } else { Err(line.reject(cause)) };
        let mut words = line.words();
        let trap = if words.word("a lemma")? == "chase" {
            let turns: u64 = words.parse("a number of turns")?;
            let directions = position.piece.directions().len() as i128;
            require(quads >= directions - 1, "the chase needs a quad for all directions but one")?;
            // After two turns the piece has at most `range` cells to go to. Each later turn at
            // least halves them.
            let needed = 3 + range.ilog2();
            require(turns >= needed.into(), "the chase may take more turns")?;
            Self::Chase(turns)
        } else {
            let radius = i128::from(words.parse::<u64>("a radius")?);
            let wall = i128::from(words.parse::<u64>("the length of a wall")?);
            // Within range of two sides, the piece's lines meet the top or bottom at most `spread`
            // cells from the corner. The walls cover those, which leaves `attacked` on one side.
            let (attacked, spread) =
                if slider == Slider::Queen { (3, 2 * range) } else { (1, range) };
            require(quads >= attacked, "the piece attacks more of the border than can be eaten")?;
            require(wall >= spread, "the walls are too short")?;
            require(radius > wall, "the walls do not fit the box")?;
            let moves =
                (4 * wall + quads - 1) / quads + i128::from(position.mover == Player::Runner);
            require(
                radius > moves * range,
                "the piece can reach the border before the walls stand",
            )?;
            let turned = slider == Slider::Bishop;
            Self::Box(Pen { centre: position.runner, turned, radius, wall })
        };
        words.finish()?;
        Ok(trap)
    }
}
