//! What the commands that print rows share: ranges, formats, and buffered output.

use std::{
    io::{self, BufWriter, Write},
    ops::RangeInclusive,
};

use crate::{InputError, TableFormat};

pub fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let ends =
        ["..=", "...", "..", "…", "-", "–", ":"].iter().find_map(|dots| text.split_once(dots));
    let (least, most) = ends.unwrap_or((text, text));
    match [least, most].map(|end| end.trim().replace('_', "").parse()) {
        [Ok(least @ 1..), Ok(most)] if least <= most => Ok(least..=most),
        _ => Err("give a number from 1, or a rising range such as 2..9"),
    }
}

pub fn format(text: &str) -> Result<TableFormat, &'static str> {
    TableFormat::named(text).ok_or("give text, csv, spreadsheet, json, latex or bfile")
}

/// Has `write` write to standard output. If it fails, what is still in the buffer is dropped.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let written = write(&mut out).and_then(|()| out.flush());
    drop(out.into_parts());
    written.map_err(|error| error.downcast::<InputError>().map_or_else(Into::into, Into::into))
}
