//! Playing from checked cards. Nothing here bears on whether a proof is accepted.

use std::sync::Arc;

use rules::{
    Game, InputError, Square,
    achievement::{Board, Side},
};

use super::{
    Task,
    card::{Answer, Ending, Reason, weight},
    deck::Deck,
};
use crate::{Strategy, Watch};

pub struct Replay {
    deck: Arc<Deck>,
    task: Task,
    board: Board,
    /// What the hero follows now. There is nothing until a restricted first move is played.
    guide: Option<Answer>,
    /// The board's cell for each cell of the current card.
    frame: Vec<usize>,
}

impl Replay {
    pub(super) fn new(deck: Arc<Deck>, task: Task) -> Self {
        let (board, clock) = (deck.board.clone(), deck.first_clock(task));
        let frame = (0..board.squares().len()).collect();
        let mut replay = Self { deck, task, board, guide: None, frame };
        replay.begin(clock);
        replay
    }

    fn begin(&mut self, clock: usize) {
        if !self.board.is_restricted()
            && let Ok(Some(card)) =
                self.deck.start(self.task, &self.board, clock, &Watch::default())
        {
            self.follow(Answer::Card(card));
        }
    }

    fn follow(&mut self, mut answer: Answer) {
        while let Answer::Card(card) = answer
            && let Reason::Image(source, symmetry) = self.deck.cards[card].reason
        {
            self.frame =
                self.deck.symmetries[symmetry].cells.iter().map(|&cell| self.frame[cell]).collect();
            answer = Answer::Card(source);
        }
        self.guide = Some(answer);
    }

    /// The current card's pivots and ending.
    fn plan(&self) -> Option<(&[usize], &Ending)> {
        let Answer::Card(card) = self.guide? else { return None };
        let Reason::Play(pivots, ending) = &self.deck.cards[card].reason else { return None };
        Some((pivots, ending))
    }

    fn apply(&mut self, cell: usize) {
        let was_restricted = self.board.is_restricted();
        self.board.apply(cell);
        if was_restricted {
            self.begin(self.deck.first_clock(self.task).saturating_sub(1));
        }
    }

    /// The move that the proof calls for, unless any will do.
    fn choose(&self) -> Option<usize> {
        if self.board.is_restricted() {
            let clock = self.deck.first_clock(self.task).checked_sub(1)?;
            return self.board.moves().find(|&cell| {
                let mut after = self.board.clone();
                after.apply(cell);
                self.deck.shows(self.task, &after, clock, &Watch::default()) == Ok(true)
            });
        }
        let Some((pivots, ending)) = self.plan() else { return self.heaviest() };
        let enemys: Vec<usize> = self.board.stones(self.task.hero.opponent()).collect();
        let pairs = if let Ending::Pairs(pairs) = ending { &pairs[..] } else { &[] };
        let ends = pairs.iter().flat_map(|&[a, b]| [(a, b), (b, a)]);
        let partners = ends.filter(|&(a, _)| enemys.contains(&self.frame[a])).map(|(_, b)| b);
        let mut wanted = pivots.iter().copied().chain(partners).map(|cell| self.frame[cell]);
        wanted.find(|&cell| self.board.squares()[cell] == Square::Free)
    }

    /// The free cell in the greatest weight of the sets that the attacker can still finish.
    fn heaviest(&self) -> Option<usize> {
        let attacks = |plies: &[Side]| plies.iter().filter(|&&side| side == Side::O).count();
        let left = self.board.plies().map_or(usize::MAX, attacks);
        let own: Vec<usize> = self.board.stones(self.task.hero).collect();
        let mut weights = vec![0; self.frame.len()];
        for set in self.board.sets(self.task.attacker()) {
            let gap =
                set.iter().filter(|&&cell| self.board.squares()[cell] == Square::Free).count();
            if gap <= left && set.iter().all(|cell| own.binary_search(cell).is_err()) {
                set.iter().for_each(|&cell| weights[cell] += weight(gap));
            }
        }
        self.board.moves().max_by_key(|&cell| weights[cell])
    }
}

impl Strategy for Replay {
    fn opponent_plays(&mut self, text: &str) -> Result<(), InputError> {
        let cell = opponents_move(&self.board, self.task.hero, text)?;
        if let Some((_, Ending::Replies(answers))) = self.plan() {
            let lists = |listed: &[usize]| listed.iter().any(|&reply| self.frame[reply] == cell);
            let chosen = answers.iter().find(|(_, listed)| lists(listed)).or(answers.last());
            chosen.map(|(answer, _)| *answer).into_iter().for_each(|answer| self.follow(answer));
        }
        self.apply(cell);
        Ok(())
    }

    fn play(&mut self) -> Option<String> {
        let any = self.board.moves().next().filter(|_| self.board.mover() == self.task.hero)?;
        let cell = self.choose().unwrap_or(any);
        self.apply(cell);
        Some(self.board.name(cell))
    }
}

/// Reads a move that `hero`'s opponent may make now.
pub fn opponents_move(board: &Board, hero: Side, text: &str) -> Result<usize, InputError> {
    if board.mover() == hero && board.result().is_none() {
        let place = format!("move {}", InputError::quote(text));
        let cause = format!("it is {}'s turn", board.player(hero));
        return Err(InputError::new(place, cause, "the same move, after the strategy's"));
    }
    board.parse_move(text)
}
