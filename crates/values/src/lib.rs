//! Short partisan games.
