//! A scene as TikZ. The file compiles alone, and can also be `\input` where TikZ is loaded.

use std::collections::BTreeSet;

use super::{
    mark::{Anchor, Mark, Path, Segment, Tint, Xy, short},
    scene::Scene,
};

/// The side of a cell in points, unless the figure would then be too large for a page.
const CELL: f32 = 20.0;
const LARGEST: f32 = 340.0;

const OPENING: &str = r"\ifdefined\tikzpicture\def\gridproofend{}\else
\documentclass{article}\usepackage{tikz}\pagestyle{empty}
\def\gridproofend{\end{document}}\begin{document}\noindent
\fi
";

pub fn write(scene: &Scene) -> String {
    let cell = CELL.min(LARGEST / scene.width().max(scene.height()));
    let points = |length: f32| short(length * cell);
    let command = |mark: &Mark| match mark {
        Mark::Fill { path, .. } | Mark::Stroke { path, .. } if path.0.is_empty() => String::new(),
        Mark::Fill { path, tint } => format!("\\fill[gp{tint:?}]{};\n", outline(path)),
        Mark::Stroke { path, tint, width, dashed } => {
            let dashes = format!(", dash pattern=on {0}pt off {0}pt", points(Mark::DASH));
            let dashes = if *dashed { &dashes } else { "" };
            format!(
                "\\draw[gp{tint:?}, line width={}pt{dashes}]{};\n",
                points(*width),
                outline(path)
            )
        }
        Mark::Text { text, at, size, anchor, tint } => {
            let anchor = match anchor {
                Anchor::Start => "base west",
                Anchor::Middle => "base",
                Anchor::End => "base east",
            };
            // Ten-point type, scaled, needs no font in an unusual size.
            let scale = short(size * cell / 9.0);
            format!(
                "\\node[gp{tint:?}, anchor={anchor}, scale={scale}] at {} {{{}}};\n",
                xy(*at),
                escape(text)
            )
        }
    };
    let tint = |&(Mark::Fill { tint, .. }
                | Mark::Stroke { tint, .. }
                | Mark::Text { tint, .. }): &Mark| tint;
    let define =
        |tint: Tint| format!("\\definecolor{{gp{tint:?}}}{{HTML}}{{{:06X}}}\n", tint.rgb());
    let tints: BTreeSet<Tint> = scene.marks().map(tint).collect();
    format!(
        "% {title}\n{OPENING}\\begin{{tikzpicture}}[x={unit}pt, y=-{unit}pt, line cap=round, line join=round,\n  \
         every node/.style={{inner sep=0pt, font=\\fontsize{{10}}{{10}}\\sffamily}}]\n\
         {colours}\\useasboundingbox {from} rectangle {to};\n{commands}\\end{{tikzpicture}}%\n\\gridproofend\n",
        title = escape(&scene.title.chars().take(200).collect::<String>()),
        unit = points(1.0),
        colours = tints.into_iter().map(define).collect::<String>(),
        from = xy(scene.bounds[0]),
        to = xy(scene.bounds[1]),
        commands = scene.marks().map(command).collect::<String>(),
    )
}

fn xy((x, y): Xy) -> String {
    format!("({},{})", short(x), short(y))
}

/// A line for each outline, as TeX limits the length of a line.
fn outline(path: &Path) -> String {
    let operation = |segment: &Segment| match *segment {
        Segment::Move(to) => format!("\n  {}", xy(to)),
        Segment::Line(to) => format!(" -- {}", xy(to)),
        Segment::Curve(a, b, to) => format!(" .. controls {} and {} .. {}", xy(a), xy(b), xy(to)),
        Segment::Close => " -- cycle".into(),
    };
    path.0.iter().map(operation).collect()
}

/// Text that TeX sets as it is. What plain LaTeX may have no glyph for becomes a question mark.
fn escape(text: &str) -> String {
    let spell = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => r"\textbackslash{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        '|' => r"\textbar{}".into(),
        '…' => r"\dots{}".into(),
        'è' => r"\`e".into(),
        ' '..='~' => c.into(),
        _ => "?".into(),
    };
    text.chars().map(spell).collect()
}
