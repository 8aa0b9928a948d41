//! Pictures for papers, slides and notebooks.

use std::fmt;

use play::{figure::Scene, record::Record};

use crate::InputError;

/// A picture of a position, a game, an explanation, a paving or a thermograph.
///
/// ```
/// use gridproof::{Position, Style};
///
/// let figure = "cram '..#|...'".parse::<Position>()?.figure(Style::default().labels(false))?;
/// assert!(figure.svg().starts_with("<svg"));
/// # Ok::<(), gridproof::InputError>(())
/// ```
#[derive(Clone)]
pub struct Figure(pub(crate) Scene);

/// A kind of file for a [`Figure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For the web.
    Svg,
    /// For slides. It is the same on every machine.
    Png,
    /// For LaTeX. The file compiles alone, and can be `\input` where TikZ is loaded.
    Tikz,
}

impl Format {
    /// The format with this name or file extension, in either case.
    pub fn named(name: &str) -> Option<Self> {
        match name.to_lowercase().as_str() {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            "tikz" | "tex" => Some(Self::Tikz),
            _ => None,
        }
    }
}

impl Figure {
    pub(crate) fn of_record(record: &Record, style: Style) -> Result<Self, InputError> {
        play::family::picture(record, style.0, None).map(Self).map_err(InputError::of)
    }

    /// Many figures on one sheet, each over its caption.
    pub fn sheet<'a>(title: &str, figures: impl IntoIterator<Item = (&'a Self, &'a str)>) -> Self {
        let scenes = Vec::from_iter(figures.into_iter().map(|(it, caption)| (&it.0, caption)));
        Self(Scene::gallery(title, &scenes))
    }

    /// What it shows, in words.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// The contents of its file.
    pub fn write(&self, format: Format) -> Vec<u8> {
        let format = match format {
            Format::Svg => play::figure::Format::Svg,
            Format::Png => play::figure::Format::Png,
            Format::Tikz => play::figure::Format::Tikz,
        };
        format.write(&self.0)
    }

    /// Its SVG, as text.
    pub fn svg(&self) -> String {
        String::from_utf8_lossy(&self.write(Format::Svg)).into()
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Figure").field(&self.title()).finish()
    }
}

/// How a position is drawn. By default it has labels, and no numbers.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Style(pub(crate) play::figure::Style);

impl Style {
    /// Whether the rows and columns are named.
    pub const fn labels(mut self, labels: bool) -> Self {
        self.0.labels = labels;
        self
    }

    /// Whether each move shows its number.
    pub const fn numbers(mut self, numbers: bool) -> Self {
        self.0.numbers = numbers;
        self
    }

    /// How many cells of the plane are shown on each side of the play: 7 by default, and at most 40.
    pub const fn radius(mut self, radius: u8) -> Self {
        self.0.radius = radius;
        self
    }
}
