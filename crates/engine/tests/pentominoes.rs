//! Pentominoes: the engine against plain minimax, and its proofs against the checker.

use std::collections::{HashMap, HashSet};

use gridproof_engine::{Budget, Solution, Solver, Stop};
use proof::{Limits, Writer};
use rules::{
    Asks, Cell, Game, Grid, Outcome, Player, Setup, Square, Verdict,
    pentominoes::{Move, Position},
};

const ALL: &str = "FILNPTUVWXYZ";
const EVERYTHING: Asks =
    Asks { value: true, shortest: true, all_moves: true, proof: true, ..Asks::WINNER };

fn position(board: &str, pieces: &str, misere: bool) -> Position {
    let setup = Setup { pieces: Some(pieces.into()), misere, ..Setup::new("pentominoes", board) };
    Position::parse(&setup).unwrap()
}

fn solve(position: &Position, asks: Asks, budget: &Budget) -> Result<Solution, Stop> {
    Solver::default().solve(&rules::Position::Pentominoes(position.clone()), asks, budget)
}

fn solved(position: &Position, asks: Asks, threads: usize) -> Solution {
    solve(position, asks, &Budget::new(threads, 64 << 20)).unwrap()
}

fn random_position(random: &mut fastrand::Rng) -> Position {
    let (rows, cols) = random
        .choice([
            (2, 12),
            (3, 6),
            (4, 4),
            (4, 5),
            (5, 5),
            (3, 8),
            (1, 1),
            (1, 11),
            (5, 1),
            (2, 3),
            (5, 2),
            (3, 3),
        ])
        .unwrap();
    let (holes, share) = (random.f32() * 0.25 - 0.05, random.f32() * 0.7 + 0.2);
    let square = |_| if random.f32() < holes { Square::Filled } else { Square::Free };
    let board = Grid::from_fn(rows, cols, square).to_string();
    let pieces: String = "FILNTUVWXYZ".chars().filter(|_| random.f32() < share).collect();
    position(&board, &(pieces + "P"), random.bool())
}

/// The Grundy value, and the moves that the game lasts when the winner hurries and the loser stalls.
#[derive(Default)]
struct Minimax(HashMap<u64, (u64, u64)>);

impl Minimax {
    /// A move becomes a set of bits: its cells and its piece.
    fn of(&mut self, position: &Position) -> (u64, u64) {
        let bit = |cell: &Cell| 1 << (12 + cell.row * position.board.cols() + cell.col);
        let bits = |step: Move| step.cells.iter().map(bit).sum::<u64>() | 1 << step.piece.index();
        self.search(&position.moves().map(bits).collect::<Vec<_>>(), position.misere)
    }

    fn search(&mut self, moves: &[u64], misere: bool) -> (u64, u64) {
        let key = moves.iter().fold(0, |all, step| all | step);
        if moves.is_empty() {
            return (misere.into(), 0);
        } else if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let after = |step: &u64| {
            let rest: Vec<u64> = moves.iter().copied().filter(|other| other & step == 0).collect();
            self.search(&rest, misere)
        };
        let options: Vec<_> = moves.iter().map(after).collect();
        let value = (0..13).find(|&value| options.iter().all(|option| option.0 != value)).unwrap();
        let quickest = options.iter().filter(|option| option.0 == 0).map(|option| option.1).min();
        let length = 1 + quickest.or(options.iter().map(|option| option.1).max()).unwrap();
        *self.0.entry(key).or_insert((value, length))
    }
}

/// Plays the proof's strategy against random moves. It must win within the claimed turns.
fn replay(position: &Position, file: &[u8], random: &mut fastrand::Rng) {
    let theorem = proof::check(file, Limits::default()).unwrap();
    let first_wins = theorem.claim.winner == Some(Player::First.into());
    let winner = if first_wins { Player::First } else { Player::Second };
    assert!(theorem.evidence.clone().strategy(winner.opponent(), winner).is_none());
    for _ in 0..3 {
        let mut strategy = theorem.evidence.clone().strategy(winner, winner).unwrap();
        let (mut game, mut turns) = (position.clone(), 0);
        while game.result().is_none() {
            let step = if game.mover == winner {
                turns += 1;
                strategy.play().unwrap()
            } else {
                let step = random.choice(game.moves().collect::<Vec<_>>()).unwrap().into();
                strategy.opponent_plays(&step).unwrap();
                step
            };
            game.make_move(&step).unwrap();
        }
        assert_eq!(game.result(), theorem.claim.winner);
        assert!(theorem.claim.length.is_none_or(|length| turns <= length));
    }
}

