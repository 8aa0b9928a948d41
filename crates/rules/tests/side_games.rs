//! The rules of Pentominoes and of dots and boxes.

use std::collections::HashSet;

use gridproof_rules::{
    Cell, Game, InputError, Player, Position, Setup, Winner, boxes, pentominoes,
};

fn setup(game: &str, board: &str, moves: &str) -> Setup {
    Setup { moves: moves.split_whitespace().map(Into::into).collect(), ..Setup::new(game, board) }
}

fn dots(board: &str, moves: &str) -> Result<boxes::Position, InputError> {
    boxes::Position::parse(&setup("dots-and-boxes", board, moves))
}

#[test]
fn the_chessboard_has_2308_openings_and_296_up_to_symmetry() {
    let position = pentominoes::Position::parse(&Setup::new("pentominoes", "8x8")).unwrap();
    let least_image = |step: pentominoes::Move| {
        let image = |turn: u8| {
            let mut cells = step.cells.map(|Cell { row, col }| {
                let row = if turn & 1 == 0 { row } else { 7 - row };
                let col = if turn & 2 == 0 { col } else { 7 - col };
                if turn & 4 == 0 { (row, col) } else { (col, row) }
            });
            cells.sort();
            cells
        };
        (0..8).map(image).min()
    };
    assert_eq!(position.moves().count(), 2308);
    assert_eq!(position.moves().map(least_image).collect::<HashSet<_>>().len(), 296);
}

#[test]
fn a_pentomino_is_used_once_and_its_setup_reads_back() {
    let question =
        Setup { pieces: Some("IL".into()), ..setup("pentominoes", "3x5", "e1-a1-b1-c1-d1") };
    let mut position = pentominoes::Position::parse(&question).unwrap();
    assert_eq!(position.setup().to_string(), "pentominoes '#####|.....|.....' --pieces L");
    for (text, cause) in [
        ("a2-b2-c2-d2-e2", "that is I, but the pieces left are L"),
        ("a1-a2-b2-c2-d2", "a1 is not free"),
        ("a4-a3-b3-c3-d3", "a4 is off the 3x5 board"),
        ("a2-b2-c2-d2-d2", "not five cells joined"),
        ("a2-b2-c2-d2-e3", "not five cells joined"),
        ("a2-b2", "five cells"),
    ] {
        assert!(position.play(text).unwrap_err().cause.contains(cause), "{text}");
    }
    position.play("a2-b2-c2-d2-a3").unwrap();
    assert_eq!(position.result(), Some(Player::First.into()));
    assert_eq!(Position::parse(&position.setup()).unwrap().game().setup(), position.setup());
}

#[test]
fn bad_sets_of_pieces_are_explained() {
    for (text, cause) in
        [("FQ", "`Q` is no pentomino"), ("FIF", "F is named twice"), ("", "one of")]
    {
        assert!(pentominoes::Pieces::parse(text).unwrap_err().cause.contains(cause), "{text}");
    }
}

#[test]
fn closing_a_box_keeps_the_turn() {
    let mut position = dots("1x2", "a1-b1 a1-a2 a2-b2 b1-c1 c2-b2").unwrap();
    position.play("b1-b2").unwrap();
    assert_eq!((position.mover, position.lead(), position.result()), (Player::First, 1, None));
    position.play("c1-c2").unwrap();
    assert_eq!((position.lead(), position.result()), (2, Some(Player::First.into())));
    assert_eq!(dots("+-+-+/|A|B|/+-+-+", "").unwrap().result(), Some(Winner::Draw));
}

#[test]
fn whoever_moves_after_the_moves_is_the_first_player() {
    let position = dots("1x2", "a1-b1 a1-a2 a2-b2 b1-b2 c1-c2").unwrap();
    assert_eq!((position.mover, position.lead()), (Player::First, -1));
    assert_eq!(position.setup().boards, ["+-+ +/|B| |/+-+ +"]);
}

#[test]
fn every_picture_of_a_game_reads_back() {
    for (rows, cols) in [(1, 1), (2, 3), (10, 2)] {
        let mut position = boxes::Position::empty(rows, cols);
        for turn in 0..2 * rows * cols + rows + cols {
            let moves: Vec<_> = position.legal_moves().collect();
            let step = &moves[turn * 37 % moves.len()];
            assert_eq!(dots(&position.setup().boards[0], "").as_ref(), Ok(&position));
            position = dots(&position.setup().boards[0], &step.to_string()).unwrap();
        }
        assert!(position.result().is_some() && position.owners.len() == rows * cols);
    }
}

#[test]
fn bad_boards_and_lines_are_explained() {
    for (board, moves, cause) in [
        ("0x3", "", "from 1 to 25"),
        ("26x1", "", "from 1 to 25"),
        ("+", "", "from 1 to 25"),
        ("+ +/ |/+ +", "", "neither a size nor a picture"),
        ("+ +/ /+ +-", "", "neither a size nor a picture"),
        ("+-+/|A/+-+", "", "not four sides"),
        ("2x2", "a1-b2", "not neighbours"),
        ("2x2", "a1-a1", "not neighbours"),
        ("2x2", "c1-d1", "from a1 to c3"),
        ("2x2", "a1-b1 b1-a1", "drawn already"),
        ("2x2", "a1", "two neighbouring dots"),
    ] {
        let error = dots(board, moves).unwrap_err();
        assert!(error.cause.contains(cause), "{board} {moves}: {error}");
    }
}
