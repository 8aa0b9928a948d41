//! The boards that are not one grid.

use crate::{all_read_as, all_refused};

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
