//! A damaged proof is rejected, with the place, and no forgery proves a false claim.

use fastrand::Rng;
use proof::{Limits, Rejection, Writer};
use rules::{
    Asks, Game, Player, Setup, Verdict, Winner,
    achievement::{Board, Rule, Side},
};

use crate::{PROOF, SHORTEST, games, minimax, solve};

/// A proof taken apart. Lemma `n` is on line `n + 2`.
#[derive(Clone)]
struct Text {
    question: Setup,
    claim: Verdict,
    lemmas: Vec<String>,
}

impl Text {
    fn of(board: &Board, asks: Asks) -> Self {
        let solution = solve(board, asks);
        let lemmas = proof::lemma_lines(&solution.proof.unwrap()).unwrap();
        Self { question: board.setup(), claim: solution.verdict, lemmas }
    }

    fn file(&self) -> Vec<u8> {
        let mut writer = Writer::default();
        self.lemmas.iter().for_each(|line| writer.line(line));
        writer.finish(self.question.clone(), self.claim.clone())
    }

    fn rejection(&self) -> Option<Rejection> {
        proof::check(&self.file(), Limits::default()).err()
    }

    /// Requires that each lemma that `damage` changes is rejected at its own line.
    fn assert_caught(&self, cause: &str, damage: impl Fn(usize, &mut Vec<String>) -> Option<()>) {
        let (mut caught, mut cards) = (0, 0);
        for (at, line) in self.lemmas.iter().enumerate() {
            let mut words = line.split(' ').map(String::from).collect();
            if damage(cards, &mut words).is_some() {
                let mut forged = self.clone();
                forged.lemmas[at] = words.join(" ");
                let rejection = forged.rejection().expect(&forged.lemmas[at]);
                assert_eq!(rejection.place, format!("line {}", at + 2), "{rejection}");
                assert!(rejection.cause.contains(cause), "{rejection}");
                caught += 1;
            }
            cards += usize::from(!line.starts_with('s'));
        }
        assert!(caught > 0, "{}: nothing to damage", self.question);
    }
}

fn card_proofs() -> [Text; 3] {
    [
        Text::of(&games::animal("5x5", "N", Rule::Weak), PROOF),
        Text::of(&games::animal("3x3", "tippy", Rule::Strong), SHORTEST),
        Text::of(&games::animal("3x3", "row3", Rule::Strong), PROOF),
    ]
}

#[test]
fn a_dropped_reply_is_rejected() {
    for text in card_proofs() {
        let pictures: Vec<_> = text.lemmas.iter().filter(|line| !line.starts_with('s')).collect();
        text.assert_caught("does not answer the reply", |_, words| {
            // A reply that the last answer really cannot meet: one in its zone.
            let last = pictures.get(words.last()?.parse::<usize>().ok()?)?.split(' ').nth(2)?;
            let in_zone = |cell: &str| last.chars().nth(cell.parse().unwrap()) == Some('+');
            let needed = |word: &String| {
                word.split_once(':').is_some_and(|(_, list)| list.split(',').any(in_zone))
            };
            words.remove(words.iter().position(needed)?);
            Some(())
        });
    }
}

#[test]
fn a_shrunken_zone_is_rejected() {
    for text in card_proofs() {
        text.assert_caught("zone", |_, words| {
            let picture = words.get_mut(2).filter(|word| word.contains('+'))?;
            *picture = picture.replacen('+', ".", 1);
            Some(())
        });
    }
}

#[test]
fn a_cycle_is_rejected() {
    for text in card_proofs() {
        text.assert_caught("not an earlier card", |number, words| {
            let has_replies = words.contains(&"replies".into());
            has_replies.then(|| *words.last_mut().unwrap() = number.to_string())
        });
    }
}

#[test]
fn a_missing_move_of_avoidance_is_rejected() {
    let text = Text::of(&games::animal("3x3", "el", Rule::Avoid), PROOF);
    let moves = (0..text.lemmas.len()).filter(|&at| text.lemmas[at].starts_with("move"));
    assert!(moves.clone().count() > 5);
    for at in moves {
        let mut forged = text.clone();
        forged.lemmas.remove(at);
        let Rejection { cause, .. } = forged.rejection().unwrap();
        assert!(cause.contains("answers the reply") || cause.contains("nothing shows"), "{cause}");
    }
}

#[test]
fn a_changed_claim_or_a_cut_tail_is_rejected() {
    let avoidance = Text::of(&games::animal("3x3", "domino", Rule::Avoid), SHORTEST);
    for text in card_proofs().into_iter().chain([avoidance]) {
        assert_eq!(text.rejection(), None);
        let winners = [Player::O.into(), Player::X.into(), Player::First.into(), Winner::Draw];
        let mut claims: Vec<Verdict> = winners.map(Verdict::won_by).into();
        claims.retain(|claim| claim.winner != text.claim.winner);
        let lengths = (0..12).chain([u64::MAX]).filter(|&turns| Some(turns) != text.claim.length);
        claims.extend(lengths.map(|turns| Verdict { length: Some(turns), ..text.claim.clone() }));
        claims.push(Verdict { nimber: Some(0), ..text.claim.clone() });
        for claim in claims {
            assert!(Text { claim, ..text.clone() }.rejection().unwrap().place.contains("line"));
        }

        let mut short = text.clone();
        short.lemmas.pop();
        assert_eq!(short.rejection().unwrap().place, "the claim in line 1");
        let file = text.file();
        for end in (0..file.len()).step_by(7) {
            assert!(proof::check(&file[..end], Limits::default()).is_err());
        }
    }
}

