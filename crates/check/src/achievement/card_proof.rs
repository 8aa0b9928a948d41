//! Reading a proof made of cards, and laying them on the question's position.

use rules::{
    Move,
    achievement::{Board, Rule, Side},
};

use super::{
    Goal, Task,
    card::{Answer, Card, Ending, Mark, Reason, Step, View},
    index,
    order::Order,
    symmetry::{Symmetry, moved},
    through,
};
use crate::{Limits, Line, Reader, Rejection, Words};

/// The checked cards of one proof.
pub struct CardProof {
    /// The question.
    pub board: Board,
    /// The cards, by their numbers.
    pub cards: Vec<Card>,
    /// The symmetries, by theirs.
    pub symmetries: Vec<Symmetry>,
    /// What the cards show.
    pub tasks: Vec<Task>,
    /// For each attacker that cards may have: a win, then a hold.
    views: Vec<[View; 2]>,
    /// The attacker in the next card to be read.
    attacker: Side,
    /// The cards to try on the question's position.
    starts: Vec<usize>,
}

/// The side whose sets the enemy has in the cards of `goal`. Either O attacks, or the sides have
/// the same sets.
const fn enemy(goal: Goal) -> Side {
    if matches!(goal, Goal::Win) { Side::X } else { Side::O }
}

/// The attacker in the cards that serve `task`.
fn order_of(board: &Board, task: Task) -> Side {
    if board.plies().is_some() { task.attacker() } else { Side::O }
}

impl CardProof {
    pub(super) fn check(
        board: &Board,
        tasks: Vec<Task>,
        reader: &mut Reader,
    ) -> Result<Self, Rejection> {
        let view = |attacker, goal| {
            let is_own = |task: &&Task| (task.goal, order_of(board, **task)) == (goal, attacker);
            let turns = tasks.iter().find(is_own).and_then(|task| task.turns);
            let [own_sets, enemy_sets] =
                [enemy(goal).opponent(), enemy(goal)].map(|side| board.sets(side).to_vec());
            let through = through(&enemy_sets, board.squares().len());
            View {
                attacker,
                order: Order::new(board, goal, attacker, turns),
                own_sets,
                enemy_sets,
                through,
            }
        };
        let orders = if board.plies().is_some() && board.rule() == Rule::Strong { 2 } else { 1 };
        let views = |&side: &Side| [Goal::Win, Goal::Hold].map(|goal| view(side, goal));
        let views = Side::BOTH[..orders].iter().map(views).collect();
        let (attacker, (cards, symmetries, starts)) = (Side::O, Default::default());
        let mut proof =
            Self { board: board.clone(), cards, symmetries, tasks, views, attacker, starts };
        while let Some(line) = reader.line()? {
            proof.read(&line, &reader.limits)?;
        }
        for &task in &proof.tasks {
            if !proof.shows(task, board, proof.first_clock(task), &reader.limits)? {
                return Err(task.unproved(board));
            }
        }
        Ok(proof)
    }

    fn read(&mut self, line: &Line, limits: &Limits) -> Result<(), Rejection> {
        let mut words = line.words();
        let kind = words.word("a keyword")?;
        if kind == "symmetry" {
            self.symmetries.push(Symmetry::read(&self.board, line, words, limits)?);
            return Ok(());
        } else if kind == "attacker" {
            let name = words.word("O or X")?;
            let mut sides = Side::BOTH.into_iter().take(self.views.len());
            self.attacker = (sides.find(|side| side.player().name() == name))
                .ok_or_else(|| line.reject("that attacker has no cards of his own in this game"))?;
            return words.finish();
        } else if kind == "start" {
            limits.keep(16)?;
            self.starts.push(self.earlier(line, words.word("a card")?)?);
            return words.finish();
        }
        let sets = self.board.sets(Side::O).len().max(self.board.sets(Side::X).len());
        limits.keep(3 * size_of::<Card>() + self.board.squares().len() + 2 * sets)?;
        let card = match kind {
            "image" => self.image(line, words)?,
            "win" => self.card(Goal::Win, line, words, limits)?,
            "hold" => self.card(Goal::Hold, line, words, limits)?,
            _ => {
                return Err(
                    line.reject("a line starts with win, hold, image, symmetry, attacker or start")
                );
            }
        };
        self.cards.push(card);
        Ok(())
    }

