//! The baseline of `bench/packing.py`: a plain memoised search of an impartial packing game in normal
//! play. A position is a word with a bit for each free cell, and a hash map holds every answer. It
//! stops at the first winning move, and knows nothing of regions, symmetry or a good order of moves.
//!
//! ```text
//! echo '{"game": "tiles", "boards": ["5x6"], "tile": ["##|#."]}' | cargo run --release --example plain_packing
//! ```

use std::{error::Error, io};

use rules::{packing::Position, placement::Placement};
use rustc_hash::FxHashMap;

fn mover_wins(free: u64, pieces: &[u64], known: &mut FxHashMap<u64, bool>) -> bool {
    if let Some(&wins) = known.get(&free) {
        return wins;
    }
    let wins = pieces
        .iter()
        .any(|&piece| piece & free == piece && !mover_wins(free ^ piece, pieces, known));
    known.insert(free, wins);
    wins
}

fn main() -> Result<(), Box<dyn Error>> {
    let position = Position::parse(&serde_json::from_reader(io::stdin())?)?;
    if position.free.len() > 64 || position.is_partisan() || position.misere {
        return Err("the game must be impartial, in normal play, and have at most 64 cells".into());
    }
    let word = |cells: &[usize]| cells.iter().map(|cell| 1 << cell).sum();
    let pieces: Vec<u64> = position.pieces().map(|(_, piece)| word(&piece.cells)).collect();
    let mut known = FxHashMap::default();
    let wins = mover_wins(pieces.iter().fold(0, |free, piece| free | piece), &pieces, &mut known);
    let winner = if wins { "first" } else { "second" };
    println!("{}", serde_json::json!({ "winner": winner, "nodes": known.len() }));
    Ok(())
}