/// X's defence against one stone a turn must not pass for O's against two.
#[test]
fn a_defence_holds_only_against_its_own_attacker() {
    let game = |bias: &str| Setup {
        bias: Some(bias.into()),
        ..games::animal_setup("1x4", "domino", Rule::Strong, false)
    };
    let (won, drawn) = (games::parse(&game("1,2")).unwrap(), Verdict::won_by(Winner::Draw));
    assert_eq!(minimax::verdict(&won).winner, Some(Player::X.into()));
    let weak = games::parse(&Setup { weak: true, ..game("1,2") }).unwrap();
    let defence = Text::of(&weak, PROOF).lemmas;
    for prefix in [vec![], vec!["attacker X".to_owned()]] {
        let lemmas = [prefix, defence.clone()].concat();
        assert!(Text { question: won.setup(), claim: drawn.clone(), lemmas }.rejection().is_some());
    }

    let fatty = Setup { shape: Some("fatty".into()), boards: vec!["3x3".into()], ..game("1,2") };
    let mut text = Text::of(&games::parse(&fatty).unwrap(), PROOF);
    assert_eq!((&text.claim, text.rejection()), (&drawn, None));
    text.lemmas.retain(|line| !line.starts_with("attacker"));
    assert!(text.rejection().is_some());
}

fn small_game(random: &mut Rng) -> Board {
    match random.usize(..7) {
        0 => games::random_pg(random),
        1 | 2 => games::biased_animal(random, [3, 4], 9),
        kind => {
            let rule = [Rule::Strong, Rule::Strong, Rule::Weak, Rule::Avoid][kind - 3];
            games::random_animal(random, rule, [3, 4], 9)
        }
    }
}

/// Changes one mark of a picture or one word of a line, or drops a word or a line.
fn mangle(lemmas: &mut Vec<String>, random: &mut Rng) {
    const WORDS: [&str; 12] = [
        "done",
        "pairs",
        "replies",
        "potential",
        "win",
        "hold",
        "9999",
        "0,1",
        "0:1",
        "-1",
        "é",
        "",
    ];
    let Some(at) = random.choice(0..lemmas.len()) else { return };
    let mut words: Vec<String> = lemmas[at].split(' ').map(String::from).collect();
    let word = random.usize(..words.len());
    match random.u8(..9) {
        4 => return lemmas.insert(at, random.choice(["attacker O", "attacker X"]).unwrap().into()),
        0 => return drop(lemmas.remove(at)),
        1 => words[word] = random.choice(WORDS).unwrap().into(),
        2 => words[word] = random.u8(..12).to_string(),
        3 => words[word].clear(),
        _ => {
            let picture = words.iter_mut().find(|word| word.len() > 3 && word.contains(['.', '+']));
            if let Some(picture) = picture {
                let cell = random.usize(..picture.len());
                picture.replace_range(cell..=cell, random.choice(["O", "X", "+", "."]).unwrap());
            }
        }
    }
    lemmas[at] = words.join(" ");
}

/// Cards speak for many positions, so each proof is offered, whole or mangled, for positions and
/// claims near its own. Whatever is accepted must be true.
#[test]
fn no_forgery_proves_a_false_claim() {
    let (mut random, mut accepted, mut lies) = (Rng::with_seed(6), 0, 0);
    for _ in 0..350 {
        let board = small_game(&mut random);
        let mut text = Text::of(&board, if random.bool() { PROOF } else { SHORTEST });
        let cards = text.lemmas.iter().filter(|line| !line.starts_with(['s', 'm', 'a'])).count();
        text.lemmas.extend((0..cards).map(|number| format!("start {number}")));
        for _ in 0..6 {
            let mut other = board.clone();
            for _ in 0..random.u8(..4) {
                random.choice(Vec::from_iter(other.moves())).inspect(|&cell| other.apply(cell));
            }
            let truth = minimax::verdict(&other);
            for _ in 0..6 {
                let mut forged = Text { question: other.setup(), ..text.clone() };
                (0..random.u8(..3)).for_each(|_| mangle(&mut forged.lemmas, &mut random));
                let [o, x] = Side::BOTH.map(|side| board.player(side).into());
                forged.claim.winner =
                    random.choice([o, x, Winner::Draw, text.claim.winner.unwrap()]);
                forged.claim.length = random.bool().then(|| random.u64(..4));
                let is_true = forged.claim.winner == truth.winner
                    && forged.claim.length.is_none_or(|turns| Some(turns) == truth.length);
                let is_accepted = forged.rejection().is_none();
                assert!(
                    is_true || !is_accepted,
                    "{}\n{:?}\n{:#?}",
                    forged.question,
                    forged.claim,
                    forged.lemmas
                );
                accepted += usize::from(is_accepted);
                lies += usize::from(!is_true);
            }
        }
    }
    assert!(accepted > 200 && lies > 2000, "{accepted} accepted, {lies} lies");
}
