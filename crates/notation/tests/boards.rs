//! A board as people type or save it reads the same as a clean one, and anything else is refused.

use gridproof_notation::{Reading, read};
use rules::{InputError, Setup};

/// Reads a question such as `animal shape=el weak` on a board.
fn ask(question: &str, board: &str) -> Result<Reading, InputError> {
    let mut words = question.split(' ');
    let mut setup = Setup::new(words.next().unwrap(), board);
    for word in words {
        let (name, argument) = word.split_once('=').unwrap_or((word, "true"));
        assert!(setup.set(name, argument).unwrap(), "{name}");
    }
    read(&setup)
}

/// Asserts that each text is read as the question `expected`.
fn all_read_as(question: &str, expected: &str, texts: &[&str]) {
    let misread =
        |text: &&str| match ask(question, text).map(|it| it.position.game().setup().to_string()) {
            Ok(found) if found == expected => None,
            found => Some(format!("{text:?}: {found:?}")),
        };
    let misread: Vec<String> = texts.iter().filter_map(misread).collect();
    assert!(misread.is_empty(), "not {expected}:\n{}", misread.join("\n"));
}

/// Asserts that each text is refused, with a message that holds the words beside it.
fn all_refused(question: &str, cases: &[(&str, &str)]) {
    let wrong = |(text, words): &(&str, &str)| match ask(question, text) {
        Err(error) if error.to_string().contains(words) => None,
        found => {
            Some(format!("{text:?}: {:?}", found.map(|it| it.position.game().setup().to_string())))
        }
    };
    let wrong: Vec<String> = cases.iter().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn sizes() {
    all_read_as(
        "cram",
        "cram 5x7",
        &[
            "5x7",
            "5X7",
            "5×7",
            " 5 x 7 ",
            "5 by 7",
            "5*7",
            "５ｘ７",
            "\u{feff}5x7\r\n",
            "My board\n\n5x7\n",
            "# 3x3 was too easy\n5x7",
            "\"5x7\"",
            "5x7 # from Gardner",
            "5x7 board",
            "Board: 5x7",
            "Cram 5x7",
            "Cram on 5x7",
            "cram(5x7)",
            "Cram(5, 7)",
            "Grid.Empty(5,7)",
            "np.zeros((5, 7), dtype=int)",
            "5x7,,\n,,",
            "5x7\n,,",
            "\t5x7\t",
        ],
    );
    all_read_as(
        "cram",
        "cram 2x3 '.#' 4x4",
        &[
            "2x3 + .# + 4x4",
            "Board 1\n2x3\nBoard 2\n.#\nBoard 3\n4 by 4",
            "Cram(2,3) + Cram(\".#\") + Cram(4x4)",
        ],
    );
}

#[test]
fn pictures() {
    all_read_as(
        "cram",
        "cram '#...|..#.'",
        &[
            "#...|..#.",
            "#.../..#.",
            "|#...|..#.|",
            "#... | ..#.",
            "#...;..#.",
            "#..., ..#.",
            "#...\\n..#.",
            "#...\\|..#.",
            "#,.,.,.|.,.,#,.",
            "#...\n..#.\n",
            "\u{feff}#...\r\n..#.\r\n\r\n",
            "#...\r..#.",
            "\"#...\n..#.\"",
            "\n  # . . .\n\n  . . # .  \n",
            "# . . .\n . . # .",
            "#...\n        ..#.",
            "\t#...\n\t..#.",
            "#___\n__#_",
            "#---\n--#-",
            "#…\n..#.",
            "■□□□\n□□■□",
            "# · · ·\n· · # ·",
            "\"#...\",\n\"..#.\",",
            "#... /\n..#. /",
            "|#...|\n|..#.|",
            "+----+\n|#...|\n|..#.|\n+----+",
            "```text\n#...\n..#.\n```",
            "Homework 3\n2x4\n#...\n..#.\nWho wins?",
            "2 4\n#...\n..#.",
            "# a comment\n#...\n# another comment\n..#.",
            "// .. 1\n#...|..#.",
            "#### My board ####\n#...\n..#.",
            "## Exercise 2\n#...\n..#.",
            "Cram\n----\n#...\n..#.",
            "Exercise 2\n==========\n#...\n..#.",
            "1. Who wins?\n#...\n..#.",
            "2026-03-01\n#...\n..#.",
            "Hmm....\n#...\n..#.",
            "Cram on 2x4\nI think that the first player wins.\n[[1, 0, 0, 0], [0, 0, 1, 0]]",
            "Key: . free, # filled\n#...\n..#.",
            "#... // top row\n..#.",
            "#...\n..#. <- bottom",
            "#...  # top row\n..#.",
            "#... top row\n..#. (the last)",
            "Board: #...\n       ..#.",
            "Row 1: #...\nRow 2: ..#.",
            "My try: #...|..#.",
            "#...|..#. # a note",
        ],
    );
    all_read_as(
        "cram",
        "cram '#..|...|..#'",
        &["#--\n---\n--#", "# - -\n- - -\n- - #", "#--|---|--#"],
    );
}

#[test]
fn labels() {
    all_read_as(
        "cram",
        "cram '#..|..#'",
        &[
            "  a b c\n1 # * *\n2 . . #",
            "  A B C\n1 # . .\n2 . . #\n  A B C",
            "  1 2 3\n1 # . .\n2 . . #",
            "  0 1 2\n0 # . .\n1 . . #",
            " abc\n1#..\n2..#",
            "  1 2 3\na # . .\nb . . #",
            "1: #..\n2: ..#",
            "1. #..\n2. ..#",
            "1 # . . 1\n2 . . # 2",
            "1|#..|\n2|..#|",
            ",a,b,c\n1,#,,\n2,,,#",
            "A,B,C\n#,.,.\n.,.,#",
            "col1,col2,col3\n1,0,0\n0,0,1",
            ",0,1,2\n0,1,0,0\n1,0,0,1",
            "   0  1  2\n0  1  0  0\n1  0  0  1",
            "a b c\n1 0 0\n0 0 1",
            "|   | a | b | c |\n|---|---|---|---|\n| 1 | # |   |   |\n| 2 |   |   | # |",
            "    a   b   c\n  +---+---+---+\n1 | # |   |   |\n  +---+---+---+\n2 |   |   | # |\n  +---+---+---+",
        ],
    );
    all_read_as(
        "cram",
        "cram '#.|..'",
        &["  0 1\n0 # .\n1 . .", "   0  1\n0  1  0\n1  0  0", "  1 2\n1 # .\n2 . ."],
    );
    all_read_as("cram", "cram '.#|..'", &["0 1\n0 0", ",1\n,"]);
}

#[test]
fn blank_cells() {
    all_read_as(
        "cram",
        "cram '.#.|...|#..'",
        &[
            ",#,\n,,\n#,,",
            ";#;\r\n;;\r\n#;;\r\n",
            "\t#\t\n\t\t\n#\t\t",
            "\"\",\"#\",\"\"\n\"\",\"\",\"\"\n\"#\",\"\",\"\"",
            ",1,\n,,\n1,,",
            " |#| \n | | \n#| | ",
            "   | # |\n---+---+---\n   |   |\n---+---+---\n # |   |",
            "|#|\n-----\n | | \n-----\n#| | ",
            "| |#| |\n| | | |\n|#| | |",
            "|   | # |   |\n|:-:|---|---|\n|   |   |   |\n| # |   |   |",
            " _ _ _\n|_|#|_|\n|_|_|_|\n|#|_|_|",
            "╔═╦═╦═╗\n║ ║#║ ║\n╠═╬═╬═╣\n║ ║ ║ ║\n╠═╬═╬═╣\n║#║ ║ ║\n╚═╩═╩═╝",
            "[ ][#][ ]\n[ ][ ][ ]\n[#][ ][ ]",
            "My board,,\n,#,\n,,\n#,,",
            ",,,,\n,.,#,.,\n,.,.,.,\n,#,.,.,\n,,,,",
            "|   |   |   |\n|---|---|---|\n| . | # | . |\n| . | . | . |\n| # | . | . |",
        ],
    );
    all_read_as(
        "cram",
        "cram '..#'",
        &[
            "+---+---+---+\n|   |   | # |\n+---+---+---+",
            "+---+---+---+\n| . | . | # |\n+---+---+---+",
            ",,#",
            "[0, 0, 1]",
        ],
    );
    all_read_as(
        "cram",
        "cram '.|.|#'",
        &[".|.|#", ".\n.\n#", "[[0], [0], [1]]", "+---+\n|   |\n+---+\n|   |\n+---+\n| # |\n+---+"],
    );
    all_read_as("cram", "cram 2x3", &[",,\n,,", "+-+-+-+\n| | | |\n+-+-+-+\n| | | |\n+-+-+-+"]);
    all_read_as(
        "tic-tac-toe",
        "animal '.X.|O..|..O' --shape row3",
        &[
            ",X,\nO,,\n,,O",
            "_ × _\no _ _\n_ _ o",
            "[['', 'X', ''], ['O', ' ', None], ['', '', 'O']]",
        ],
    );
}

#[test]
fn matrices_and_lists() {
    all_read_as(
        "domineering",
        "domineering '#..|.#.'",
        &[
            "100\n010",
            "100|010",
            "1 0 0\n0 1 0",
            "1,0,0;0,1,0",
            "1.0,0.0,0.0\n0.0,1.0,0.0",
            "TRUE\tFALSE\tFALSE\nFALSE\tTRUE\tFALSE",
            "1.000e+00 0.000e+00 0.000e+00\n0.000e+00 1.000e+00 0.000e+00",
            "100 // top\n010",
            "1E+00,0E+00,0E+00\n0e0,1e0,0e0",
            "[[1, 0, 0], [0, 1, 0]]",
            "[[1 0 0]\n [0 1 0]]",
            "[[1. 0. 0.]\n [0. 1. 0.]]",
            "[[ True False False]\n [False  True False]]",
            "array([[1, 0, 0],\n       [0, 1, 0]], dtype=int8)",
            "tensor([[1., 0., 0.], [0., 1., 0.]])",
            "[1 0 0; 0 1 0]",
            "{{1,0,0},{0,1,0}}",
            "((1, 0, 0), (0, 1, 0))",
            "[1, 0, 0]\n[0, 1, 0]",
            "board = [\n    [1, 0, 0],  # the top\n    [0, 1, 0],\n]",
            "b = np.array([[1,0,0],[0,1,0]])",
            "['#..', '.#.']",
            "[\"100\", \"010\"]",
            "[['#', '.', '.'], ['.', '#', '.']]",
            "[['#' '.' '.']\n ['.' '#' '.']]",
            "['#', '.', '.']\n['.', '#', '.']",
            "Domineering(\"#..|.#.\")",
            "game.grid.Domineering(\"#..|.#.\").CanonicalForm",
            "g := Domineering(Grid(\"#..|.#.\"));",
            "Grid([[1,0,0],[0,1,0]])",
            "Grid.ParseGrid(\"#..|.#.\", \".#\")",
        ],
    );
}

#[test]
fn what_is_doubtful_is_refused_with_its_place() {
    all_refused(
        "cram",
        &[
            ("", "nothing here"),
            ("five", "neither a size nor a picture"),
            ("-3x4", "board"),
            ("0x5", "at least one row"),
            ("99999999999x2", "at most"),
            ("99999999999999999999999x2", "at most"),
            ("2x3x4", "two numbers"),
            ("2.5x3", "board"),
            ("2x3\n4x5", "line 2: a second size"),
            ("2x3 and 4x5", "board"),
            ("3x3\n...\n...", "line 1: the picture is 2x3"),
            ("10", "neither a size nor a matrix"),
            ("10,10", "neither a size nor a matrix"),
            ("[1, 1]", "flat list"),
            ("['.', '.', '#']", "flat list"),
            ("...|..", "row 2: it has 2 cells, but row 1 has 3"),
            ("...\n\n....", "row 2 (line 3): it has 4 cells"),
            ("...||...", "row 2"),
            ("..?|...", "row 1: `?` in column c"),
            ("..*|...", "`*` in column c"),
            ("..ab\n....", "(line 1): `a` in column c"),
            ("..0\n...", "`0` in column c"),
            ("0 2\n0 0", "board"),
            ("[[0, -1], [0, 0]]", "`-1` is not a cell"),
            ("[[0, 0], [0, 0]", "brackets"),
            ("[[[0, 0]], [[0, 0]]]", "too deeply"),
            ("-Cram(\"..\")", "neither"),
            ("Cram(\"..\") - Cram(\"...\")", "follows the board"),
            ("BW.\n...\n...", "line 1"),
            ("...\n...\nVHH", "line 3"),
            ("...\n...\nv h h", "line 3"),
            ("aab\n...", "line 1"),
            ("...\n...\nB,W,B", "line 3"),
            ("### top row\n...", "line 1"),
            ("top ...\n...\n...", "line 1"),
            ("001 top\n000\n000", "line 1"),
            ("---\n...\n...", "line 1"),
            ("1 . .\n2 . .\n3 V V", "line 3"),
            ("2 . .\n1 . .", "rows count from 1"),
            ("  a b c\n1 . .\n2 . .", "labels 3 columns"),
            ("...\nSecond board\n...", "line 2: `Second board` stands between rows"),
            ("..\n..\n=====\n..\n..", "line 3: a rule"),
            ("... ...\n... ...", "a blank stands"),
            ("... // ...", "board"),
            (" ..\n.. ", "not under"),
            ("#  \n # \n  #", "a blank stands"),
            (".,,#\n.,.,.", "a cell is blank"),
            (",.,.\n.,.,", "not under"),
            ("..|..\n..|..", "not one cell"),
            ("| . | . |", "a row or a column"),
            ("+---+\n|   |\n|#  |\n+---+", "how wide"),
            ("|#|\n||\n||", "outer bars"),
            ("+-+-+\n| | |\n+-+-+-+\n  | | |\n  +-+-+", "not under"),
            ("..X\n...", "`X` means nothing"),
            ("Board 1: ..#\nBoard 2: ...", "line 2: a second board"),
            ("[[0, 0]]\n[[0, 1]]", "line 2: a second board"),
            ("Cram(\"..\")\nCram(\"..\")", "line 2: a second board"),
            ("...\n...\nAnswer: .#.", "line 3: a second board"),
            ("3x3 minus a corner", "speaks of its cells"),
            ("3x3\nMoves: a1-b1", "line 2: a size is an empty board"),
            ("# #\n   \n# #", "line 2: a blank stands"),
            ("#  \n#  ", "a blank stands"),
            ("|...|\n|   |\n|...|", "row 2"),
            ("0 V V\n1 . .", "line 1"),
            ("VHH.\n...", "line 1"),
            ("#N/A,0,1\n0,0,0\n0,0,0", "line 1"),
            ("```#...\n..#.```", "row 1"),
            ("infinite", "cram is not played on the plane"),
            ("# - - top\n...", "line 1"),
        ],
    );
    all_refused(
        "tic-tac-toe",
        &[
            ("O  | X |  O", "a row or a column"),
            ("X0.\n...\n...", "`0` in column b"),
            ("O  \n X \n  O", "a blank stands"),
        ],
    );
}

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
        &["Pieces left: N, L and F\n4x5", "4x5\npieces FLN", "Used: IPTUVWXYZ\n4x5"],
    );
    all_refused("pentominoes", &[("Pieces left: three\n4x5", "line 1: it speaks of the pieces")]);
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
fn notes_say_what_was_assumed() {
    let notes = |game, board| ask(game, board).unwrap().notes.join(" ");
    assert!(notes("cram", "..\n..\n\n..\n..").contains("blank line 3 were read as one board"));
    assert!(notes("cram", "Title,,\n,,\n#,,").contains("so the board is 2x3"));
    assert!(notes("tactix", "4x4").contains("Hein's own TacTix is the misère game"));
    assert!(notes("cram", "Domineering(\"..\")").contains("headed Domineering"));
    assert!(notes("cram", "misère\n2x2").contains("follows line 1"));
    for (game, board) in [("tactix misere", "4x4"), ("nimbi", "4x4"), ("cram", "..\n\n..\n\n..\n")]
    {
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

#[test]
fn heaps() {
    all_read_as(
        "nim",
        "nim 3,0,5",
        &[
            "3,0,5",
            "3 0 5",
            "[3, 0, 5]",
            "Nim(3,0,5)",
            "3+0+5",
            "Heaps: 3; 0; 5",
            "Exercise 2\r\n3\r\n0\r\n5",
            "\"3\",\"0\",\"5\" # easy",
            "heaps 3 0\n5",
            "1 o o o\n2\n3 o o o * *",
        ],
    );
    all_refused(
        "nim",
        &[
            ("", "from 1 to"),
            ("3,-4", "heap 2"),
            ("1,000", "write 1000"),
            ("3 heaps\n1 2 3", "line 1"),
            ("heap one: 3\n4", "line 1"),
            ("3.5", "heap 1"),
        ],
    );
}

#[test]
fn cubes() {
    all_read_as(
        "qubic",
        "qubic 2x2x2 --moves 'a1:1 b2:2'",
        &[
            "layer 1\nO.\n..\nlayer 2\n..\n.X",
            "O.\n..\n\n..\n.X",
            "Layer 1   Layer 2\nO .       . .\n. .       . X",
        ],
    );
    all_refused(
        "qubic",
        &[("O.\n..", "has 2 layers of 2 rows"), ("OO\n..\n..\n..", "cannot be X's turn")],
    );
}

#[test]
fn dots_and_boxes() {
    all_read_as(
        "boxes",
        "dots-and-boxes '+-+ +/|B|/+-+-+'",
        &[
            "+-+ +/|B|/+-+-+",
            ".-. .\n|b|\n.-.-.",
            "o--o  o\n|B |\no--o--o",
            "*-* *\n|B|\n*-*-*",
            "Our game\r\n•—• •\r\n│B│\r\n•—•—•\r\nOver to you",
            "+-+ +  top row\n|B|\n+-+-+",
            "B to move\n+-+ +\n|A|\n+-+-+",
            "┌───┬╴ ╶┐\n│ 2 │    \n└───┴───┘",
            "┌───┬╴ ╶┐\n│ 1 │    \n└───┴───┘\nPlayer 2 to move",
        ],
    );
    all_read_as("boxes", "dots-and-boxes 1x2", &["1 × 2", "2x3 dots", "1x2 boxes", ". . .\n. . ."]);
    all_refused(
        "boxes",
        &[
            ("26x1", "from 1 to 25"),
            ("..#|...", "a picture with `+`"),
            ("...\n...", "a picture with `+`"),
            ("+ +/+  +", "not under"),
            ("+ +/ |/+ +", "`|` is out of place"),
            ("+ +-/+ +", "`-` is out of place"),
            ("+-+/|A/+-+", "not four sides"),
            ("+ +/+ +/| |", "line 3"),
            ("Board: +-+\n       + +\n       + +", "line 1"),
            ("+-+-+ +\n|1|1|\n+-+-+ +", "whose turn"),
        ],
    );
}
