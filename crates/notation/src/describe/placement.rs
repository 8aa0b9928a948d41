//! The games in which the last move decides.

use rules::{
    Cell, Move,
    pentominoes::{self, Pieces},
    placement::{Nim, Position},
};

use super::{
    grid::{self, draw_grid},
    phrase::{self, clauses},
    words::Describe,
};
use crate::picture::STAR;

impl Describe for Position {
    fn description(&self) -> String {
        let boards: Vec<_> = self.boards.iter().map(grid::size).collect();
        clauses([
            Some(format!("{} on {}", self.ruleset.title, boards.join(" + "))),
            phrase::hidden(self, self.boards.iter().any(grid::is_hidden)),
            self.misere.then(|| "misère".into()),
            denies_a_centre(self).then(|| "centre denied".into()),
            self.proviso.no_echo.then(|| "echo forbidden".into()),
            self.proviso
                .echo
                .as_ref()
                .map(|echo| format!("the echo {} forbidden", self.name(echo))),
            phrase::mover(self),
        ])
    }

    fn diagram(&self, marked: Option<&Move>) -> String {
        grid::draw_sum(&self.boards, marked)
    }

    fn rules_in_words(&self) -> String {
        let sentences = [
            Some(format!("The players take turns. A move takes {}.", self.ruleset.a_move_is)),
            (self.boards.len() > 1).then(|| phrase::ONE_BOARD_OF_A_SUM.into()),
            self.proviso.no_centre.then(|| match denies_a_centre(self) {
                true => "The first move may not be its own image under a half turn of the board.".into(),
                false => "No move lies in the very centre of this board, so none is denied.".into(),
            }),
            self.proviso.no_echo.then(|| "The second move may not be the image of the first under a half turn of the board.".into()),
            self.proviso.echo.as_ref().map(|echo| {
                format!("The next move may not be {}, the image of the last under a half turn of the board.", self.name(echo))
            }),
            Some(phrase::last_move(self.misere)),
        ];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn why_over(&self) -> String {
        phrase::stuck(self, self.misere)
    }
}

/// Whether the rule against a central opening takes a move away.
fn denies_a_centre(position: &Position) -> bool {
    let grid = &position.boards[0];
    let (rows, cols) = (grid.rows(), grid.cols());
    let centre = [Cell::new((rows - 1) / 2, (cols - 1) / 2), Cell::new(rows / 2, cols / 2)];
    // A domino is its own image only where one side is odd and the other even.
    position.proviso.no_centre
        && (rows + cols) % 2 == 1
        && centre.iter().all(|&it| grid.is_free(it))
}

impl Describe for Nim {
    fn description(&self) -> String {
        clauses([
            Some(format!("Nim on {}", self.sizes())),
            self.misere.then(|| "misère".into()),
            phrase::mover(self),
        ])
    }

    fn diagram(&self, marked: Option<&Move>) -> String {
        const LARGEST: usize = 40;
        if self.heaps.len() > LARGEST
            || self.heaps.iter().any(|&size| size > LARGEST as u64)
            || self.heaps.iter().all(|&size| size == 0)
        {
            return String::new();
        }
        let marked = marked.and_then(|step| self.legal(step).ok());
        let margin = self.heaps.len().to_string().len();
        let draw = |(index, &size): (usize, &u64)| {
            let taken = marked.filter(|&(heap, _)| heap == index).map_or(0, |(_, count)| count);
            let (left, taken) =
                (" o".repeat((size - taken) as usize), format!(" {STAR}").repeat(taken as usize));
            format!("{:>margin$}{left}{taken}\n", index + 1)
        };
        self.heaps.iter().enumerate().map(draw).collect()
    }

    fn rules_in_words(&self) -> String {
        format!(
            "The players take turns. A move takes any number of counters from one heap. {}",
            phrase::last_move(self.misere)
        )
    }

    fn why_over(&self) -> String {
        phrase::stuck(self, self.misere)
    }
}

impl Describe for pentominoes::Position {
    fn description(&self) -> String {
        clauses([
            Some(format!("Pentominoes on {}", grid::size(&self.board))),
            phrase::hidden(self, grid::is_hidden(&self.board)),
            (self.pieces != Pieces::ALL).then(|| format!("pieces {}", self.pieces)),
            self.misere.then(|| "misère".into()),
            phrase::mover(self),
        ])
    }

    fn diagram(&self, marked: Option<&Move>) -> String {
        draw_grid(&self.board, marked.map_or(&[], Move::cells))
    }

    fn rules_in_words(&self) -> String {
        let pieces = match self.pieces {
            Pieces::ALL => "There is one of each of the twelve".into(),
            pieces => format!("The pieces left are {pieces}"),
        };
        format!(
            "The players take turns. A move places an unused pentomino, turned or mirrored at will, on \
             free cells. {pieces}. {}",
            phrase::last_move(self.misere)
        )
    }

    fn why_over(&self) -> String {
        phrase::stuck(self, self.misere)
    }
}
