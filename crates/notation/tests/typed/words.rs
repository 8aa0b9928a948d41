//! The words around a board, and the names of games and options.

use crate::{all_read_as, all_refused, ask};

#[test]
fn words_that_change_the_question_are_honoured() {
    let x_to_move = [
        "X to move\n.O.\n.X.",
        ".O.  X to move\n.X.",
        ".O.\n.X.\nX's turn.",
        "# x to play and win\n.O.|.X.",
        "To move: X\n.O.|.X.",
        "Player X moves first\n.O.|.X.",
        "X to move: .O.|.X.",
        "Turn: X\n.O.|.X.",
        "X has the move\n.O.|.X.",
        "**X to move**\n.O.|.X.",
        ".O.|.X. (O has just moved)",
    ];
    all_read_as("animal shape=el", "animal '.O.|.X.' --shape '##|#.' --first X", &x_to_move);
    all_read_as(
        "animal shape=el first=x",
        "animal '.O.|.X.' --shape '##|#.' --first X",
        &x_to_move,
    );
    all_refused("animal shape=el first=O", &x_to_move.map(|text| (text, "but line")));
    all_read_as(
        "animal",
        "animal 3x3 --shape '###' --weak --torus",
        &["Shape: tic\nThe weak game, on a torus\n3x3"],
    );
    all_read_as(
        "domineering",
        "domineering 2x2 --misere --first horizontal",
        &[
            "Horizontal to move, misère\n..\n..",
            "Misere play. Right starts.\n2x2",
            "Mis\u{fffd}re, H to move\n2x2",
            "2x2, misere, Vertical moves second",
        ],
    );
    all_read_as(
        "domineering",
        "domineering 2x2",
        &["Who is to move? It is not misère.\n2x2", "Does the first player win?\n2x2"],
    );
    all_refused(
        "domineering",
        &[
            ("Black to move\n2x2", "`black` is neither"),
            ("Left to move\n2x2\nRight to move", "but line 3"),
        ],
    );
    all_refused(
        "cram misere",
        &[("Normal play\n2x2", "line 1 of the board names the game without it")],
    );
    all_read_as(
        "pentominoes",
        "pentominoes 4x5 --pieces FLN",
        &[
            "Pieces left: N, L and F\n4x5",
            "4x5\npieces FLN",
            "Remaining pentominoes: F L N\n4x5",
            "Used: IPTUVWXYZ\n4x5",
        ],
    );
    all_refused(
        "pentominoes",
        &[
            ("Only F and L are left\n4x5", "it speaks of the pieces"),
            ("Pieces left: three\n4x5", "line 1: it speaks of the pieces"),
        ],
    );
    all_read_as(
        "quadraphage",
        "quadraphage 7x7 --piece duke --quads 2 --first runner",
        &["A wazir against 2 quads. Duke to move.\n7x7"],
    );
    all_refused(
        "quadraphage piece=king",
        &[
            ("Quadraphage on 7x7: a duke on d4 against 1 quad a turn", "says `duke`"),
            ("...\n...\n...", "no piece"),
        ],
    );
}

#[test]
fn words_that_cannot_be_followed_are_refused() {
    all_refused(
        "domineering",
        &[
            ("3x3 without the centre", "speaks of its cells"),
            ("2x3 with wraparound", "joins the board's edges"),
            ("On a Möbius strip\n..\n..", "joins the board's edges"),
            ("1 = free, 0 = blocked\n1 1 0\n1 1 1", "another meaning"),
            ("..\n..\nWho wins if Vertical starts? And if Horizontal starts?", "both players"),
        ],
    );
    all_refused("tic-tac-toe", &[("X goes first\nX..\n...\n...", "who began, or who moves now")]);
    all_read_as(
        "tic-tac-toe",
        "animal 'XO.|...|...' --shape row3 --first X",
        &["X went first\nXO.\n...\n..."],
    );
    all_read_as("cram", "cram 2x2", &["torus: false\n2x2", "misere? no\n2x2", "misere = 0\n2x2"]);
    all_read_as("cram", "cram 2x2 --misere", &["Whoever cannot move wins\n2x2"]);
}

#[test]
fn notes_say_what_was_assumed() {
    let notes = |game, board| ask(game, board).unwrap().notes.join(" ");
    assert!(notes("cram", "..\n..\n\n..\n..").contains("blank line 3 were read as one board"));
    assert!(notes("cram", "Title,,\n,,\n#,,").contains("so the board is 2x3"));
    assert!(notes("tactix", "4x4").contains("Hein's own TacTix is the misère game"));
    assert!(notes("cram", "Domineering(\"..\")").contains("headed Domineering"));
    assert!(notes("cram", "misère\n2x2").contains("follows line 1"));
    assert!(notes("cram", "..\n..\nOne corner is taken").contains("line 3 was passed over"));
    assert!(notes("arc-kayles", "parent,child\nA,B").contains("Line 1 is read as an edge"));
    for (game, board) in [
        ("tactix misere", "4x4"),
        ("animal shape=el", "infinite"),
        ("nimbi", "Board: 4x4"),
        ("cram", "..\n\n..\n\n..\n"),
    ] {
        assert_eq!(notes(game, board), "");
    }
}

#[test]
fn the_names_that_people_try() {
    all_read_as("Stop_Gate first=left", "domineering 3x4 --first vertical", &["3x4"]);
    all_read_as("TicTacToe misere", "animal 3x3 --shape row3 --avoid", &["3x3"]);
    all_read_as("mnk k=4", "animal 4x5 --shape row4", &["4x5"]);
    all_read_as("gomoku", "animal 6x6 --shape row5", &["6x6"]);
    all_read_as(
        "quadraphage leap=(2,1) first=Knight",
        "quadraphage infinite --piece knight --quads 1 --first runner",
        &["Infinite", "the plane", "∞"],
    );
    all_read_as("pentomino pieces=i,l", "pentominoes 3x5 --pieces IL", &["3x5"]);
    all_read_as("nimbi moves=A1–C1,a2b2", "nimbi '###.|##..'", &["2x4"]);
    all_refused("dots", &[("2x2", "did you mean `dots-and-boxes`?")]);
    all_refused("domineerign", &[("2x2", "did you mean `domineering`?")]);
    all_refused("mnk", &[("3x3", "k: say how many")]);
    all_refused("gomoku shape=el", &[("3x3", "gomoku does not take this option")]);
    all_refused("cram k=3", &[("3x3", "cram does not take this option")]);
}
