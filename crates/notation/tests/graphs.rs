//! A graph as people type or save it reads the same as a clean one, and anything else is refused.

use gridproof_notation::{Describe, read};
use rules::Setup;

fn read_as(setup: &Setup) -> String {
    read(setup).map_or_else(|error| error.to_string(), |it| it.position.game().setup().to_string())
}

fn graph(text: &str) -> String {
    read_as(&Setup::new("arc-kayles", text))
}

#[test]
fn every_way_to_write_a_path_is_that_path() {
    for text in [
        "1-2 2-3 3-4",
        "3-4, 2-1; 2-3 3-2",
        "1-2-3-4",
        "1 - 2  2 -- 3\n3 – 4",
        "1 2\n2 3\n3 4\n",
        "\u{feff}1\t2\r\n\r\n2\t3\r\n3\t4\r\n",
        "1,2\n2,3\n3,4",
        "1;2\n2;3\n3;4",
        "1,2 2,3 3,4",
        "1 2, 2 3, 3 4",
        "1,2;2,3;3,4",
        "1 2|2 3|3 4",
        "source,target\n1,2\n2,3\n3,4",
        "u,v\n1,2\n2,3\n3,4",
        "\"from\",\"to\"\n\"1\",\"2\"\n\"2\",\"3\"\n\"3\",\"4\"",
        "A path of 4 vertices\n1-2 2-3 3-4",
        "# 7 8\n1 2 # first\n2 3 // second\n% last\n3 4",
        "[(1, 2), (2, 3), (3, 4)]",
        "[\n [1, 2],\n [2, 3],\n [3, 4]\n]",
        "[\"1-2\", \"2-3\", \"3-4\"]",
        "{1 <-> 2, 2 <-> 3, 3 <-> 4}",
        "1 2 {}\n2 3 {}\n3 4 {}",
        "strict graph G {\n 1 -- 2;\n 2 -- 3 -- 4\n}",
        "1.0,2.0\n02,3\n3,4",
    ] {
        assert_eq!(graph(text), "arc-kayles '1-2 2-3 3-4'", "{text}");
    }
}

#[test]
fn vertices_may_have_names() {
    assert_eq!(graph("a b\nc d"), "arc-kayles 'a-b c-d'");
    assert_eq!(
        graph("Source,Target\n\"New York\",Oslo\nOslo,Zürich"),
        "arc-kayles 'Oslo-Zürich Oslo-New_York'"
    );
    let moved = Setup { moves: vec!["b - A".into()], ..Setup::new("arc-kayles", "A-b b-a a-c") };
    assert_eq!(read_as(&moved), "arc-kayles a-c");
}

/// The first is the example in the format's description.
#[test]
fn graph6_numbers_its_vertices_from_zero() {
    assert_eq!(graph("DQc"), "arc-kayles '0-2 0-4 1-3 3-4'");
    assert_eq!(graph(">>graph6<<D?{\n"), "arc-kayles '0-4 1-4 2-4 3-4'");
    assert_eq!(graph("C\\"), "arc-kayles '0-2 0-3 1-2 2-3'");
    assert_eq!(graph("B?"), "arc-kayles '{}'");
    let long = format!("~?@?_{}@", "?".repeat(64 * 63 / 2 / 6 - 2));
    assert_eq!(graph(&long), "arc-kayles '0-1 62-63'");
}

