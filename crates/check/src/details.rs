//! What a proof may claim beyond its verdict, and how a claim about each move comes down to a
//! verdict on the position after it.

use rules::{Game, Outcome, Player, Verdict, Winner};
use serde::{Deserialize, Serialize};

use crate::{
    file::{AFTER, Line, Reader},
    rejection::Rejection,
};

/// A partisan game, last, after all its followers. Each form is Left's options and then Right's,
/// as places in the list.
pub type Forms = Vec<[Vec<usize>; 2]>;

/// The fields of an answer that are no part of its verdict. Moves are as they print.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Details {
    /// The value of a partisan game in normal play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Forms>,
    /// The genus of an impartial game, as it prints.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub genus: Option<String>,
    /// A move after which the mover still has all that the verdict gives him.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_move: Option<String>,
    /// Where it is left open who starts: players, each with a winning first move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub openings: Vec<(Player, String)>,
    /// Every winning move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winning_moves: Option<Vec<String>>,
    /// Every legal move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<MoveClaim>>,
}

/// A legal move, and what it is worth to the player who makes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveClaim {
    /// The move.
    #[serde(rename = "move")]
    pub step: String,
    /// How the game then ends for him.
    pub outcome: Outcome,
    /// His score, or in Silverman's game the king's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i64>,
    /// The further turns that the winner then needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    /// The Grundy value that it leaves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nimber: Option<u64>,
    /// The partisan value that it leaves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Forms>,
}

impl Details {
    /// Whether it claims nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Refuses what only the lemmas of a placement game can show.
    pub(crate) fn refuse_values(&self) -> Result<(), Rejection> {
        let has_none = self.value.is_none() && self.genus.is_none() && self.openings.is_empty();
        Rejection::unless(has_none, "no proof of this game shows a value, a genus or openings")
    }
}

impl MoveClaim {
    /// Whether it needs a section, in a position that has the outcome `before` for the mover. Where
    /// he loses, so does every move.
    pub fn needs_lemmas(&self, before: Option<Outcome>) -> bool {
        let says_more = self.score.is_some() || self.length.or(self.nimber).is_some();
        says_more
            || self.value.is_some()
            || (before, self.outcome) != (Some(Outcome::Loss), Outcome::Loss)
    }

    /// The position after the move as a question, and what is claimed of it.
    pub fn question<G: Game + Clone>(
        &self,
        before: &G,
    ) -> Result<(G, Verdict, Details), Rejection> {
        let (header, mut after) = (Line::header(), before.clone());
        after
            .make_move(&header.step(before, &self.step)?)
            .map_err(|error| header.refuse(&error))?;
        let moves_again = after.to_move() == before.to_move();
        after.call_mover_first();
        let next = after.to_move().ok_or_else(|| header.reject("nobody is to move"))?;
        let maker = if moves_again { next } else { next.opponent() };
        let winner = match self.outcome {
            Outcome::Win => maker.into(),
            Outcome::Draw => Winner::Draw,
            Outcome::Loss => maker.opponent().into(),
        };
        // Where the players are called first and second, a verdict's score is the first player's.
        let sign = if maker == Player::Second { -1 } else { 1 };
        let score = self.score.map(|score| score.saturating_mul(sign));
        let verdict =
            Verdict { score, length: self.length, nimber: self.nimber, ..Verdict::won_by(winner) };
        Ok((after, verdict, Details { value: self.value.clone(), ..Details::default() }))
    }
}

/// The outcome for the mover, if the question has one and the claim names a winner.
pub fn outcome(position: &dyn Game, claim: &Verdict) -> Option<Outcome> {
    Some(Outcome::of(claim.winner?, position.to_move()?))
}

/// Checks `moves`, given that `claim` holds. `section` checks the lemmas up to the next heading.
pub fn check_moves<G: Game + Clone>(
    position: &G,
    claim: &Verdict,
    details: &Details,
    reader: &mut Reader,
    mut section: impl FnMut(&G, &Verdict, &Details, &mut Reader) -> Result<(), Rejection>,
) -> Result<(), Rejection> {
    let Some(moves) = &details.moves else { return Ok(()) };
    for claimed in moves {
        reader.limits.look()?;
        let (after, verdict, details) = claimed.question(position)?;
        if claimed.needs_lemmas(outcome(position, claim)) {
            let heading = format!("{AFTER}{}", claimed.step);
            let is_next = reader.section().is_some_and(|line| line.text == heading);
            Rejection::unless(is_next, format_args!("the next section must be `{heading}`"))?;
            section(&after, &verdict, &details, reader)?;
        }
    }
    // No legal move is listed before one that is claimed has shown how long they are.
    let legal = || position.legal_moves().take(moves.len() + 1).map(|step| step.to_string());
    let is_whole = match moves.is_empty() {
        true => position.result().is_some(),
        false => are_the_same(legal(), moves.iter().map(|it| it.step.clone())),
    };
    Rejection::unless(is_whole, "`moves` must list each legal move once")
}

/// Checks `winning_moves`, given that `claim` and `moves` hold.
pub fn check_winning_moves(
    position: &dyn Game,
    claim: &Verdict,
    details: &Details,
) -> Result<(), Rejection> {
    let Some(claimed) = &details.winning_moves else { return Ok(()) };
    let holds = match &details.moves {
        Some(moves) => {
            let winning = moves.iter().filter(|it| it.outcome == Outcome::Win);
            are_the_same(winning.map(|it| &it.step), claimed)
        }
        None => claimed.is_empty() && outcome(position, claim).is_some_and(|it| it < Outcome::Win),
    };
    Rejection::unless(holds, "the lemmas do not show that these are the winning moves")
}

/// Whether two lists differ only in their order.
pub fn are_the_same<T: Ord>(
    one: impl IntoIterator<Item = T>,
    other: impl IntoIterator<Item = T>,
) -> bool {
    let mut lists = [Vec::from_iter(one), Vec::from_iter(other)];
    lists.iter_mut().for_each(|list| list.sort());
    lists[0] == lists[1]
}
