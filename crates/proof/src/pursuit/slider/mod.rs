//! Two ways to trap a slider on the plane: `chase TURNS` and `box RADIUS WALL`.
//!
//! Each is a strategy with an argument that holds for every range, provided that its numbers
//! satisfy a few inequalities. Those are what is checked. Each turn the eater spends his spare
//! quads beside the piece, so a piece that is kept to finitely many cells is trapped in the end.

use rules::{
    Player,
    pursuit::{Board, Piece, Point, Position, Slider},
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
    centre: Point,
    /// A bishop is a rook on the cells of its colour, turned by 45 degrees.
    turned: bool,
    radius: i128,
    wall: i128,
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

    /// The cells to eat first, after `spent` quads of this strategy.
    pub fn targets(self, position: &Position, spent: u64) -> Vec<Point> {
        match self {
            Self::Chase(_) => chase(position),
            Self::Box(pen) => pen.targets(position, spent.into()),
        }
    }

    /// The strategy in a sentence.
    pub fn summary(self) -> String {
        match self {
            Self::Chase(turns) => format!(
                "The eater keeps the piece to one line and halves its room, which traps it within \
                 {turns} turns; the arithmetic was checked."
            ),
            Self::Box(Pen { radius, wall, .. }) => format!(
                "The eater keeps the piece inside a box of side {} with a wall of {wall} at each \
                 corner; the arithmetic was checked.",
                2 * radius + 1
            ),
        }
    }
}

/// Every cell next to the piece but one, which is on its line, on the side with less room.
fn chase(position: &Position) -> Vec<Point> {
    let directions = position.piece.directions();
    let room = |direction: Point| {
        let Board::Plane(eaten) = &position.board else { return i128::MAX };
        let steps = eaten.iter().map(|&stone| (stone, position.runner.distance(stone)));
        let ahead = steps.filter(|&(stone, steps)| position.runner + direction * steps == stone);
        ahead.map(|(_, steps)| steps).min().unwrap_or(i128::MAX)
    };
    let open =
        std::cmp::min_by_key(directions[0], directions[0] * -1, |&direction| room(direction));
    directions.iter().filter(|&&step| step != open).map(|&step| position.runner + step).collect()
}

impl Pen {
    /// The cell with the box's coordinates `own`.
    fn cell(self, own: Point) -> Point {
        self.centre
            + if self.turned { Point::new(own.row + own.col, own.col - own.row) } else { own }
    }

    /// The box's coordinates of a step, or of a cell less the centre.
    fn own(self, step: Point) -> Point {
        let turned = Point::new((step.row - step.col) / 2, (step.row + step.col) / 2);
        if self.turned { turned } else { step }
    }

    /// The stones of the four walls, numbered from 0.
    fn stone(self, number: i128) -> Point {
        let (row, col) = [(-1, -1), (-1, 1), (1, -1), (1, 1)][(number % 4) as usize];
        self.cell(Point::new(row * self.radius, col * (self.radius - 1 - number / 4)))
    }

    /// The cells of the border that a piece on `from` attacks, leaving out the walls.
    fn attacked(self, piece: Piece, from: Point) -> Vec<Point> {
        let from = self.own(from - self.centre);
        let to_side =
            |at: i128, step: i128| if step == 0 { i128::MAX } else { self.radius - at * step };
        let mut cells = Vec::new();
        for step in piece.directions().into_iter().map(|step| self.own(step)) {
            let steps = to_side(from.row, step.row).min(to_side(from.col, step.col));
            let to = from + step * steps;
            let from_corner = self.radius - to.col.abs();
            let is_wall = to.row.abs() == self.radius && (1..=self.wall).contains(&from_corner);
            if steps <= piece.range().into() && !is_wall {
                cells.push(self.cell(to));
            }
        }
        cells
    }

    /// The next stones of the walls, and once those stand, what the piece attacks.
    fn targets(self, position: &Position, spent: i128) -> Vec<Point> {
        let unbuilt = spent..(4 * self.wall).min(spent + i128::from(position.quads));
        if unbuilt.is_empty() {
            self.attacked(position.piece, position.runner)
        } else {
            unbuilt.map(|number| self.stone(number)).collect()
        }
    }
}

#[cfg(test)]
mod tests;
