//! What never changes in a packing game: its cells, and each side's pieces.

use std::{collections::BTreeMap, ops::Range};

use super::{Graph, Symmetry, Tiles};
use crate::{Cell, InputError, Move, placement::Side};

/// The boards of a sum, from which the lists are made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Boards {
    /// Grids, each given by its rows and columns.
    Grids(Tiles, Vec<(usize, usize)>),
    /// Graphs. The vertices are the cells, and the edges are the pieces of both sides.
    Graphs(Vec<Graph>),
}

/// The cells that one move takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The cells, in order.
    pub cells: Vec<usize>,
    /// Whether Left may take them, and whether Right may.
    pub sides: [bool; 2],
}

/// The cells are numbered from 0: board by board, and within a grid in reading order.
#[derive(Debug, PartialEq, Eq)]
pub struct Lists {
    /// Where the cells and the pieces come from.
    pub boards: Boards,
    /// The pieces, in the order of their cells, each once.
    pub pieces: Vec<Piece>,
    /// The flips of a grid that the tiles allow. A graph has none.
    pub symmetries: Vec<Symmetry>,
    /// The first cell of each board, and then the number of cells.
    starts: Vec<usize>,
}

impl Lists {
    /// The most cells or vertices, over all the boards.
    pub const MAX_CELLS: usize = 1024;

    /// The most pieces: the edges, or the places for a tile.
    pub const MAX_PIECES: usize = 1 << 14;

    /// Lists the pieces of `boards`.
    pub fn new(boards: Boards) -> Result<Self, InputError> {
        let (sizes, symmetries, [cell, piece, example]): (Vec<_>, _, _) = match &boards {
            Boards::Grids(tiles, sizes) => (
                sizes.iter().map(|(rows, cols)| rows * cols).collect(),
                tiles.symmetries(),
                ["cells", "places for a tile", "6x7"],
            ),
            Boards::Graphs(graphs) => (
                graphs.iter().map(|graph| graph.names.len()).collect(),
                Vec::new(),
                ["vertices", "edges", "1-2 2-3"],
            ),
        };
        let within = |count: usize, most: usize, what: &str| {
            let cause = || format!("this game may have at most {most} {what} in all");
            if count <= most { Ok(()) } else { Err(InputError::new("board", cause(), example)) }
        };
        within(sizes.iter().sum(), Self::MAX_CELLS, cell)?;

        let (mut starts, mut pieces) = (vec![0], BTreeMap::<Vec<usize>, [bool; 2]>::new());
        for (board, size) in sizes.iter().enumerate() {
            for side in Side::BOTH {
                for cells in boards.places(board, side) {
                    let cells = cells.iter().map(|cell| starts[board] + cell).collect();
                    pieces.entry(cells).or_default()[side as usize] = true;
                    within(pieces.len(), Self::MAX_PIECES, piece)?;
                }
            }
            starts.push(starts[board] + size);
        }
        let pieces = pieces.into_iter().map(|(cells, sides)| Piece { cells, sides }).collect();
        Ok(Self { boards, pieces, symmetries, starts })
    }

    /// The tiles, if the boards are grids.
    pub const fn tiles(&self) -> Option<&Tiles> {
        if let Boards::Grids(tiles, _) = &self.boards { Some(tiles) } else { None }
    }

    /// How many boards there are.
    pub const fn board_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// How many cells there are.
    pub fn cell_count(&self) -> usize {
        self.starts[self.board_count()]
    }

    /// The cells of a board.
    pub fn cells_of(&self, board: usize) -> Range<usize> {
        self.starts[board]..self.starts[board + 1]
    }

    /// The board of `cell`, and its number within that board.
    pub fn locate(&self, cell: usize) -> (usize, usize) {
        let board = self.starts.partition_point(|&start| start <= cell) - 1;
        (board, cell - self.starts[board])
    }

    /// The index of the piece with exactly these cells, which are in order.
    pub fn piece(&self, cells: &[usize]) -> Option<usize> {
        self.pieces.binary_search_by(|piece| piece.cells[..].cmp(cells)).ok()
    }

