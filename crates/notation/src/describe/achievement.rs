//! The games in which a shape decides.

use rules::{
    Cell, Game, Grid, Move, Square,
    achievement::{Bias, Board, Goal, Layout, Plane, Position, Rule, Side},
};

use super::{
    grid::{self, draw_grid},
    phrase::{self, clauses, count},
    words::Describe,
};
use crate::fingerprint;

/// The most lines of a `.pg` file that are printed.
const LONGEST_FILE: usize = 40;

impl Describe for Position {
    fn description(&self) -> String {
        own(self).description()
    }

    fn diagram(&self, marked: Option<&Move>) -> String {
        own(self).diagram(marked)
    }

    fn rules_in_words(&self) -> String {
        own(self).rules_in_words()
    }

    fn why_over(&self) -> String {
        own(self).why_over()
    }
}

fn own(position: &Position) -> &dyn Describe {
    match position {
        Position::Finite(board) => board,
        Position::Plane(plane) => plane,
    }
}

impl Describe for Board {
    fn description(&self) -> String {
        let rule = title(self.rule());
        let (name, more) = match self.layout() {
            &Layout::Grid { rows, cols, ref goal, torus } => {
                let board = if torus {
                    format!("the {rows}x{cols} torus")
                } else {
                    format!("{rows}x{cols}")
                };
                let is_hidden = grid::is_hidden(&grid_of(self.squares(), cols));
                (format!("{rule} of {} on {board}", goal.title()), phrase::hidden(self, is_hidden))
            }
            Layout::Cube { side } => {
                let game = if self.rule() == Rule::Strong {
                    "Qubic".into()
                } else {
                    format!("{rule} of a line")
                };
                (format!("{game} on {side}x{side}x{side}"), None)
            }
            Layout::Listed { names, text } => {
                let [black, white] = Side::BOTH.map(|side| self.sets(side).len() as u64);
                let (cells, black) = (count(names.len() as u64, "cell"), count(black, "set"));
                let name = format!(
                    "A positional game of {cells}, {black} for Black and {white} for White, {}",
                    fingerprint::of(text)
                );
                (name, phrase::after(&self.setup().moves))
            }
        };
        clauses([Some(name), bias(self), more, phrase::mover(self)])
    }

    fn diagram(&self, marked: Option<&Move>) -> String {
        match *self.layout() {
            Layout::Grid { cols, .. } => {
                draw_grid(&grid_of(self.squares(), cols), marked.map_or(&[], Move::cells))
            }
            Layout::Cube { side } => layers(side, self.squares(), marked),
            Layout::Listed { ref text, .. } if text.lines().nth(LONGEST_FILE).is_none() => {
                text.clone()
            }
            Layout::Listed { .. } => String::new(),
        }
    }

    fn rules_in_words(&self) -> String {
        let (target, remark) = match self.layout() {
            Layout::Grid { goal, torus: false, .. } => (target(goal), ""),
            Layout::Grid { goal, torus: true, .. } => (
                target(goal),
                " Opposite edges are joined: a copy may wrap round, if its cells stay distinct.",
            ),
            Layout::Cube { side } => {
                (format!("a straight line of {side} cells, diagonals included"), "")
            }
            Layout::Listed { .. } => {
                let white = if self.sets(Side::X).is_empty() {
                    ""
                } else {
                    " White wins at once by owning one of his own sets first."
                };
                let opening = if self.is_restricted() {
                    " The first move must be one of the #firstmoves."
                } else {
                    ""
                };
                return format!(
                    "Black and White mark free cells, in the order that the file lists.{opening} Black wins by \
                     owning all the cells of one of his sets within those turns, and otherwise White wins.{white}"
                );
            }
        };
        let Bias { stones: [o, x], opening } = self.bias();
        let mut remark = remark.to_owned();
        if self.bias() != Bias::NONE {
            remark += &format!(" A turn is {} for O, and {x} for X.", count(o as u64, "cell"));
        }
        if opening != o {
            remark += &format!(" O's first turn is {}.", count(opening as u64, "cell"));
        }
        format!("{}{remark}", contest(self.rule(), &target, "the board fills first"))
    }

