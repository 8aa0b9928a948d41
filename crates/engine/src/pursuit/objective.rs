//! Questions about time, put so that one search answers them all.
//!
//! A *demand* is what the runner must do from some position, and a zone's *rank* is the highest
//! demand that it meets. Under every objective a higher number is harder for the runner.

/// A demand or a rank.
pub type Level = i32;

/// What a demand counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// Nothing: he must escape, at any time. Every level is 0.
    Open,
    /// At level `-n` he must escape within `n` moves.
    Sprint,
    /// At level `n` he must make `n` moves, unless he escapes sooner.
    Survive,
    /// At level `n` he must escape, with his `n`-th move or a later one.
    Linger,
}

/// What one move does for the runner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// It loses.
    Fails,
    /// It meets the demand. Standing there has this rank.
    Succeeds(Level),
    /// The game goes on, with this demand.
    Leaves(Level),
}

impl Objective {
    /// What a move, to a goal or not, does under `demand`.
    pub fn step(self, demand: Level, to_goal: bool) -> Step {
        match (self, to_goal) {
            (Self::Open | Self::Sprint, true) => Step::Succeeds(0),
            (Self::Open, false) => Step::Leaves(0),
            (Self::Sprint, false) if demand == -1 => Step::Fails,
            (Self::Sprint, false) => Step::Leaves(demand + 1),
            (Self::Survive, true) => Step::Succeeds(Level::MAX),
            (Self::Survive, false) | (Self::Linger, true) if demand == 1 => Step::Succeeds(0),
            (Self::Linger, true) => Step::Fails,
            (Self::Survive | Self::Linger, false) => Step::Leaves((demand - 1).max(1)),
        }
    }

    /// The rank of a position whose weakest threat leads to one of `rank`.
    pub fn before(self, rank: Level) -> Level {
        match self {
            Self::Open => 0,
            Self::Sprint => rank - 1,
            Self::Survive | Self::Linger => rank.saturating_add(1),
        }
    }

    /// Whether the eater's best spots tend to lie towards the border (1) or the centre (-1). The
    /// sooner he tries his best, the fewer zones are spent on refuting the rest.
    pub fn lean(self) -> i32 {
        match self {
            Self::Open | Self::Sprint => 1,
            Self::Survive => 0,
            Self::Linger => -1,
        }
    }

    /// How a proof words the eater's promise to defeat `demand`.
    pub fn promise(self, demand: Level) -> String {
        match self {
            Self::Open => "hold".into(),
            Self::Sprint => format!("delay {}", -demand),
            Self::Survive => format!("trap {demand}"),
            Self::Linger => format!("hurry {demand}"),
        }
    }
}
