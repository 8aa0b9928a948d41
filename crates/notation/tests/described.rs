//! What is said of a position: its description, its rules, and why it is over.

use gridproof_notation::{Describe, caption, ending, read, read_move};
use rules::{Position, Setup};

/// The position of a question such as `animal 3x3 shape=el weak`.
fn position(question: &str) -> Position {
    let mut words = question.split(' ');
    let mut setup = Setup { game: words.next().unwrap().into(), ..Setup::default() };
    for word in words {
        let (name, argument) = word.split_once('=').unwrap_or((word, "true"));
        if !setup.set(name, argument).unwrap() {
            setup.boards.push(word.replace('~', "\n"));
        }
    }
    read(&setup).unwrap().position
}

const PG: &str = "positional #positions~a~b~#times~1~#blackturns~1~#blackwins~";

#[test]
fn a_description_names_the_mover() {
    for (question, description) in [
        (
            "quadraphage 8x8 piece=duke",
            "Quadraphage on 8x8: a duke on d4 against 1 quad a turn, the eater to move",
        ),
        (
            "quadraphage 8x8 piece=duke first=runner",
            "Quadraphage on 8x8: a duke on d4 against 1 quad a turn, the runner to move",
        ),
        ("animal 4x4 shape=el first=X", "Strong achievement of El on 4x4, X to move"),
        (
            "animal infinite shape=tic weak moves=0:0",
            "Weak achievement of Tic on the plane, O first, after 0:0, X to move",
        ),
        ("qubic moves=a1:1", "Qubic on 4x4x4, X to move"),
    ] {
        assert_eq!(position(question).description(), description);
    }
    assert_eq!(
        caption(&position("domineering 2x2 first=left misere")),
        "Domineering on 2x2, misère"
    );
}

#[test]
fn what_no_diagram_shows_has_a_fingerprint() {
    let long = |at| format!("cram {}#{}", ".".repeat(at), ".".repeat(69 - at));
    for pair in [[long(3), long(4)], [format!("{PG}a"), format!("{PG}b")]] {
        let [one, other] = pair.map(|question| position(&question).description());
        assert!(one != other && one.contains("fingerprint"), "{one}");
    }
}

#[test]
fn a_diagram_stars_a_move() {
    for (question, step, diagram) in [
        ("cram 1x2 .#|..", "2:B2–A2", "Board 1\n  a b\n1 . .\n\nBoard 2\n  a b\n1 . #\n2 * *\n"),
        ("nim 3,1", "1:2", "1 o * *\n2 o\n"),
        (
            "boxes 1x2 moves=a1-b1,a1-a2,a2-b2,b1-b2",
            "c2-c1",
            "  a   b   c\n1 +---+   +\n  | A |   *\n2 +---+   +\n",
        ),
        (
            "qubic 2x2x2 moves=a1:1",
            "b1:2",
            "layer 1   layer 2\n  a b       a b\n1 O .     1 . *\n2 . .     2 . .\n",
        ),
    ] {
        let position = position(question);
        assert_eq!(position.diagram(Some(&read_move(&position, step).unwrap())), diagram);
    }
}

#[test]
fn the_rules_are_those_of_the_variant() {
    for (question, said, unsaid) in [
        ("cram 4x4", "two neighbouring cells. Whoever moves last wins.", "half turn"),
        (
            "cram 4x4 misere no_echo",
            "second move may not be the image of the first under a half turn of the board. Whoever moves last loses.",
            "first move",
        ),
        ("cram 4x5 no_centre", "first move may not be its own image", "second move"),
        ("cram 4x4 no_echo moves=a1-b1", "next move may not be c4-d4", "second move"),
        (
            "bynum 2x2 3x3",
            "in a row for Horizontal. Each move is made on one of the boards",
            "loses",
        ),
        ("nim 3 misere", "from one heap. Whoever moves last loses.", "wins"),
        ("pentominoes 5x5 pieces=LF", "The pieces left are FL. Whoever moves last wins.", "twelve"),
        (
            "tic-tac-toe",
            "The winner is the first to own 3 in a row, a column or a diagonal. If the board fills first, it is a draw.",
            "wrap",
        ),
        (
            "animal 5x5 shape=el weak torus",
            "X only blocks, and wins if the board fills first. Opposite edges are joined",
            "draw",
        ),
        ("animal 5x5 shape=el avoid", "The loser is the first to own a copy of El", "winner"),
        (
            "animal infinite shape=snaky weak",
            "X only blocks, and wins if play goes on for ever",
            "fills",
        ),
        ("qubic 3x3x3", "a straight line of 3 cells", "blocks"),
        (&format!("{PG}a"), "and otherwise White wins.", "at once"),
        (
            &format!("{PG}a~#whitewins~b~#firstmoves~a"),
            "one of the #firstmoves. Black wins",
            "draw",
        ),
        ("quadraphage 9x9 piece=knight quads=3", "in the outer 2 rings", "point"),
        (
            "quadraphage infinite piece=rook range=4",
            "at most 4 cells along a row or a column, but not over an eaten cell. The board is the infinite plane",
            "border",
        ),
        ("quadraphage 6x6 scoring", "scores a point for each eaten cell", "rings"),
        ("boxes 2x2", "must move again", "last"),
    ] {
        let rules = position(question).rules_in_words();
        assert!(rules.contains(said) && !rules.contains(unsaid), "{question}: {rules}");
    }
}

#[test]
fn the_ending_says_why() {
    for (question, why) in [
        (
            "domineering 1x2 first=V",
            "Vertical has no move, and whoever moved last wins: Horizontal wins.",
        ),
        (
            "nim 0 misere",
            "The first player has no move, and whoever moved last loses: the first player wins.",
        ),
        (
            "pentominoes 2x2",
            "The first player has no move, and whoever moved last wins: the second player wins.",
        ),
        ("animal OO|X. shape=domino avoid", "O has made Domino, which loses: X wins."),
        ("animal OX shape=domino", "No move is left, and Domino was not made: it is a draw."),
        ("animal infinite shape=elam first=X moves=0:0", "X has made Elam: X wins."),
        ("quadraphage ###|#K#|### piece=king", "The king on b2 has no move: the eater wins."),
        ("quadraphage K#|#. scoring", "The king has escaped on a1, and scores 2: the runner wins."),
        (
            "boxes +-+/|B|/+-+",
            "Every line is drawn, and the boxes are 0 to 1: the second player wins.",
        ),
    ] {
        assert_eq!(ending(&position(question)).as_deref(), Some(why));
    }
    assert_eq!(ending(&position("cram 2x2")), None);
}
