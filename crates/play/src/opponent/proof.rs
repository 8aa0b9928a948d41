//! Playing one side of a recorded game from a checked proof.

use std::sync::Arc;

use proof::{Plan, Strategy, Theorem};
use rules::{InputError, Player, Position, Setup, Winner};
use serde::Serialize;

use super::reply::{Basis, Reply};
use crate::{
    family::read_game,
    record::{Record, mover},
};

/// An accepted proof, as something to play against.
pub struct ProofPlayer {
    pub theorem: Arc<Theorem>,
    /// The position that it is about.
    setup: Setup,
}

/// A side that a proof can play.
#[derive(Clone, Debug, Serialize)]
pub struct Seat {
    pub player: Player,
    /// Whether that player is the next to move.
    pub to_move: bool,
    /// The game in which it does.
    pub setup: Setup,
}

impl ProofPlayer {
    pub fn new(theorem: Arc<Theorem>) -> Self {
        Self { setup: theorem.position.game().setup(), theorem }
    }

    /// The sides that the proof has a strategy for, with each player starting if it leaves that open.
    pub fn seats(&self) -> Result<Vec<Seat>, InputError> {
        let start = read_game(&self.setup)?;
        let starting =
            |first: Player| Setup { first: Some(first.name().into()), ..self.setup.clone() };
        let setups = match self.theorem.position.game().to_move() {
            Some(_) => vec![self.setup.clone()],
            None => start.players().map(starting).into(),
        };
        let mut seats = Vec::new();
        for setup in setups {
            let record = read_game(&setup)?;
            let players =
                record.players().into_iter().filter(|&it| self.follow(&record, it).is_ok());
            seats.extend(players.map(|player| Seat {
                player,
                to_move: player == record.mover(),
                setup: setup.clone(),
            }));
        }
        Ok(seats)
    }

    /// The strategy of `player`, brought to the end of `record`. That must pass through the proof's
    /// position, and the moves of `player` since then must be the strategy's own.
    pub fn follow(&self, record: &Record, player: Player) -> Result<Box<dyn Strategy>, InputError> {
        Ok(self.strategy(record, player)?.0)
    }

    /// The player who has kept to a winning strategy of the proof's, if one has.
    pub fn winner(&self, record: &Record) -> Option<Player> {
        let wins = |&player: &Player| self.strategy(record, player).is_ok_and(|(_, wins)| wins);
        record.players().into_iter().find(wins)
    }

    /// As [`Self::follow`], and whether the proof claims a win for that strategy.
    fn strategy(
        &self,
        record: &Record,
        player: Player,
    ) -> Result<(Box<dyn Strategy>, bool), InputError> {
        let astray = |cause: String| InputError::new("proof", cause, &self.setup);
        let (mut position, mut turns) = (record.start().clone(), record.turns().iter());
        while !self.is_about(&position) {
            let turn = turns.next().ok_or_else(|| astray("it is about another position".into()))?;
            position.game_mut().make_move(&turn.step)?;
        }
        // The proof calls whoever moves next the first player, whatever the record calls him.
        let first = self.theorem.position.game().to_move().unwrap_or(mover(&position));
        let alias = if player == mover(&position) { first } else { first.opponent() };
        let strategy = self.theorem.evidence.clone().strategy(alias, first);
        let mut strategy =
            strategy.ok_or_else(|| astray(format!("it gives {player} no strategy")))?;
        for turn in turns {
            if turn.player != player {
                strategy.opponent_plays(&turn.step)?;
            } else if strategy.play().as_ref() != Some(&turn.step) {
                return Err(astray(format!("it does not play {}", turn.step)));
            }
        }
        let by_turn = if alias == first { Player::First } else { Player::Second };
        let names = [alias, by_turn].map(|name| Some(Winner::Player(name)));
        Ok((strategy, names.contains(&self.theorem.claim.winner)))
    }

    /// The proof's move for whoever is to move, unless the game is over.
    pub fn reply(&self, record: &Record) -> Result<Option<Reply>, InputError> {
        let step = self.follow(record, record.mover())?.play();
        Ok(step.map(|step| Reply { step, basis: Basis::Proof, score: None }))
    }

    /// What the proof relies on as `player`, if his opponent is to move.
    pub fn plan(&self, record: &Record, player: Player) -> Result<Option<Plan>, InputError> {
        let strategy = self.follow(record, player)?;
        Ok((record.mover() != player && record.result().is_none())
            .then(|| strategy.plan())
            .flatten())
    }

    fn is_about(&self, position: &Position) -> bool {
        let setup = position.game().setup();
        let is_open = self.theorem.position.game().to_move().is_none();
        self.setup == if is_open { Setup { first: None, ..setup } } else { setup }
    }
}
