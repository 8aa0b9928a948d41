//! A packing game in progress.

use std::sync::Arc;

use super::{Boards, Graph, Lists, Piece, Tiles};
use crate::{
    Cell, Grid, InputError, Move, Player, Square,
    placement::{Placement, Side},
};

/// A legal position of a packing game. A move is the index of a piece in the lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The game.
    pub lists: Arc<Lists>,
    /// Whether each cell is free.
    pub free: Vec<bool>,
    /// Whether the last player to move loses.
    pub misere: bool,
    /// Who is to move, unless a partisan game leaves that open. Vertical stands for Left, and in an
    /// impartial game for the first player of the question.
    pub mover: Option<Side>,
}

impl Position {
    /// The pieces whose cells are all free, with their indices.
    pub fn pieces(&self) -> impl Iterator<Item = (usize, &Piece)> {
        let fits = |piece: &Piece| piece.cells.iter().all(|&cell| self.free[cell]);
        self.lists.pieces.iter().enumerate().filter(move |(_, piece)| fits(piece))
    }

    /// The parts that are played independently, in the order of their first cells. Pieces that
    /// overlap are in one region, and a cell that no piece can take is in none.
    pub fn regions(&self) -> Vec<Vec<usize>> {
        // Each cell points to an earlier one of its region, or if it is the first, to itself.
        let mut earlier = vec![None; self.free.len()];
        let first = |earlier: &[Option<usize>], mut cell: usize| {
            while let Some(other) = earlier[cell].filter(|&other| other != cell) {
                cell = other;
            }
            cell
        };
        for (_, piece) in self.pieces() {
            for &cell in &piece.cells {
                let (one, other) = (first(&earlier, piece.cells[0]), first(&earlier, cell));
                earlier[one.max(other)] = Some(one.min(other));
            }
        }
        let mut regions: Vec<Vec<usize>> = Vec::new();
        for cell in (0..earlier.len()).filter(|&cell| earlier[cell].is_some()) {
            let first = first(&earlier, cell);
            match regions.binary_search_by_key(&first, |region| region[0]) {
                Ok(at) => regions[at].push(cell),
                Err(_) => regions.push(vec![cell]),
            }
        }
        regions
    }

    /// The same game with only `cells` free.
    #[must_use]
    pub fn only(&self, cells: impl IntoIterator<Item = usize>) -> Self {
        let mut free = vec![false; self.free.len()];
        cells.into_iter().for_each(|cell| free[cell] = true);
        Self { lists: self.lists.clone(), free, ..*self }
    }

    /// The edges that are left, each as it is written, if the boards are graphs.
    pub fn edges(&self) -> Vec<Vec<String>> {
        let Boards::Graphs(graphs) = &self.lists.boards else { return Vec::new() };
        let left = |(board, Graph { names, edges }): (usize, &Graph)| {
            let free = &self.free[self.lists.cells_of(board)];
            let left = edges.iter().filter(|ends| ends.iter().all(|&end| free[end]));
            left.map(|&[from, to]| format!("{}-{}", names[from], names[to])).collect()
        };
        graphs.iter().enumerate().map(left).collect()
    }

    /// The boards as they stand, if they are grids.
    pub fn grids(&self) -> Vec<Grid> {
        let Boards::Grids(_, sizes) = &self.lists.boards else { return Vec::new() };
        let grid = |(board, &(rows, cols))| {
            let free = &self.free[self.lists.cells_of(board)];
            Grid::from_fn(rows, cols, |Cell { row, col }| {
                if free[row * cols + col] { Square::Free } else { Square::Filled }
            })
        };
        sizes.iter().enumerate().map(grid).collect()
    }
}

impl Placement for Position {
    type Move = usize;

    fn is_partisan(&self) -> bool {
        self.lists.tiles().is_some_and(Tiles::is_partisan)
    }

    fn is_misere(&self) -> bool {
        self.misere
    }

    fn is_restricted(&self) -> bool {
        false
    }

    fn mover(&self) -> Option<Side> {
        self.mover
    }

    fn with_mover(&self, side: Side) -> Self {
        Self { mover: Some(side), ..self.clone() }
    }

    fn player(&self, side: Side) -> Player {
        match self.lists.tiles().filter(|tiles| tiles.is_partisan()) {
            Some(tiles) if tiles.called.is_some() => side.player(),
            Some(_) => [Player::Left, Player::Right][side as usize],
            None => [Player::First, Player::Second][side as usize],
        }
    }

    fn free_cells(&self) -> usize {
        self.free.iter().filter(|&&free| free).count()
    }

    fn moves(&self, side: Side) -> impl Iterator<Item = usize> {
        self.pieces().filter(move |(_, piece)| piece.sides[side as usize]).map(|(index, _)| index)
    }

    fn after(&self, &step: &usize) -> Self {
        let mut next = Self { mover: self.mover.map(Side::opponent), ..self.clone() };
        self.lists.pieces[step].cells.iter().for_each(|&cell| next.free[cell] = false);
        next
    }

    fn name(&self, &step: &usize) -> Move {
        self.lists.name(&self.lists.pieces[step].cells)
    }

    fn legal(&self, step: &Move, side: Side) -> Result<usize, InputError> {
        let illegal = |cause: String| {
            InputError::illegal(step, cause, self.moves(side).next().map(|step| self.name(&step)))
        };
        let cells = self.lists.cells(step).map_err(illegal)?;
        if let Some(&cell) = cells.iter().find(|&&cell| !self.free[cell]) {
            return Err(illegal(format!("{} is not free", self.lists.name(&[cell]))));
        }
        let piece = self.lists.piece(&cells);
        piece.filter(|&piece| self.lists.pieces[piece].sides[side as usize]).ok_or_else(|| {
            illegal(match self.lists.tiles() {
                None => "a move is the two ends of an edge".into(),
                Some(_) => format!("a move is every cell of one of {}'s tiles", self.player(side)),
            })
        })
    }
}
