//! A board as people type or save it reads the same as a clean one, and anything else is refused.

use crate::{all_read_as, all_refused};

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
            ("... -- top\n...", "line 1"),
            ("...\n...: last", "line 2"),
            ("_|_\n_|#\n | ", "row 3"),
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
