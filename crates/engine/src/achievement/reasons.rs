//! Why an attack succeeds or fails, in sentences.
//!
//! Each reason is worked out from the position itself, so it is true whichever way the search went.

use std::collections::BTreeSet;

use rules::{
    Square,
    achievement::{Board, Goal, Layout, Rule, Side},
};

use super::{
    attack::{Attack, Engine},
    potential::{ONE, weight},
    schedule::Role::Defender,
};
use crate::{
    search::{Budget, Stop},
    wording::listed,
};

/// A longer pairing is not spelt out.
const MOST_PAIRS: usize = 60;

pub struct Reason {
    pub sentence: String,
    /// What only an explanation adds.
    details: Option<String>,
    /// Whether it comes down to a search.
    pub is_search: bool,
}

impl Reason {
    fn plain(sentence: String) -> Self {
        Self { sentence, details: None, is_search: false }
    }

    fn search(sentence: String) -> Self {
        Self { sentence, details: None, is_search: true }
    }

    pub fn in_full(self) -> impl Iterator<Item = String> {
        [self.sentence].into_iter().chain(self.details)
    }
}

/// Why the game is over.
pub fn of_ending(board: &Board) -> Reason {
    Reason::plain(match board.completed() {
        Some(side) => format!("{} has completed a {} already.", board.player(side), noun(board)),
        None => format!("No move is left, and nobody has a {} that counts.", noun(board)),
    })
}

/// Why the second player cannot win the empty board.
pub fn of_stealing(board: &Board) -> Reason {
    let (first, second) = (board.player(board.mover()), board.player(board.mover().opponent()));
    Reason::plain(format!(
        "{second} cannot win, by strategy stealing: {first} can defend as {second} would, and an \
         extra stone never hurts."
    ))
}

/// Why `winner` wins. If he is to move, he plays `best`.
pub fn of_win(board: &Board, winner: Side, best: Option<usize>) -> Reason {
    let (hero, enemy, noun) = (board.player(winner), board.player(winner.opponent()), noun(board));
    let names = |cells: &mut dyn Iterator<Item = usize>| listed(cells.map(|cell| board.name(cell)));
    if board.rule() == Rule::Avoid {
        let fatal = last_cells(board, winner.opponent());
        return if board.mover() != winner && board.moves().all(|cell| fatal.contains(&cell)) {
            Reason::plain(format!("Each free cell would complete a {noun} for {enemy}."))
        } else {
            Reason::search(format!(
                "A search found that {hero} can leave {enemy} with no safe move."
            ))
        };
    }
    let mut after = board.clone();
    let mut start = format!("{hero} threatens");
    if let Some(cell) = best.filter(|_| board.mover() == winner) {
        let in_reach =
            |gap: &Vec<usize>| gap.contains(&cell) && gap.len() <= board.stones_in_turn();
        if let Some(gap) = gaps(board, winner).filter(in_reach).min_by_key(Vec::len) {
            let cells = names(&mut gap.into_iter());
            return Reason::plain(format!("{hero} completes a {noun} at once, with {cells}."));
        }
        after.apply(cell);
        start = format!("With {}, {start}", board.name(cell));
    }
    let threats =
        if after.mover() == winner { BTreeSet::new() } else { last_cells(&after, winner) };
    let threatens =
        format!("{start} to complete a {noun} at {}", names(&mut threats.iter().copied()));
    let has_turn = after.plies().is_none_or(|plies| plies.contains(&winner));
    match (threats.len(), after.stones_in_turn()) {
        (2, 1) if has_turn => Reason::plain(format!(
            "{threatens}: a double threat, of which {enemy} can block only one."
        )),
        (count, stones) if has_turn && count > stones => {
            Reason::plain(format!("{threatens}, and {enemy} can block only {stones} of them."))
        }
        (1.., _) => Reason::search(format!("{threatens}. A search found the rest of the win.")),
        _ => Reason::search(format!(
            "A search found the win for {hero}, with an answer to every defence."
        )),
    }
}

