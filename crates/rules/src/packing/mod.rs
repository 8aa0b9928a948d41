//! Packing games: there are free cells, and each side has a list of pieces, which are sets of cells.
//! A move takes the cells of one piece. Tiles on a grid, a cylinder or a torus, and the edges of a
//! graph, are only ways to make the lists.

mod graph;
mod lists;
mod position;
mod question;
mod tiles;

pub use self::{
    graph::Graph,
    lists::{Boards, Lists, Piece},
    position::Position,
    question::{is_asked, may_wrap},
    tiles::{Symmetry, Tiles, Wrap},
};
