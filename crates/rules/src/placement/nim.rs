//! Nim: a move takes any number of counters from one heap.

use crate::{Asks, Game, InputError, Move, Player, Setup, Winner};

const A_MOVE_IS: &str = "a move is a heap's number, a colon, and how many to take";

/// A position of Nim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nim {
    /// The sizes of the heaps.
    pub heaps: Vec<u64>,
    /// Whether the last player to move loses.
    pub misere: bool,
    /// [`Player::First`] or [`Player::Second`].
    pub mover: Player,
}

impl Nim {
    /// The game's name on the command line.
    pub const NAME: &'static str = "nim";
    /// The options that it takes.
    pub const OPTIONS: &[&str] = &["misere", "moves"];
    /// The most heaps.
    pub const MAX_HEAPS: usize = 10_000;
    /// The largest heap. Every nimber is then exact as a JSON number.
    pub const MAX_HEAP: u64 = 1_000_000_000_000_000;

    /// Reads the heaps, and plays the moves.
    pub fn parse(setup: &Setup) -> Result<Self, InputError> {
        const EXAMPLE: &str = "3,4,5";
        setup.allow_only(Self::OPTIONS)?;
        let heap = |(index, word): (usize, &str)| {
            word.parse().ok().filter(|&size| size <= Self::MAX_HEAP).ok_or_else(|| {
                let cause = format!(
                    "{} is not a size from 0 to {}",
                    InputError::quote(word),
                    Self::MAX_HEAP
                );
                InputError::new(format!("heap {}", index + 1), cause, EXAMPLE)
            })
        };
        let words = setup.single_board(EXAMPLE)?.split_terminator(',').take(Self::MAX_HEAPS + 1);
        let heaps: Vec<u64> = words.enumerate().map(heap).collect::<Result<_, _>>()?;
        if !(1..=Self::MAX_HEAPS).contains(&heaps.len()) {
            return Err(InputError::new(
                "heaps",
                format!("give from 1 to {} sizes", Self::MAX_HEAPS),
                EXAMPLE,
            ));
        }
        let mut nim = Self { heaps, misere: setup.misere, mover: Player::First };
        nim.play_all(&setup.moves)?;
        Ok(Self { mover: Player::First, ..nim })
    }

    /// The index of the heap and the count of `step`, if it is legal.
    pub fn legal(&self, step: &Move) -> Result<(usize, u64), InputError> {
        let illegal = |cause| InputError::illegal(step, cause, self.legal_moves().next());
        let &Move::Take { heap: index, count } = step else {
            return Err(illegal(A_MOVE_IS.into()));
        };
        let heap = index + 1;
        match self.heaps.get(index) {
            None => Err(illegal(format!("the heaps are numbered 1 to {}", self.heaps.len()))),
            Some(0) => Err(illegal(format!("heap {heap} is empty"))),
            Some(&size) if !(1..=size).contains(&count) => {
                Err(illegal(format!("take from 1 to {size} from heap {heap}")))
            }
            Some(_) => Ok((index, count)),
        }
    }

    /// The heaps as a setup spells them: `3,4,5`.
    pub fn sizes(&self) -> String {
        self.heaps.iter().map(u64::to_string).collect::<Vec<_>>().join(",")
    }
}

impl Game for Nim {
    fn setup(&self) -> Setup {
        Setup { misere: self.misere, ..Setup::new(Self::NAME, &self.sizes()) }
    }

    fn to_move(&self) -> Option<Player> {
        Some(self.mover)
    }

    fn legal_moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        Box::new(
            self.heaps
                .iter()
                .enumerate()
                .flat_map(|(heap, &size)| (1..=size).map(move |count| Move::Take { heap, count })),
        )
    }

    fn read_move(&self, text: &str) -> Result<Move, InputError> {
        let take = text.split_once(':').and_then(|(heap, count)| {
            let heap = heap.parse::<usize>().ok()?.checked_sub(1)?;
            Some(Move::Take { heap, count: count.parse().ok()? })
        });
        take.ok_or_else(|| InputError::illegal(text, A_MOVE_IS, self.legal_moves().next()))
    }

    fn call_mover_first(&mut self) {
        self.mover = Player::First;
    }

    fn make_move(&mut self, step: &Move) -> Result<(), InputError> {
        let (heap, count) = self.legal(step)?;
        self.heaps[heap] -= count;
        self.mover = self.mover.opponent();
        Ok(())
    }

    fn result(&self) -> Option<Winner> {
        let winner = if self.misere { self.mover } else { self.mover.opponent() };
        self.heaps.iter().all(|&size| size == 0).then_some(winner.into())
    }

    fn admit(&self, _: Asks) -> Result<(), InputError> {
        Ok(())
    }
}