#[test]
fn what_could_be_another_graph_is_refused() {
    let path = Vec::from_iter((0..1024).map(|at| format!("{at}-{}", at + 1))).join(" ");
    for (text, cause) in [
        ("", "no edge"),
        ("1-2 3", "is not edges"),
        ("1-2 2-", "is not edges"),
        ("1 2 5\n2 3 7", "no weight"),
        ("1,2\n3\n", "line 2"),
        ("-1 2", "is not edges"),
        ("0 1 1\n1 0 1\n1 1 0", "is not edges"),
        ("4 3\n1 2\n2 3\n3 4", "numbers of vertices and edges"),
        ("1: 2 3\n2: 3", "`:` has no place"),
        ("#REF!,2\n2,3", "a spreadsheet's error"),
        ("n/a,2\n2,3", "`/` has no place"),
        ("1-2 2-3 (a path)", "`a path` has no dash"),
        ("1-2 2-3\nmisere play", "line 2"),
        ("1->2", "no direction"),
        ("1-2 2-2", "joined to itself"),
        ("[((1, 2), (1, 3))]", "brackets"),
        ("3x4", "is not edges"),
        ("DQ", "is not edges"),
        ("Ch\nCl", "second graph"),
        (":Fa@x^", "sparse6"),
        ("1-2\n2-3\nand so on", "line 3"),
        (&path, "at most 1024 vertices"),
    ] {
        assert!(graph(text).contains(cause), "{text}: {}", graph(text));
    }
}

#[test]
fn edges_that_the_shell_split_are_one_graph() {
    let of = |boards: &[&str]| {
        read_as(&Setup {
            boards: boards.iter().map(|&it| it.into()).collect(),
            ..Setup::new("arc-kayles", "")
        })
    };
    assert_eq!(of(&["1-2,", "2-3"]), "arc-kayles '1-2 2-3'");
    assert_eq!(of(&["1-2", "+", "2-3"]), "arc-kayles '{1-2}' '{2-3}'");
    assert_eq!(of(&["{1-2}", "{2-3}"]), "arc-kayles '{1-2}' '{2-3}'");
}

#[test]
fn what_is_printed_of_a_packing_game_reads_back() {
    let texts = |texts: &[&str]| Vec::from_iter(texts.iter().map(|&text| String::from(text)));
    let on = |game, boards: &[&str]| Setup { boards: texts(boards), ..Setup::new(game, "") };
    for setup in [
        Setup { misere: true, ..on("arc-kayles", &["a-b b-c"]) },
        Setup { moves: texts(&["1:1-2"]), ..on("arc-kayles", &["{1-2}", "1-2 2-3"]) },
        Setup { cylinder: true, misere: true, ..on("cram", &["..#|...", "2x2"]) },
        Setup { torus: true, first: Some("horizontal".into()), ..on("domineering", &["3x4"]) },
        Setup { tile: texts(&["el", "###"]), ..on("tiles", &["3x4"]) },
        Setup {
            left: texts(&["#|#", "##|#."]),
            right: texts(&["##"]),
            first: Some("R".into()),
            torus: true,
            ..on("tiles", &["3x4"])
        },
    ] {
        let position = read(&setup).unwrap().position;
        let printed = format!(
            "{}\n\n{}\nThe first player wins.\n",
            position.description(),
            position.diagram(None)
        );
        assert_eq!(read_as(&Setup::new(&setup.game, &printed)), read_as(&setup), "{printed}");
    }
}

#[test]
fn tiles_past_a_limit_or_at_odds_are_refused() {
    let tiles = |board, tile: &[&str]| Setup {
        tile: tile.iter().map(|&it| it.into()).collect(),
        ..Setup::new("tiles", board)
    };
    for (setup, cause) in [
        (tiles("3x3", &[]), "from 1 to 64 shapes"),
        (tiles("33x32", &["###"]), "at most 1024 cells"),
        (tiles("32x32", &["F", "L", "N"]), "at most 16384 places"),
        (tiles("3x3", &["#.|.#"]), "disconnected"),
        (tiles("Tiles on 3x3, tile ##", &["###"]), "other tiles"),
        (Setup { first: Some("left".into()), ..tiles("3x3", &["##"]) }, "same moves"),
        (Setup { torus: true, cylinder: true, ..tiles("3x3", &["##"]) }, "torus already"),
        (Setup { torus: true, no_echo: true, ..Setup::new("cram", "4x4") }, "does not take"),
        (Setup { torus: true, ..Setup::new("nimbi", "4x4") }, "does not take"),
        (Setup { moves: vec!["a1-c1".into()], ..tiles("3x3", &["###"]) }, "every cell of"),
    ] {
        assert!(read_as(&setup).contains(cause), "{setup}: {}", read_as(&setup));
    }
}
