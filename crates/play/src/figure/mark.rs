//! What pictures are made of: outlines and text, in a few named colours.
//!
//! Lengths are in cells, and y grows downwards. Every stroke has round ends and joins.

use std::fmt;

use rules::Player;
use serde::{Serialize, Serializer};

/// A place in a picture: x, then y.
pub type Xy = (f32, f32);

/// The side of a cell on a screen.
pub const PIXELS: f32 = 40.0;

/// A colour, named by its job. The page has a light and a dark shade of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tint {
    Paper,
    Cell,
    Rule,
    Label,
    Ink,
    Hole,
    One,
    OneSoft,
    Two,
    TwoSoft,
    Goal,
    Zone,
    Plan,
}

impl Tint {
    /// The strong and the soft colour of a player.
    pub const fn of(player: Player) -> [Self; 2] {
        use Player::{Black, First, Left, O, Runner, Vertical};
        match player {
            First | Vertical | Left | O | Black | Runner => [Self::One, Self::OneSoft],
            _ => [Self::Two, Self::TwoSoft],
        }
    }

    /// Its shade on white paper, as `0xRRGGBB`.
    pub const fn rgb(self) -> u32 {
        match self {
            Self::Paper => 0xffffff,
            Self::Cell => 0xfbf8f1,
            Self::Rule => 0xd5cebd,
            Self::Label => 0x6b6558,
            Self::Ink => 0x26241f,
            Self::Hole => 0x8d8778,
            Self::One => 0x1f5aa6,
            Self::OneSoft => 0xcfe0f5,
            Self::Two => 0xb8431a,
            Self::TwoSoft => 0xf9d9c6,
            Self::Goal => 0xdfeed9,
            Self::Zone => 0xfae9ad,
            Self::Plan => 0x94690a,
        }
    }
}

/// One piece of a [`Path`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Segment {
    Move(Xy),
    Line(Xy),
    /// A cubic curve: two control points, then its end.
    Curve(Xy, Xy, Xy),
    Close,
}

/// Some outlines. Where they overlap and turn the same way, they fill their union. It prints as
/// SVG's path data.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path(pub Vec<Segment>);

impl Path {
    /// Straight lines through `points`.
    pub fn through(points: impl IntoIterator<Item = Xy>) -> Self {
        let mut points = points.into_iter();
        let start = points.next().map(Segment::Move);
        Self(start.into_iter().chain(points.map(Segment::Line)).collect())
    }

    /// The rectangle between two opposite corners.
    pub fn rectangle((left, top): Xy, (right, bottom): Xy) -> Self {
        Self::through([(left, top), (right, top), (right, bottom), (left, bottom)]).closed()
    }

    /// The rectangle that reaches `reach` beyond the centres `from` and `to`, with round corners.
    pub fn pad(from: Xy, to: Xy, reach: f32, radius: f32) -> Self {
        /// How far short of a corner the control points of a quarter circle lie, in radii.
        const SHORT: f32 = 0.4477;
        let (left, right) = (from.0.min(to.0) - reach, from.0.max(to.0) + reach);
        let (top, bottom) = (from.1.min(to.1) - reach, from.1.max(to.1) + reach);
        // Clockwise: each corner, and the direction in which the outline arrives there.
        let corners = [
            ((right, top), (1.0, 0.0)),
            ((right, bottom), (0.0, 1.0)),
            ((left, bottom), (-1.0, 0.0)),
            ((left, top), (0.0, -1.0)),
        ];
        let mut segments = vec![Segment::Move((left + radius, top))];
        for ((x, y), (dx, dy)) in corners {
            let before = |length: f32| (x - dx * length, y - dy * length);
            let after = |length: f32| (x - dy * length, y + dx * length);
            segments.push(Segment::Line(before(radius)));
            let bend = radius * SHORT;
            segments.push(Segment::Curve(before(bend), after(bend), after(radius)));
        }
        Self(segments).closed()
    }

    pub fn circle(centre: Xy, radius: f32) -> Self {
        Self::pad(centre, centre, radius, radius)
    }

    /// A diagonal cross.
    pub fn cross((x, y): Xy, arm: f32) -> Self {
        let stroke = |lean: f32| Self::through([(x - arm, y - lean), (x + arm, y + lean)]);
        [arm, -arm].into_iter().map(stroke).collect()
    }

