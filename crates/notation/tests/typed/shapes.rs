//! Shapes by name and by picture.

use gridproof_notation::{read_goal, read_shape};
use rules::{Cell, achievement::Shape};

#[test]
fn names_and_pictures() {
    let tippy = [
        "TIPPY",
        " tippy\r\n",
        "\"Tippy\"",
        "# mine\ntippy",
        "tippy # the S",
        "Shape: tippy",
        "My shape\ntippy",
        "##\n ##",
        "##| ##",
        "##. | .##",
        "# #\n  # #",
        "XX\n XX",
        "oo./.oo",
        "**\n **",
        "110\n011",
        "11\n 11",
        "[[1, 1, 0], [0, 1, 1]]",
        "['##', ' ##']",
        "#,#,\n,#,#",
        "#\t#\n\t#\t#\n\t\t",
        "....|.##.|..##",
        "\u{feff}Tippy\r\n# # .\r\n. # #\r\n",
        "■■\n ■■",
        "  a b c\n1 # #\n2   # #",
        "+-+-+-+\n|#|#| |\n+-+-+-+\n| |#|#|\n+-+-+-+",
    ];
    let others = [
        ("###|#..", "XXX\nX"),
        ("###|#..", "# # #\n#"),
        (".##|##.", " ##\n##"),
        ("#.#|###", "# #\n###"),
        ("##|##", "# #\n# #"),
        ("###|###", "2x3"),
        ("#|#", "X\nX"),
        (".#.|###|.#.", "x"),
        (".#.|###|.#.", "X\r\n"),
        ("####|#...", "the L-pentomino"),
        ("row4", "Row 4"),
        ("row4", "4-in-a-row"),
        ("row4", "# easy\nROW4\n"),
    ];
    for (expected, text) in tippy.map(|text| ("##.|.##", text)).into_iter().chain(others) {
        assert_eq!(
            read_goal(text).map(|goal| goal.to_string()).as_deref(),
            Ok(expected),
            "{text:?}"
        );
    }
}

#[test]
fn a_doubtful_shape_is_refused() {
    for (text, cause) in [
        ("#.|.#", "disconnected: no chain of edges joins a1 to b2"),
        ("..|..", "empty"),
        ("", "empty"),
        ("snakey", "did you mean `Snaky`?"),
        ("O", "unknown shape"),
        ("4", "unknown shape"),
        ("L tromino", "unknown shape"),
        ("tic\nel", "unknown shape"),
        (&"#".repeat(65), "at most 64"),
        ("row0", "a length from 1"),
        ("XXO\nOXX", "two kinds of mark"),
        ("### | #", "padding or a missing cell"),
        ("LLL\n#", "could be a row"),
        ("### top\n#", "could be a row"),
        ("[(0, 0), (0, 1)]", "coordinates"),
        ("##\n##\n\n##", "a blank line parts"),
        ("##\n\t##", "not under"),
        ("[#][#]\n   [#][#]", "not under"),
    ] {
        let error = read_goal(text).expect_err(text);
        assert!(error.option == Some("shape") && error.cause.contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn random_shapes_read_back_in_every_style() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let mut cells = vec![Cell::new(9, 9)];
        for _ in 0..random.usize(1..9) {
            let (down, right) = [(0, 1), (1, 0), (0, -1), (-1, 0)][random.usize(..4)];
            cells.extend(cells[random.usize(..cells.len())].shifted(down, right));
        }
        let shape = Shape::new(cells).unwrap();
        for (mark, gap, between) in [
            ("#", " ", ""),
            ("X", " ", " "),
            ("o", ".", ""),
            ("1", "0", " "),
            ("#", "", ","),
            ("x", "", "\t"),
            ("■", "□", ""),
            ("#", "_", ""),
            ("#", "-", ""),
        ] {
            let (indent, is_ragged) = (" ".repeat(random.usize(..3)), random.bool());
            let row = |row| {
                let cell =
                    |col| if shape.cells().contains(&Cell::new(row, col)) { mark } else { gap };
                let mut cells: Vec<_> = (0..shape.cols()).map(cell).collect();
                while cells.pop_if(|cell| is_ragged && *cell == gap).is_some() {}
                format!("{indent}{}\n", cells.join(between))
            };
            let text: String = (0..shape.rows()).map(row).collect();
            assert_eq!(read_shape(&text).as_ref(), Ok(&shape), "{text}");
        }
    }
}
