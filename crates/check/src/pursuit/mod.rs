//! Proofs for quadraphage: cards for either side, and two strategies against sliders.
//!
//! `docs/proofs/quadraphage.md` gives the format and the arguments. Everything rests on one fact:
//! a further eaten cell only takes moves from the runner. So a card for the eater may forget
//! stones and leave quads unused, and a card for the runner may ignore cells outside its zone.

mod eater;
mod mirror;
mod runner;
mod slider;
mod zone;

use std::sync::Arc;

use rules::{
    Game, Move, Player, Verdict, Winner,
    pursuit::{Point, Position},
};

use self::eater::Promise;
pub use self::{
    runner::Escape,
    slider::{Pen, SliderTrap},
};
use crate::{Lemmas, Limits, Line, Reader, Rejection};

/// The checked lemmas of one proof.
pub struct Cards {
    /// The question.
    pub position: Position,
    /// What they show.
    pub claim: Verdict,
    /// The runner's cards.
    pub runner: runner::Cards,
    /// The eater's cards.
    pub eater: eater::Cards,
    /// The eater's strategy against a slider.
    pub trap: Option<SliderTrap>,
}

/// Checks that the lemmas establish every field of `claim`.
pub fn check(
    position: &Position,
    claim: &Verdict,
    reader: &mut Reader,
) -> Result<Lemmas, Rejection> {
    let (mut runner, mut eater) = (runner::Cards::default(), eater::Cards::default());
    let mut trap = None;
    while let Some(line) = reader.line()? {
        match line.words().word("a lemma")? {
            "run" => runner.read(position, &line, &reader.limits)?,
            "chase" | "box" => trap = Some(SliderTrap::read(position, &line)?),
            _ => eater.read(position, &line, &reader.limits)?,
        }
    }
    eater.check(position, &reader.limits)?;
    let cards = Cards { position: position.clone(), claim: claim.clone(), runner, eater, trap };
    cards.establish(None, &reader.limits)?;
    Ok(Lemmas::Pursuit(Arc::new(cards)))
}

impl Cards {
    /// Whether the claim is still shown if the mover must start with `step`.
    pub(crate) fn keeps(&self, step: &Move, limits: &Limits) -> Result<bool, Rejection> {
        let mut after = self.position.clone();
        let is_legal = after.make_move(step).is_ok();
        match self.establish(Some(&after), limits) {
            Err(rejection) if rejection.gave_up => Err(rejection),
            shown => Ok(is_legal && shown.is_ok()),
        }
    }

    /// Checks each field of the claim. The mover's own cards count only if they let him start with
    /// the move that leads to `after`.
    fn establish(&self, after: Option<&Position>, limits: &Limits) -> Result<(), Rejection> {
        let Self { position, claim, .. } = self;
        let Verdict { winner, length, score, score_at_least, score_at_most, .. } = *claim;
        let understood = if position.scoring {
            Verdict { winner, score, score_at_least, score_at_most, ..Verdict::default() }
        } else {
            Verdict { winner, length: winner.and(length), ..Verdict::default() }
        };
        require(*claim == understood, "a field that has no meaning here")?;
        if let Some(victor) = position.victor() {
            let points = if victor == Player::Runner { position.eaten as i64 } else { 0 };
            let truth = Verdict {
                length: length.and(Some(0)),
                score: score.and(Some(points)),
                ..Verdict::won_by(victor)
            };
            return require(*claim == truth, "this result of a game that is over");
        }

        let prospects = self.runner.prospects(position, after, limits)?;
        let escapes = || prospects.iter().filter_map(|prospect| prospect.escape);
        let keeps = |promise| self.eater.keep(position, after, promise, limits);
        // The runner moves once after each turn of the eater's, and once more if he starts.
        let head_start = u64::from(position.mover == Player::Runner);
        match (winner, length) {
            (None, _) => {}
            (Some(Winner::Player(Player::Runner)), None) => {
                require(escapes().count() > 0, "an escape")?
            }
            (Some(Winner::Player(Player::Runner)), Some(moves)) => {
                require(escapes().any(|escape| escape.latest <= moves), "so quick an escape")?;
                require(moves == 1 || keeps(Promise::Delay(moves - 1))?, "that none is quicker")?;
            }
            (Some(Winner::Player(Player::Eater)), None) => {
                require(self.trap.is_some() && after.is_none() || keeps(Promise::HOLD)?, "a trap")?;
            }
            (Some(Winner::Player(Player::Eater)), Some(turns)) => {
                let moves = turns.saturating_add(head_start);
                require(turns > 0 && keeps(Promise::Trap(moves))?, "so quick a trap")?;
                let lasts = prospects.iter().any(|prospect| prospect.lasts >= moves - 1);
                require(moves == 1 || lasts, "that none is quicker")?;
            }
            (Some(_), _) => require(false, "a win for someone who does not play")?,
        }
        for least in [score, score_at_least].into_iter().flatten().filter(|&least| least > 0) {
            let scores = escapes().any(|escape| position.points(escape.earliest) >= least as u64);
            require(scores, "that the runner scores so much")?;
        }
        for most in [score, score_at_most].into_iter().flatten() {
            // The first move with which an escape would be worth more.
            let spare = u64::try_from(most).ok().and_then(|most| most.checked_sub(position.eaten));
            let too_late = spare.map_or(1, |spare| spare / position.quads + 1 + head_start);
            require(most >= 0 && keeps(Promise::Hurry(too_late))?, "that he scores no more")?;
        }
        Ok(())
    }
}

fn require(shown: bool, what: &str) -> Result<(), Rejection> {
    Rejection::unless(shown, format_args!("the lemmas do not show {what}"))
}

/// Reads the name of a cell that is free in the question.
fn read_cell(position: &Position, line: &Line, word: &str) -> Result<Point, Rejection> {
    let point = position.board.point(word).map_err(|error| line.refuse(&error))?;
    if position.board.name(point) != word {
        return Err(line.reject(format!("this cell is written {}", position.board.name(point))));
    }
    let eaten = || line.reject(format!("{word} is eaten from the start"));
    position.board.is_free(point).then_some(point).ok_or_else(eaten)
}

/// Reads the cell on which a card finds the piece. On a goal the game would be over.
fn read_place(position: &Position, line: &Line, word: &str) -> Result<Point, Rejection> {
    let point = read_cell(position, line, word)?;
    let over = || line.reject(format!("{word} is a goal, so it has no cards"));
    (!position.is_goal(point)).then_some(point).ok_or_else(over)
}
