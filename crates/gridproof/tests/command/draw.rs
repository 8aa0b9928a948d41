use std::io::Cursor;

use crate::run;

#[test]
fn the_name_of_the_file_tells_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |name: &str| {
        let path = folder.path().join(name);
        let run = run(
            "draw domineering 2x3 --moves a1-a2,b2-c2 --no-labels -o",
            &[path.to_str().unwrap()],
            b"",
        );
        assert_eq!(run.status, 0, "{}", run.err);
        std::fs::read(path).unwrap()
    };
    let svg = String::from_utf8(draw("game.SVG")).unwrap();
    assert!(svg.starts_with("<svg") && svg.contains(">1</text>") && svg.contains(">2</text>"));
    assert!(String::from_utf8(draw("game.tex")).unwrap().contains(r"\begin{tikzpicture}"));

    // A cell is 80 pixels wide, within a margin of 16.
    let mut png = png::Decoder::new(Cursor::new(draw("game.png"))).read_info().unwrap();
    let mut pixels = vec![0; 272 * 192 * 4];
    assert_eq!(png.next_frame(&mut pixels).map(|it| (it.width, it.height)).unwrap(), (272, 192));
    let rgb = |row: usize, col: usize| &pixels[4 * (272 * (56 + 80 * row) + 56 + 80 * col)..][..3];
    assert_eq!(
        [rgb(0, 0), rgb(0, 1), rgb(1, 2)],
        [[0x1f, 0x5a, 0xa6], [0xfb, 0xf8, 0xf1], [0xf9, 0xd9, 0xc6]]
    );
}

#[test]
fn a_thermograph_is_the_same_from_a_position_and_from_its_value() {
    let of_board = run("draw domineering 2x2 --thermograph", &[], b"").out;
    assert_eq!(of_board, run("draw thermograph {1|-1}", &[], b"").out);
    assert!(of_board.contains(">-1</text>") && of_board.contains(">mean 0</text>"), "{of_board}");
}

#[test]
fn a_paving_shows_the_pair_within_the_animal() {
    assert!(run("draw paving fatty 4x6", &[], b"").out.contains(r##"stroke="#b8431a""##));
    let winner = run("draw paving el", &[], b"");
    assert!(winner.status == 3 && winner.out.is_empty(), "{}", winner.err);
}

#[test]
fn a_cells_name_stays_text() {
    let file = "#positions\n<b>&c \\input{x}\n#times\nt\n#blackturns\nt\n#blackwins\n<b>&c";
    let svg = run("draw positional", &[file], b"").out;
    assert!(svg.contains(">&lt;b&gt;&amp;c</text>") && !svg.contains("<b>"), "{svg}");
    let tikz = run("draw positional --format tikz", &[file], b"").out;
    assert!(tikz.contains(r"{\textbackslash{}input\{x") && !tikz.contains(r"\input"), "{tikz}");
}

#[test]
fn bad_input_exits_2_with_the_cause() {
    for (line, cause) in [
        ("draw cram 3x3 -o board.gif", "does not end in .svg"),
        ("draw cram 101x100", "at most 10000 cells"),
        ("draw cram 3x3 --moves a1-c1", "turn 1, move `a1-c1`"),
        ("draw nim 1000", "at most 100 heaps of 100"),
        ("draw cram 3x3 --thermograph", "only a partisan game"),
        ("draw thermograph {1|", "value, column 4: "),
        ("draw paving", "give an animal"),
        ("draw paving fatty 0x3", "from 1 to 100"),
    ] {
        let run = run(line, &[], b"");
        assert!(run.status == 2 && run.err.contains(cause), "{line}: {}", run.err);
    }
}
