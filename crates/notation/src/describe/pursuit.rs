//! Quadraphage.

use rules::{
    Game, Move, Player,
    pursuit::{Piece, Point, Position, Slider},
};

use super::{
    grid::{LARGEST_SIDE, draw_grid},
    phrase::{self, clauses, count},
    words::Describe,
};
use crate::picture::STAR;

/// How many cells of the plane are drawn on each side of the piece.
const RADIUS: i128 = 5;

impl Describe for Position {
    fn description(&self) -> String {
        let game = if self.scoring { "Silverman's scoring quadraphage" } else { "Quadraphage" };
        let board = self
            .board
            .last()
            .map_or("the plane".into(), |last| format!("{}x{}", last.row + 1, last.col + 1));
        let eaten = match self.eaten {
            0 => String::new(),
            eaten => format!(" with {} eaten", count(eaten, "cell")),
        };
        let (piece, at, quads) =
            (self.piece, self.board.name(self.runner), count(self.quads, "quad"));
        let record = self
            .board
            .last()
            .is_none()
            .then(|| self.setup())
            .filter(|setup| !setup.moves.is_empty());
        clauses([
            Some(format!("{game} on {board}{eaten}: a {piece} on {at} against {quads} a turn")),
            phrase::hidden(self, is_too_large(self) && self.eaten > 0),
            record.as_ref().and_then(|setup| Some(format!("the {} first", setup.first.as_ref()?))),
            record.and_then(|setup| phrase::after(&setup.moves)),
            phrase::mover(self),
        ])
    }

    fn diagram(&self, marked: Option<&Move>) -> String {
        if is_too_large(self) {
            return String::new();
        } else if let Some(grid) = self.grid() {
            return draw_grid(&grid, marked.map_or(&[], Move::cells));
        }
        let marked = marked.and_then(|step| self.board.points(step)).unwrap_or_default();
        let symbol = |point| match point {
            _ if point == self.runner => 'K',
            _ if !self.board.is_free(point) => '#',
            _ if marked.contains(&point) => STAR,
            _ => '.',
        };
        let line = |row| {
            let symbols =
                (-RADIUS..=RADIUS).map(move |col| symbol(self.runner + Point::new(row, col)));
            symbols.flat_map(|symbol| [' ', symbol]).chain(['\n'])
        };
        let picture: String = (-RADIUS..=RADIUS).flat_map(line).collect();
        format!("Around {}, with north at the top:\n{picture}", self.board.name(self.runner))
    }

    fn rules_in_words(&self) -> String {
        let (piece, cells) = (self.piece, count(self.quads, "free cell"));
        let goal = match (self.board.last(), piece.stride()) {
            (None, _) => {
                "The board is the infinite plane, and the runner wins by moving for ever.".into()
            }
            (_, 1) => "The runner escapes, and wins, by standing on the border.".into(),
            (_, rings) => format!(
                "The runner escapes, and wins, by standing in the outer {rings} rings of cells."
            ),
        };
        let score = if self.scoring {
            " An escape scores a point for each eaten cell: the runner plays for the most, and the eater for the fewest."
        } else {
            ""
        };
        format!(
            "In his turn the eater eats {cells}, but never the piece's. In his, the runner must move the {piece} to a \
             free cell: it {}. {goal} The eater wins when the piece has no move.{score}",
            gait(piece)
        )
    }

    fn why_over(&self) -> String {
        let (piece, at) = (self.piece, self.board.name(self.runner));
        match self.result() == Some(Player::Runner.into()) {
            true if self.scoring => {
                format!("the {piece} has escaped on {at}, and scores {}", self.eaten)
            }
            true => format!("the {piece} has escaped on {at}"),
            false => format!("the {piece} on {at} has no move"),
        }
    }
}

fn is_too_large(position: &Position) -> bool {
    position.board.last().is_some_and(|last| last.row.max(last.col) >= LARGEST_SIDE as i128)
}

/// How `piece` moves.
fn gait(piece: Piece) -> String {
    match piece {
        Piece::King => "steps to any of its eight neighbours".into(),
        Piece::DUKE => "steps one cell along a row or a column".into(),
        Piece::Leaper(short, long) => {
            format!("leaps {long} one way and {short} the other, over any eaten cells")
        }
        Piece::Slider(slider, range) => {
            let lines = match slider {
                Slider::Rook => "a row or a column",
                Slider::Bishop => "a diagonal",
                Slider::Queen => "a row, a column or a diagonal",
            };
            let far = range.map_or("any distance".into(), |range| {
                format!("at most {}", count(range.into(), "cell"))
            });
            format!("slides {far} along {lines}, but not over an eaten cell")
        }
    }
}