    fn earlier(&self, line: &Line, word: &str) -> Result<usize, Rejection> {
        index(line, word, self.cards.len(), "an earlier card")
    }

    fn image(&self, line: &Line, mut words: Words) -> Result<Card, Rejection> {
        let source = self.earlier(line, words.word("a card")?)?;
        let by =
            index(line, words.word("a symmetry")?, self.symmetries.len(), "an earlier symmetry")?;
        words.finish()?;
        let (Card { goal, attacker, clock, picture, needs, .. }, symmetry) =
            (&self.cards[source], &self.symmetries[by]);
        Ok(Card {
            goal: *goal,
            attacker: *attacker,
            clock: *clock,
            picture: moved(picture, &symmetry.cells),
            needs: moved(needs, &symmetry.sets[enemy(*goal) as usize]),
            reason: Reason::Image(source, by),
        })
    }

    fn card(
        &self,
        goal: Goal,
        line: &Line,
        mut words: Words,
        limits: &Limits,
    ) -> Result<Card, Rejection> {
        let (view, size) =
            (&self.views[self.attacker as usize][goal as usize], self.board.squares().len());
        let clock = index(line, words.word("a clock")?, view.order.longest() + 1, "a clock")?;
        let mark = |symbol| {
            [Mark::Own, Mark::Zone, Mark::Ceded, Mark::Any].get("O+X.".find(symbol)?).copied()
        };
        let picture: Option<Vec<Mark>> =
            words.word("a picture")?.chars().take(size + 1).map(mark).collect();
        let picture = (picture.filter(|marks| marks.len() == size)).ok_or_else(|| {
            line.reject(format!("a picture is {size} of the marks O, +, X and ."))
        })?;
        limits.keep(48 * (line.text.len() - size))?;
        let (pivots, ending) = self.play(line, words)?;

        let mut step =
            Step::new(view, goal, clock, &picture, &pivots).map_err(|cause| line.reject(cause))?;
        match &ending {
            Ending::Done => step.done().map_err(|cause| line.reject(cause))?,
            Ending::Pairs(pairs) => step.pairs(pairs).map_err(|cause| line.reject(cause))?,
            Ending::Replies(answers) => {
                let others =
                    step.other_replies(answers.iter().flat_map(|(_, listed)| listed).copied());
                let last = answers.last().ok_or_else(|| line.reject("no reply is answered"))?.0;
                let listed = answers.iter().filter(|(_, listed)| !listed.is_empty());
                for (answer, replies) in listed.chain([&(last, others)]) {
                    limits.tick()?;
                    match *answer {
                        Answer::Card(number) => (step.answer(&self.cards[number], replies))
                            .map_err(|cause| line.reject(format!("card {number}: {cause}")))?,
                        Answer::Potential => (step.potential(replies))
                            .map_err(|cause| line.reject(format!("the potential: {cause}")))?,
                    }
                }
            }
        }
        let (needs, reason) = (step.needs(), Reason::Play(pivots, ending));
        Ok(Card { goal, attacker: view.attacker, clock, picture, needs, reason })
    }

