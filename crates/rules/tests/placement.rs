//! The rules of the placement games.

use std::collections::BTreeSet;

use gridproof_rules::{
    Grid, Player, Position, Setup, Square,
    placement::{Offset, RULESETS, Side},
};

fn after(
    game: &str,
    boards: &str,
    moves: &str,
    change: fn(&mut Setup),
) -> Result<Position, String> {
    let words = |text: &str| text.split_whitespace().map(String::from).collect();
    let mut setup =
        Setup { game: game.into(), boards: words(boards), moves: words(moves), ..Setup::default() };
    change(&mut setup);
    Position::parse(&setup).map_err(|error| error.to_string())
}

fn vertical_first(setup: &mut Setup) {
    setup.first = Some("vertical".into());
}

fn moves(position: &Position) -> String {
    position
        .game()
        .legal_moves()
        .map(|step| step.to_string())
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn each_game_has_its_moves() {
    let board = "..|.#|.#";
    assert_eq!(moves(&after("cram", board, "", |_| ()).unwrap()), "a1-a2 a1-b1 a2-a3");
    assert_eq!(moves(&after("domineering", board, "", vertical_first).unwrap()), "a1-a2 a2-a3");
    assert_eq!(
        moves(&after("nimbi", board, "", |_| ()).unwrap()),
        "a1 a1-a2 a1-a2-a3 a1-b1 a2 a2-a3 a3 b1"
    );
    assert_eq!(
        moves(&after("partisan-nimbi", board, "a3", vertical_first).unwrap()),
        "a1 a1-b1 a2 b1"
    );
    assert_eq!(moves(&after("bynum", board, "", vertical_first).unwrap()), "a1-a2-a3 b1");
    assert_eq!(moves(&after("cram", "1x2 2x2", "2:b1-a1", |_| ()).unwrap()), "1:a1-b1 2:a2-b2");
    assert_eq!(moves(&after("nimbi", "1x4", "a1-b1-c1", |_| ()).unwrap()), "d1");
    assert_eq!(moves(&after("nim", "1,3", "2:1", |_| ()).unwrap()), "1:1 2:1 2:2");
}

#[test]
fn provisos_bind_the_opening_only() {
    assert_eq!(
        moves(&after("cram", "1x4", "", |setup| setup.no_centre = true).unwrap()),
        "a1-b1 c1-d1"
    );
    let echoed = after("cram", "1x6", "a1-b1", |setup| setup.no_echo = true).unwrap();
    assert_eq!(moves(&echoed), "c1-d1 d1-e1");
    assert_eq!(moves(&Position::parse(&echoed.game().setup()).unwrap()), "c1-d1 d1-e1");
    assert_eq!(
        moves(&after("cram", "1x6", "a1-b1 c1-d1", |setup| setup.no_echo = true).unwrap()),
        "e1-f1"
    );
}

#[test]
fn the_first_player_is_whoever_moves_after_the_moves() {
    let over = after("cram", "1x2", "a1-b1", |_| ()).unwrap();
    assert_eq!(over.game().result(), Some(Player::Second.into()));
    let over = after("cram", "1x2", "a1-b1", |setup| setup.misere = true).unwrap();
    assert_eq!(over.game().result(), Some(Player::First.into()));
}

#[test]
fn an_illegal_move_says_why() {
    for (game, boards, moves, change, why) in [
        (
            "cram",
            "2x2",
            "a1-b1 a1-a2",
            (|_| ()) as fn(&mut Setup),
            "number 2, move `a1-a2`: a1 is not free",
        ),
        ("cram", "2x2", "b1-c1", |_| (), "c1 is off the 2x2 board"),
        ("cram", "2x2", "a1-b2", |_| (), "two neighbouring cells"),
        ("cram", "2x2", "a1-a1", |_| (), "two neighbouring cells"),
        ("cram", "2x2 2x2", "a1-a2", |_| (), "board's number"),
        ("domineering", "2x2", "a1-b1", vertical_first, "Vertical's turn"),
        ("domineering", "2x2", "a1-a2", |_| (), "first"),
        ("bynum", "3x1", "a1-a2", vertical_first, "a whole run"),
        ("nim", "3,4", "2:5", |_| (), "from 1 to 4"),
    ] {
        let error = after(game, boards, moves, change).unwrap_err();
        assert!(error.contains(why), "{error}");
    }
}

/// The checker and the engines treat a region's images as one game.
#[test]
fn every_ruleset_is_symmetric() {
    type Image = fn(Offset) -> Offset;
    for ruleset in RULESETS {
        let pieces = |side, image: Image| {
            let place = |piece: gridproof_rules::placement::Piece| {
                let first = piece.covers.iter().map(|&at| image(at)).min().unwrap();
                let moved = |at: &Offset| (image(*at).0 - first.0, image(*at).1 - first.1);
                [piece.covers, piece.stops]
                    .map(|cells| cells.iter().map(moved).collect::<BTreeSet<_>>())
            };
            ruleset.pieces_for(side, 12, 12).map(place).collect::<BTreeSet<_>>()
        };
        for side in Side::BOTH {
            let plain = pieces(side, |at| at);
            assert_eq!(plain, pieces(side, |(down, right)| (-down, right)), "{}", ruleset.title);
            assert_eq!(plain, pieces(side, |(down, right)| (down, -right)), "{}", ruleset.title);
            assert_eq!(
                plain,
                pieces(side.opponent(), |(down, right)| (right, down)),
                "{}",
                ruleset.title
            );
            assert_eq!(
                ruleset.partisan,
                plain != pieces(side.opponent(), |at| at),
                "{}",
                ruleset.title
            );
        }
    }
}

#[test]
fn boards_that_would_stall_the_rules_are_refused() {
    let nested =
        Grid::from_fn(600, 600, |cell| [Square::Free, Square::Filled][cell.row.max(cell.col) % 2]);
    assert!(
        after("cram", &nested.to_string(), "", |_| ()).unwrap_err().contains("around its regions")
    );
    assert!(after("bynum", "1500x1500", "", |_| ()).unwrap_err().contains("longest move"));
    assert!(after("nimbi", "400x400", "", |_| ()).is_ok());
}
