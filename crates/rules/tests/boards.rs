//! A board as people type or save it reads the same as a clean one, and anything else is refused.

use gridproof_rules::{Cell, Grid, Square};
use proptest::{prelude::*, test_runner::RngSeed};

fn read(text: &str) -> String {
    Grid::parse(text).unwrap_or_else(|error| panic!("{text:?}: {error}")).to_string()
}

#[test]
fn sizes_as_typed() {
    for text in [
        "5x7",
        "5X7",
        "5×7",
        " 5 x 7 ",
        "5 by 7",
        "5*7",
        "\u{feff}5x7\r\n",
        "My board\n\n5x7\n",
        "# 3x3 was too easy\n5x7",
        "\"5x7\"",
    ] {
        assert_eq!(read(text), "5x7", "{text:?}");
    }
}

#[test]
fn pictures_as_saved() {
    for text in [
        "#..|.ox",
        "#../.OX",
        "|#..|.OX|",
        "#..\n.OX\n",
        "\u{feff}#..\r\n.OX\r\n\r\n",
        "#..\r.OX",
        "\n  # . .\n\n  . O X  \n",
        "#\t.\t.\n.\tO\tX",
        "#,.,.\n.,O,X\n,,\n",
        "\"#\";\".\";\".\"\n\".\";\"O\";\"X\"",
        "| # | . | . |\n|---|---|---|\n| . | O | X |",
        "Homework 3\n2x3\n#..\n.OX\nWho wins?",
        "# a comment\n#..\n# another comment\n.OX",
        "// .. 1\n#..|.OX",
        "### My board ###\n#..\n.OX",
        "  a b c\n1 # * *\n2 . O X",
        "Cram on 2x3 (1 filled)\n\n  A B C\n1 # . .\n2 . O X\n\nO wins.\nA winning move: b1 (starred)",
        "+---+\n|#..|\n|.OX|\n+---+",
    ] {
        assert_eq!(read(text), "#..|.OX", "{text:?}");
    }
    assert_eq!(read("…#|.…"), "...#|....");
}

#[test]
fn a_doubtful_board_is_refused_with_the_place_and_cause() {
    for (text, place, cause) in [
        ("", "board", "nothing here"),
        ("five", "board", "neither a size nor a picture"),
        ("-3x4", "board", "neither a size nor a picture"),
        ("0x5", "0x5", "at least one row"),
        ("99999999999x2", "99999999999x2", "at most"),
        ("99999999999999999999999x2", "9999x2", "at most"),
        ("2x3x4", "2x3x4", "two numbers"),
        ("2x3\n4x5", "line 2", "a second size"),
        ("...|..", "row 2", "it has 2 cells, but row 1 has 3"),
        ("...\n\n....", "row 2 (line 3)", "it has 4 cells"),
        ("..?|...", "row 1", "`?` in column c"),
        ("..*|...", "row 1", "`*` in column c"),
        ("..ab\n....", "line 1", "`a` in column c"),
        ("....\n..ab", "line 2", "`a` in column c"),
        ("___\n.#.", "line 1", "`_` in column a"),
        ("...\nSecond board\n...", "line 2", "between rows"),
        ("2 . .\n1 . .", "row 1", "rows count from 1"),
    ] {
        let error = Grid::parse(text).expect_err(text);
        assert!(error.place.contains(place) && error.cause.contains(cause), "{text:?}: {error}");
    }
}

fn grids() -> impl Strategy<Value = Grid> {
    let square = prop::sample::select(vec![
        Square::Free,
        Square::Free,
        Square::Filled,
        Square::O,
        Square::X,
        Square::Piece,
    ]);
    (1..12usize, 1..30usize, prop::collection::vec(square, 12 * 30)).prop_map(
        |(rows, cols, squares)| {
            Grid::from_fn(rows, cols, |cell| squares[cell.row * cols + cell.col])
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, failure_persistence: None, ..Default::default() })]

    #[test]
    fn what_is_printed_reads_back(grid in grids()) {
        prop_assert_eq!(&Grid::parse(&grid.to_string())?, &grid);
        prop_assert_eq!(&Grid::parse(&grid.to_string().replace('|', "\n"))?, &grid);
        prop_assert_eq!(&Grid::parse(&grid.draw(&[Cell::new(0, 0), Cell::new(0, 1)]))?, &grid);
    }

    #[test]
    fn any_text_is_a_whole_rectangle_or_an_error(text in "[.#OXab12x×|/ \n\r*,…é-]{0,12}") {
        if let Ok(grid) = Grid::parse(&text) {
            prop_assert!(grid.rows() > 0 && grid.cols() > 0 && grid.squares().len() == grid.rows() * grid.cols());
        }
    }
}
