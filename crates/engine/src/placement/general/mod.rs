//! The general engine, which solves any placement game. `docs/methods/placement.md` gives the method.
//!
//! A position is searched as its largest region plus one exact [`summary`] of all the others.
//! [`geometry`] says how regions are stored, [`search`] who wins, and [`summarise`] how a region gets
//! its summary. [`solver`] lays out the grids of a ruleset, and may send small compact ones to the
//! [`sieve`] instead.

mod algebra;
mod bitboards;
mod engine;
mod geometry;
mod grid_engines;
mod lists;
mod partisan;
mod rectangles;
mod reduced;
mod search;
mod shared;
mod sieve;
mod solver;
mod summarise;
mod summary;
#[cfg(test)]
mod tests;
mod thresholds;
mod tree_sums;

pub use self::{
    engine::{Engine, FEW_NODES, Job},
    geometry::{Geometry, Part},
    search::NODE_LIMIT,
    shared::{Play, Shared},
    solver::Solver,
};