    /// One piece that lies on the cells with these centres, and reaches `reach` from each.
    pub fn tile(centres: &[Xy], reach: f32) -> Self {
        let pad = |from, to| Self::pad(from, to, reach, reach - 0.26);
        let has = |(x, y): Xy| centres.iter().any(|at| (at.0 - x).abs() + (at.1 - y).abs() < 0.1);
        let (&[first, ..], &[.., last]) = (centres, centres) else { return Self::default() };
        if centres.iter().all(|at| at.0 == first.0) || centres.iter().all(|at| at.1 == first.1) {
            return pad(first, last);
        }
        let joints = |&(x, y): &Xy| {
            let (right, below, across) = ((x + 1.0, y), (x, y + 1.0), (x + 1.0, y + 1.0));
            let block = has(right) && has(below) && has(across);
            let ends = [(right, has(right)), (below, has(below)), (across, block)];
            ends.into_iter().filter(|end| end.1).map(move |(end, _)| pad((x, y), end))
        };
        centres.iter().flat_map(joints).collect()
    }

    pub fn closed(mut self) -> Self {
        self.0.push(Segment::Close);
        self
    }

    /// The same outlines with `place` applied to every point.
    pub fn map(&self, place: impl Fn(Xy) -> Xy) -> Self {
        let moved = |segment: &Segment| match *segment {
            Segment::Move(to) => Segment::Move(place(to)),
            Segment::Line(to) => Segment::Line(place(to)),
            Segment::Curve(a, b, to) => Segment::Curve(place(a), place(b), place(to)),
            Segment::Close => Segment::Close,
        };
        Self(self.0.iter().map(moved).collect())
    }

    pub fn filled(self, tint: Tint) -> Mark {
        Mark::Fill { path: self, tint }
    }

    pub fn stroked(self, tint: Tint, width: f32) -> Mark {
        Mark::Stroke { path: self, tint, width, dashed: false }
    }

    pub fn dashed(self, tint: Tint, width: f32) -> Mark {
        Mark::Stroke { path: self, tint, width, dashed: true }
    }
}

impl FromIterator<Self> for Path {
    fn from_iter<I: IntoIterator<Item = Self>>(paths: I) -> Self {
        Self(paths.into_iter().flat_map(|path| path.0).collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let xy = |(x, y): Xy| format!("{} {}", short(x), short(y));
        self.0.iter().try_for_each(|segment| match *segment {
            Segment::Move(to) => write!(f, "M{}", xy(to)),
            Segment::Line(to) => write!(f, "L{}", xy(to)),
            Segment::Curve(a, b, to) => write!(f, "C{} {} {}", xy(a), xy(b), xy(to)),
            Segment::Close => f.write_str("Z"),
        })
    }
}

impl Serialize for Path {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A length rounded so that it prints briefly, and never as `-0`.
pub fn short(length: f32) -> f64 {
    (f64::from(length) * 1000.0).round() / 1000.0 + 0.0
}

/// Which part of a line of text lies at its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// One thing drawn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Mark {
    Fill {
        path: Path,
        tint: Tint,
    },
    Stroke {
        path: Path,
        tint: Tint,
        width: f32,
        dashed: bool,
    },
    /// One line of text, whose baseline passes through `at`.
    Text {
        text: String,
        at: Xy,
        size: f32,
        anchor: Anchor,
        tint: Tint,
    },
}

impl Mark {
    /// The lengths of a dash and of a gap.
    pub const DASH: f32 = 0.14;

    /// The same mark, moved right and down.
    #[must_use]
    pub fn shifted(&self, (right, down): Xy) -> Self {
        let (mut mark, shift) = (self.clone(), |(x, y): Xy| (x + right, y + down));
        match &mut mark {
            Self::Fill { path, .. } | Self::Stroke { path, .. } => *path = path.map(shift),
            Self::Text { at, .. } => *at = shift(*at),
        }
        mark
    }

    /// Text with its digits centred on `at`.
    pub fn text(text: impl fmt::Display, at: Xy, size: f32, tint: Tint) -> Self {
        Self::anchored(text, Anchor::Middle, at, size, tint)
    }

    /// Text beside `at`. A character that no figure could show is replaced.
    pub fn anchored(
        text: impl fmt::Display,
        anchor: Anchor,
        at: Xy,
        size: f32,
        tint: Tint,
    ) -> Self {
        let unfit = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
        let text = text.to_string().replace(unfit, "?");
        Self::Text { text, at: (at.0, at.1 + 0.36 * size), size, anchor, tint }
    }
}