    /// The move that would take `cells`, which are of one board: `a1-b1`, or `1-2`. In a sum it
    /// starts with the board's number.
    pub fn name(&self, cells: &[usize]) -> Move {
        let (board, _) = self.locate(cells[0]);
        let numbered = (self.board_count() > 1).then_some(board);
        let within = cells.iter().map(|cell| cell - self.starts[board]);
        match &self.boards {
            Boards::Grids(_, sizes) => {
                let (_, cols) = sizes[board];
                let cells = within.map(|at| Cell::new(at / cols, at % cols)).collect();
                Move::Cells { board: numbered, cells }
            }
            Boards::Graphs(graphs) => {
                let mut names: Vec<_> = within.map(|at| graphs[board].names[at].clone()).collect();
                if let Some(board) = numbered {
                    names[0] = format!("{}:{}", board + 1, names[0]).into();
                }
                Move::Named(names)
            }
        }
    }

    /// The cells that `step` names, in order; or why it names none.
    pub fn cells(&self, step: &Move) -> Result<Vec<usize>, String> {
        let mut cells = match (&self.boards, step) {
            (Boards::Grids(_, sizes), Move::Cells { board, cells }) => {
                let board = self.board(*board)?;
                let (rows, cols) = sizes[board];
                let number = |cell: &Cell| match cell.row < rows && cell.col < cols {
                    true => Ok(self.starts[board] + cell.row * cols + cell.col),
                    false => Err(format!("{cell} is off the {rows}x{cols} board")),
                };
                cells.iter().map(number).collect::<Result<Vec<_>, _>>()?
            }
            (Boards::Graphs(graphs), Move::Named(names)) if !names.is_empty() => {
                let (board, first) = split_board(&names[0]);
                let board = self.board(board)?;
                let number = |name: &str| match graphs[board].vertex(name) {
                    Some(vertex) => Ok(self.starts[board] + vertex),
                    None => Err(format!("no edge ends at {}", InputError::quote(name))),
                };
                let names = [first].into_iter().chain(names[1..].iter().map(AsRef::as_ref));
                names.map(number).collect::<Result<_, _>>()?
            }
            _ => return Err("it is a move of another game".into()),
        };
        cells.sort_unstable();
        Ok(cells)
    }

    /// Reads a move in the manner of [`Self::name`], with its cells in any order.
    pub fn read(&self, text: &str) -> Result<Move, String> {
        let (board, cells) = split_board(text);
        let step = match self.boards {
            Boards::Grids(..) => {
                Move::Cells { board, cells: Cell::split(cells).map_err(|error| error.cause)? }
            }
            Boards::Graphs(_) => Move::Named(text.split('-').map(Into::into).collect()),
        };
        Ok(self.name(&self.cells(&step)?))
    }

    /// The board that a move's number, or its having none, stands for.
    fn board(&self, named: Option<usize>) -> Result<usize, String> {
        let count = self.board_count();
        let board = named.or((count == 1).then_some(0)).filter(|&board| board < count);
        board.ok_or_else(|| format!("start it with its board's number, 1 to {count}, and a colon"))
    }
}

/// The board that `text` starts with, as in `2:a1`, counted from 0; and the rest.
fn split_board(text: &str) -> (Option<usize>, &str) {
    let numbered = text.split_once(':').and_then(|(number, rest)| {
        Some((Some(number.parse::<usize>().ok()?.checked_sub(1)?), rest))
    });
    numbered.unwrap_or((None, text))
}

impl Boards {
    /// The pieces of `side` on one board, whose cells are numbered from 0.
    fn places(&self, board: usize, side: Side) -> Box<dyn Iterator<Item = Vec<usize>> + '_> {
        match self {
            Self::Grids(tiles, sizes) => Box::new(tiles.places(side, sizes[board])),
            Self::Graphs(graphs) => Box::new(graphs[board].edges.iter().map(|ends| ends.to_vec())),
        }
    }
}