#[test]
fn every_answer_agrees_with_minimax_and_is_proved() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut nimbers = HashSet::new();
    for round in 0..180 {
        let position = random_position(&mut random);
        let mut minimax = Minimax::default();
        let (value, moves) = minimax.of(&position);
        let truth = Verdict {
            nimber: Some(value),
            length: Some((moves + u64::from(value != 0)) / 2),
            ..Verdict::won_by(if value == 0 { Player::Second } else { Player::First })
        };
        let solution = solved(&position, EVERYTHING, 1 + round % 2);
        assert_eq!(solution.verdict, truth, "{}", position.setup());

        let winning = position.moves().filter(|step| minimax.of(&position.after(step)).0 == 0);
        let mut winning: Vec<_> = winning.map(rules::Move::from).collect();
        let mut found = solution.winning_moves.unwrap();
        winning.sort();
        found.sort();
        assert_eq!(found, winning, "{}", position.setup());
        let best = solution.best_move.map(|step| position.legal(&step).unwrap());
        let after_best = best.map(|step| minimax.of(&position.after(&step)));
        assert_eq!(after_best, winning.first().map(|_| (0, moves - 1)));

        replay(&position, &solution.proof.unwrap(), &mut random);
        let asks = Asks { proof: false, analyse: true, explain: true, ..EVERYTHING };
        let explained = solved(&position, asks, 1);
        let moves = explained.moves.unwrap();
        assert!(!explained.why.is_empty() && moves.len() == position.moves().count());
        for analysed in moves {
            let (value, moves) =
                minimax.of(&position.after(&position.legal(&analysed.step).unwrap()));
            let truth = (value == 0, Some(value), Some((moves + u64::from(value != 0)) / 2));
            assert_eq!(
                (analysed.outcome == Outcome::Win, analysed.nimber, analysed.length),
                truth,
                "{}",
                position.setup()
            );
        }
        let plain = solved(&position, Asks { proof: true, ..Asks::default() }, 1);
        replay(&position, &plain.proof.unwrap(), &mut random);
        nimbers.insert(value);
    }
    assert!(nimbers.len() >= 4, "{nimbers:?}");
}

#[test]
fn six_by_six_is_a_proved_win_for_the_first_player() {
    let position = position("6x6", ALL, false);
    let solution = solved(&position, Asks { proof: true, ..Asks::default() }, 2);
    assert_eq!(solution.verdict, Verdict::won_by(Player::First));
    replay(&position, &solution.proof.unwrap(), &mut fastrand::Rng::with_seed(2));
}

#[test]
fn on_a_roomy_board_every_piece_is_placed() {
    for (board, pieces, misere, winner, length) in [
        ("19x19", ALL, false, Player::Second, 6),
        ("10x10", "FIX", false, Player::First, 2),
        ("10x10", "FIX", true, Player::Second, 1),
        ("2x130", "IU", true, Player::First, 1),
        // Too crowded for counting alone, and too large for two words.
        ("3x40", "IXZ", false, Player::First, 2),
    ] {
        let position = position(board, pieces, misere);
        let Solution { verdict, proof, .. } =
            solved(&position, Asks { all_moves: false, ..EVERYTHING }, 1);
        assert_eq!((verdict.winner, verdict.length), (Some(winner.into()), Some(length)));
        replay(&position, &proof.unwrap(), &mut fastrand::Rng::with_seed(3));
    }
}

#[test]
fn limits_give_unknown() {
    let budget = Budget::new(1, 64 << 20).renewed(Some(std::time::Duration::ZERO));
    let stop = |board| solve(&position(board, ALL, false), Asks::default(), &budget).unwrap_err();
    assert_eq!(stop("8x8"), Stop::Time);
    assert!(matches!(stop("3x200"), Stop::Beyond(_)));
}

/// Whatever is done to a proof's lemmas and claim, the checker accepts only the truth.
#[test]
fn no_mutation_proves_a_falsehood() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut rejected = 0;
    for (board, pieces, misere) in
        [("3x5", "LPU", false), ("4x4", "LNT", true), ("3x6", "IPV", false)]
    {
        let position = position(board, pieces, misere);
        let Solution { verdict: truth, proof, .. } = solved(&position, EVERYTHING, 1);
        let lines = proof::lemma_lines(&proof.unwrap()).unwrap();
        let lemmas: Vec<Vec<&str>> = lines.iter().map(|line| line.split(' ').collect()).collect();
        let accepts = |lemmas: &[Vec<&str>], claim: &Verdict| {
            let mut writer = Writer::default();
            lemmas.iter().for_each(|words| writer.line(words.join(" ")));
            proof::check(&writer.finish(position.setup(), claim.clone()), Limits::default()).is_ok()
        };
        assert!(accepts(&lemmas, &truth) && !accepts(&[], &truth));

        let other = if truth.nimber == Some(0) { Player::First } else { Player::Second };
        let lies = [
            Verdict::won_by(other),
            Verdict { nimber: truth.nimber.map(|nimber| nimber ^ 1), ..truth.clone() },
            Verdict { length: truth.length.map(|turns| turns + 1), ..truth.clone() },
            Verdict { length: truth.length.map(|turns| turns.wrapping_sub(1)), ..truth.clone() },
            Verdict { score: Some(0), ..truth.clone() },
        ];
        assert!(lies.iter().all(|lie| !accepts(&lemmas, lie)));
        for _ in 0..60 {
            let mut mutant = lemmas.clone();
            let words = &mut mutant[random.usize(..lemmas.len())];
            let at = if random.bool() { random.usize(..4) } else { random.usize(..words.len()) };
            let old = words[at];
            words[at] = ["0", "1", "2", "3", "-", "", "P", "99999"][random.usize(..8)];
            // A position has one value, so a lemma that gives it another is false.
            let is_false = at == 0 && words[0] != old;
            let is_accepted = accepts(&mutant, &truth);
            assert!(!(is_false && is_accepted || accepts(&mutant, &lies[random.usize(..5)])));
            rejected += usize::from(!is_accepted);
        }
    }
    assert!(rejected > 120, "{rejected}");
}
