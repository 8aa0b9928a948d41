//! Silverman's game: the runner scores a point for each eaten cell when he escapes.
//!
//! A further stone can raise the score, but with the number of turns held apart it never helps the
//! runner to escape at a given move or later. That is a demand like any other, so the card search
//! decides it. The lower bound rises one demand at a time, and the first that fails gives the score.
//! For boards on which that never comes, restricted eaters first give an upper bound.

use std::rc::Rc;

use rules::{Player, Verdict, pursuit::Position};

use super::{
    Answer,
    arena::{Arena, Fence},
    clock::{Clock, Level},
    deck::Deck,
    edges::{Referee, TRIAL, drill},
    portfolio::Portfolio,
    search::{Menu, Search, Work},
};
use crate::{Budget, Meter, Solution, Stop};

/// The work that one demand may take before an upper bound seems worth having.
const PATIENCE: Work = 10_000_000;

impl Referee for Meter<'_> {
    type Halt = Stop;

    fn eater_wins(&mut self, trial: &mut Search) -> Result<bool, Stop> {
        Ok(trial.advance(TRIAL, self)? == Some(Player::Eater))
    }
}

/// A restricted eater who defeats a demand.
struct Ceiling {
    demand: Level,
    search: Search,
}

impl Ceiling {
    /// Replaces `best` if the eater of `search` defeats `demand`, and says whether he does.
    fn lower(
        best: &mut Option<Self>,
        mut search: Search,
        demand: Level,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        search.pose(demand)?;
        let wins = meter.eater_wins(&mut search)?;
        if wins {
            *best = Some(Self { demand, search });
        }
        Ok(wins)
    }

    /// The eater who simply eats the whole border.
    fn eat_border(
        best: &mut Option<Self>,
        position: &Position,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let Some(arena) = Fence::whole(position)
            .filter(|whole| whole.is_small())
            .and_then(|whole| Arena::new(position, whole))
        else {
            return Ok(());
        };
        let turns =
            arena.goals.len().div_ceil(position.quads.min(arena.directions as u64) as usize);
        let demand = turns.max(1) as Level + Level::from(position.mover == Player::Runner);
        let menu = Menu { alert: 0, window: 0, plan: arena.goals.clone() };
        let search = Search::new(position, Rc::new(arena), Clock::Linger, Some(menu), budget)?;
        Self::lower(best, search, demand, &mut budget.meter()).map(drop)
    }

    /// The eater who prepares the corners and then takes up the defence of the edge.
    fn defend_edges(
        best: &mut Option<Self>,
        position: &Position,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let meter = &mut budget.meter();
        let Some(defence) = drill(position, meter, budget)? else { return Ok(()) };
        let ample = (defence.building_turns(position) + 2 * defence.window) as Level;
        for demand in (1..best.as_ref().map_or(ample, |best| best.demand.min(ample))).rev() {
            let Some(search) = defence.search(position, Clock::Linger, budget)? else { break };
            if !Self::lower(best, search, demand, meter)? {
                break;
            }
        }
        Ok(())
    }
}

/// Finds the score, or bounds on it.
pub fn solve(mut answer: Answer, budget: &Budget) -> Result<Solution, Stop> {
    let position = answer.position;
    let mut general = Portfolio::new(position, Clock::Linger, budget);
    // The runner can put off his escape to move `reached`, and `floor` shows how.
    let (mut reached, mut floor, mut refusal, mut ceiling) = (0, None, None, None::<Ceiling>);
    let mut narrow = || {
        let mut is_hard = false;
        while ceiling.as_ref().is_none_or(|ceiling| ceiling.demand > reached + 1) {
            let demand = reached + 1;
            match if is_hard {
                Some(general.decide(demand)?)
            } else {
                general.decide_within(demand, PATIENCE)?
            } {
                Some(finding) if finding.winner == Player::Runner => {
                    let opening = general.deck(finding).opening();
                    (reached, floor) = (opening.expect("the runner has won").rank, Some(finding));
                }
                Some(finding) => {
                    refusal = Some(finding);
                    break;
                }
                None => {
                    Ceiling::eat_border(&mut ceiling, position, budget)?;
                    Ceiling::defend_edges(&mut ceiling, position, budget)?;
                    is_hard = true;
                }
            }
        }
        Ok(())
    };
    answer.unless_stopped(narrow());

    let points = |moves: Level| {
        if moves == 0 { 0 } else { position.points(moves as u64).min(i64::MAX as u64) as i64 }
    };
    let floor = floor.map(|finding| general.deck(finding));
    let ceiling = match (refusal, &ceiling) {
        (Some(finding), _) => Some((reached + 1, general.deck(finding))),
        (None, Some(Ceiling { demand, search })) => {
            Some((*demand, Deck { search, root: search.root() }))
        }
        (None, None) => None,
    };
    let (least, most) = (points(reached), ceiling.map(|(demand, _)| points(demand - 1)));
    let decks: Vec<_> = floor.into_iter().chain(ceiling.map(|(_, deck)| deck)).collect();
    if answer.solution.unfinished.is_some() {
        answer.solution.verdict =
            Verdict { score_at_least: Some(least), score_at_most: most, ..Verdict::default() };
    } else {
        let winner = if reached > 0 { Player::Runner } else { Player::Eater };
        answer.solution.verdict = Verdict { score: Some(least), ..Verdict::won_by(winner) };
        decks
            .iter()
            .filter(|deck| deck.winner() == position.mover)
            .for_each(|&deck| answer.recommend(deck));
    }
    answer.finish(&decks)
}