/// Why `attack` fails. If the defender is to move, he plays `best`.
pub fn of_hold(
    attack: &Attack,
    best: Option<usize>,
    engine: &dyn Engine,
    budget: &Budget,
) -> Result<Reason, Stop> {
    let (board, side) = (&attack.board, attack.attacker);
    let (attacker, defender, noun) =
        (board.player(side), board.player(side.opponent()), noun(board));
    let search = || Reason::search(format!("A search found that {attacker} cannot force a win."));
    if board.rule() == Rule::Avoid {
        return Ok(match gaps(board, side.opponent()).next() {
            None => Reason::plain(format!("{defender} cannot lose: no {noun} is open to him.")),
            Some(_) => search(),
        });
    }
    let left =
        board.plies().map_or(usize::MAX, |plies| plies.iter().filter(|&&ply| ply == side).count());
    let open = gaps(board, side).map(|gap| gap.len()).filter(|&gap| gap <= left);
    let potential: u64 = open.map(weight).sum();
    let defends_first = attack.mover() == Defender && !board.is_restricted();
    let (bound, in_words) = if defends_first { (ONE, "1") } else { (ONE / 2, "1/2") };
    if potential == 0 {
        return Ok(Reason::plain(format!("{attacker} has no {noun} left that he could complete.")));
    } else if attack.repeats() || board.is_restricted() {
        return Ok(search());
    } else if potential < bound {
        let sentence =
            format!("{defender} stops {attacker}, by the theorem of Erdős and Selfridge.");
        let details = format!(
            "The theorem gives each {noun} that {attacker} could still complete the weight \
             1/2^n, where n is the number of its free cells. They add up to {:.3}, which is \
             below {in_words}. If {defender} always takes the cell that lies in the most weight, \
             the sum never reaches 1, the weight of a complete {noun}.",
            (potential * 1000 / ONE) as f64 / 1000.0
        );
        return Ok(Reason { details: Some(details), ..Reason::plain(sentence) });
    }
    let opening = best.filter(|_| defends_first);
    let after = opening.map_or_else(|| attack.clone(), |cell| attack.after(cell));
    let pairs =
        if after.result().is_some() { Some(Vec::new()) } else { engine.pairs(&after, budget)? };
    let Some(pairs) = pairs else { return Ok(search()) };
    let first = opening.map(|cell| board.name(cell));
    let start = match &first {
        Some(step) if pairs.is_empty() => {
            return Ok(Reason::plain(format!(
                "After {step}, {attacker} has no {noun} left that he could complete."
            )));
        }
        Some(step) => format!("After {step}, {defender}"),
        None => defender.to_string(),
    };
    let sentence = format!(
        "{start} stops {attacker} by a pairing: he answers each move with its partner, and each \
         {noun} that {attacker} could complete holds a whole pair."
    );
    let names = pairs.iter().map(|&[a, b]| format!("{}-{}", board.name(a), board.name(b)));
    let details = match pairs.len() {
        1 => format!("One pair is enough for {defender}: {}.", listed(names)),
        ..=MOST_PAIRS => format!("{defender}'s pairs are {}.", listed(names)),
        count => format!("{defender} has {count} pairs."),
    };
    Ok(Reason { details: Some(details), ..Reason::plain(sentence) })
}

/// What this game calls a set.
fn noun(board: &Board) -> &'static str {
    match board.layout() {
        Layout::Grid { goal: Goal::Animal(_), .. } => "copy",
        Layout::Grid { .. } | Layout::Cube { .. } => "line",
        Layout::Listed { .. } => "set",
    }
}

/// The free cells of each set of `side` in which his opponent has no stone.
fn gaps(board: &Board, side: Side) -> impl Iterator<Item = Vec<usize>> {
    let holds = move |square| move |&cell: &usize| board.squares()[cell] == square;
    let live =
        board.sets(side).iter().filter(move |set| !set.iter().any(holds(side.opponent().stone())));
    live.map(move |set| set.iter().copied().filter(holds(Square::Free)).collect())
}

/// The cells that would each complete a set of `side`.
fn last_cells(board: &Board, side: Side) -> BTreeSet<usize> {
    gaps(board, side).filter(|gap| gap.len() == 1).flatten().collect()
}