    /// Reads the pivots and the ending.
    fn play(&self, line: &Line, mut words: Words) -> Result<(Vec<usize>, Ending), Rejection> {
        let size = self.board.squares().len();
        let cells = |list: &str| -> Result<Vec<usize>, Rejection> {
            let cells: Vec<_> = list
                .split(',')
                .map(|word| index(line, word, size, "a cell"))
                .collect::<Result<_, _>>()?;
            if cells.len() > size {
                Err(line.reject("a list is longer than the board"))
            } else {
                Ok(cells)
            }
        };
        let pair = |word| cells(word)?.try_into().map_err(|_| line.reject("a pair is two cells"));
        let answer = |word: &str| {
            let (name, listed) =
                word.split_once(':').map_or((word, None), |(name, list)| (name, Some(list)));
            let answer = if name == "potential" {
                Answer::Potential
            } else {
                Answer::Card(self.earlier(line, name)?)
            };
            Ok((answer, listed.map_or(Ok(Vec::new()), cells)?))
        };
        let mut pivots = Vec::new();
        loop {
            match words.word("an ending")? {
                "done" => return words.finish().map(|()| (pivots, Ending::Done)),
                "pairs" => {
                    return Ok((pivots, Ending::Pairs(words.map(pair).collect::<Result<_, _>>()?)));
                }
                "replies" => {
                    return Ok((
                        pivots,
                        Ending::Replies(words.map(answer).collect::<Result<_, _>>()?),
                    ));
                }
                word => pivots.push(index(line, word, size, "a cell or an ending")?),
            }
        }
    }

    /// Whether the cards carry out the mover's task after his move `step`.
    pub(crate) fn keeps(&self, step: &Move, limits: &Limits) -> Result<bool, Rejection> {
        let Some((task, after)) = Task::begun(&self.tasks, &self.board, step) else {
            return Ok(false);
        };
        self.shows(task, &after, self.first_clock(task).saturating_sub(1), limits)
    }

    fn view(&self, task: Task) -> &View {
        &self.views[order_of(&self.board, task) as usize][task.goal as usize]
    }

    /// The clock of `task` at the question's position.
    pub fn first_clock(&self, task: Task) -> usize {
        self.view(task).order.start(&self.board, task)
    }

    /// Whether the cards carry out `task` from `board`. A card knows nothing of `#firstmoves`, so a
    /// restricted move is played out here.
    pub fn shows(
        &self,
        task: Task,
        board: &Board,
        clock: usize,
        limits: &Limits,
    ) -> Result<bool, Rejection> {
        if let Some(reached) = task.outcome(board, clock) {
            return Ok(reached);
        } else if !board.is_restricted() {
            return Ok(self.start(task, board, clock, limits)?.is_some());
        }
        let one_will_do = board.mover() == task.hero;
        for cell in board.moves() {
            limits.tick()?;
            let mut after = board.clone();
            after.apply(cell);
            if self.shows(task, &after, clock - 1, limits)? == one_will_do {
                return Ok(one_will_do);
            }
        }
        Ok(!one_will_do)
    }

    /// A starting card that `board` fits.
    pub fn start(
        &self,
        task: Task,
        board: &Board,
        clock: usize,
        limits: &Limits,
    ) -> Result<Option<usize>, Rejection> {
        let view = self.view(task);
        let mut owners = vec![None; board.squares().len()];
        for side in Side::BOTH {
            board.stones(side).for_each(|cell| owners[cell] = Some(side));
        }
        let is_own = |cell: usize| owners[cell] == Some(task.hero);
        let is_enemys = |cell: usize| owners[cell] == Some(task.hero.opponent());
        for &number in &self.starts {
            limits.tick()?;
            let Card { goal, attacker, clock: stated, picture, needs, .. } = &self.cards[number];
            let cell_fits = |(cell, mark): (usize, &Mark)| match mark {
                Mark::Own => is_own(cell),
                Mark::Zone => !is_enemys(cell),
                Mark::Ceded | Mark::Any => true,
            };
            let set_fits = |(set, &need): (&Vec<usize>, &u16)| {
                let gap =
                    set.iter().filter(|&&cell| !is_enemys(cell) && picture[cell] != Mark::Ceded);
                set.iter().any(|&cell| is_own(cell)) || gap.count() >= usize::from(need)
            };
            if (*goal, *attacker) == (task.goal, view.attacker)
                && view.order.serves(*stated, clock)
                && picture.iter().enumerate().all(cell_fits)
                && view.enemy_sets.iter().zip(needs).all(set_fits)
            {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }
}
