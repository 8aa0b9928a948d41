//! Where a figure goes, and in which format.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
};

use crate::{Figure, Format, InputError, output::Output};

/// A file or standard output, which is known to take a figure.
pub struct FigureFile {
    output: Option<Output>,
    format: Format,
}

impl FigureFile {
    /// With no `format`, the file's name must tell it. With no `path`, or `-`, it is standard output.
    pub fn new(path: Option<&Path>, format: Option<Format>) -> Result<Self, InputError> {
        let path = path.filter(|path| *path != Path::new("-"));
        let format = match (format, path) {
            (Some(format), _) => format,
            (None, None) => Format::Svg,
            (None, Some(path)) => {
                let cause = "its name does not end in .svg, .png, .tex or .tikz";
                let unknown =
                    || InputError::new(format!("file `{}`", path.display()), cause, "board.svg");
                Format::named(&path.extension().unwrap_or_default().to_string_lossy())
                    .ok_or_else(unknown)?
            }
        };
        if format == Format::Png && path.is_none() && io::stdout().is_terminal() {
            return Err(InputError::about("output", "a terminal cannot show a PNG", "board.png"));
        }
        Ok(Self { output: path.map(Output::new).transpose()?, format })
    }

    pub fn write(&self, figure: &Figure) -> anyhow::Result<()> {
        let bytes = figure.write(self.format);
        match &self.output {
            Some(output) => output.write(&bytes)?,
            None => io::stdout().write_all(&bytes)?,
        }
        Ok(())
    }
}

pub fn format(text: &str) -> Result<Format, &'static str> {
    Format::named(text).ok_or("give svg, png or tikz")
}