    fn why_over(&self) -> String {
        let goal = match self.layout() {
            Layout::Grid { goal, .. } => goal.title(),
            Layout::Cube { .. } => "a line".into(),
            Layout::Listed { .. } => "a winning set".into(),
        };
        match self.completed() {
            Some(side) => made(self.player(side), &goal, self.rule()),
            None => format!("no move is left, and {goal} was not made"),
        }
    }
}

impl Describe for Plane {
    fn description(&self) -> String {
        let setup = self.setup();
        let first = setup.first.as_deref().unwrap_or("O");
        clauses([
            Some(format!("{} of {} on the plane", title(self.rule()), self.goal().title())),
            (!setup.moves.is_empty()).then(|| format!("{first} first")),
            phrase::after(&setup.moves),
            phrase::mover(self),
        ])
    }

    fn diagram(&self, _: Option<&Move>) -> String {
        String::new()
    }

    fn rules_in_words(&self) -> String {
        format!(
            "The board is the infinite plane. {}",
            contest(self.rule(), &target(self.goal()), "play goes on for ever")
        )
    }

    fn why_over(&self) -> String {
        let last = self.played().last().and_then(|&point| self.owner(point));
        made(last.unwrap_or(Side::O).player(), &self.goal().title(), self.rule())
    }
}

/// The stones in a turn, unless that is always one. Where the stones on the board do not tell how
/// far the turn has come, the moves do.
fn bias(board: &Board) -> Option<String> {
    let setup = (board.bias() != Bias::NONE).then(|| board.setup())?;
    Some(clauses([
        setup.bias.map(|bias| format!("bias {bias}")),
        setup.opening.map(|stones| format!("opening {stones}")),
        (board.result().is_none()
            && board.stones_in_turn() != board.bias().stones[board.mover() as usize])
            .then(|| {
                format!("{} left in this turn", count(board.stones_in_turn() as u64, "stone"))
            }),
        setup.first.filter(|_| !setup.moves.is_empty()).map(|first| format!("{first} first")),
        phrase::after(&setup.moves),
    ]))
}

const fn title(rule: Rule) -> &'static str {
    match rule {
        Rule::Strong => "Strong achievement",
        Rule::Weak => "Weak achievement",
        Rule::Avoid => "Avoidance",
    }
}

fn target(goal: &Goal) -> String {
    match goal {
        Goal::Animal(_) => format!("a copy of {}, turned or mirrored at will", goal.title()),
        Goal::Row(_) => format!("{}, a column or a diagonal", goal.title()),
    }
}

/// The rules of a game for `target`, which is undecided in the case `otherwise`.
fn contest(rule: Rule, target: &str, otherwise: &str) -> String {
    let aim = match rule {
        Rule::Strong => {
            format!("The winner is the first to own {target}. If {otherwise}, it is a draw.")
        }
        Rule::Weak => format!("O wins by owning {target}. X only blocks, and wins if {otherwise}."),
        Rule::Avoid => {
            format!("The loser is the first to own {target}. If {otherwise}, it is a draw.")
        }
    };
    format!("O and X take turns to mark a free cell. {aim}")
}

fn made(player: rules::Player, goal: &str, rule: Rule) -> String {
    format!("{player} has made {goal}{}", if rule == Rule::Avoid { ", which loses" } else { "" })
}

fn grid_of(squares: &[Square], cols: usize) -> Grid {
    Grid::from_fn(squares.len() / cols, cols, |cell| squares[cell.row * cols + cell.col])
}

/// The layers of a cube, side by side.
fn layers(side: usize, squares: &[Square], marked: Option<&Move>) -> String {
    let mut lines = vec![String::new(); side + 2];
    for (index, squares) in squares.chunks(side * side).enumerate() {
        let star: Option<Cell> = match marked {
            Some(&Move::Layered { layer, cell }) if layer == index => Some(cell),
            _ => None,
        };
        let picture =
            format!("layer {}\n{}", index + 1, draw_grid(&grid_of(squares, side), star.as_slice()));
        for (line, part) in lines.iter_mut().zip(picture.lines()) {
            *line += &format!("{part:<0$}", 2 * side + 6);
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}
