//! From the rows of a picture to its squares.

use rules::{Cell, Grid, InputError, Square};

use super::{
    row::{BLANK, Row, Style},
    spaced,
    symbol::{Fault, SEPARATORS, STAR, Subject, square},
    table::{self, content},
};

/// The symbols of each row, one for each cell.
pub fn symbols(rows: &[Row], style: &Style) -> Result<Vec<String>, Fault> {
    let is_used = |mark: &char| rows.iter().any(|row| row.text.contains(*mark));
    let Some(mark) = SEPARATORS.into_iter().find(is_used) else {
        return spaced::cells(rows, style);
    };
    let is_wide = |field: &&str| content(field).nth(1).is_some();
    if !rows.iter().flat_map(|row| row.text.split(mark)).any(|field| is_wide(&field)) {
        return table::cells(rows, mark, style);
    }
    // Each row must be one field, which the separators only frame or pad.
    let (mut framed, mut first_place) = (Vec::new(), None);
    for row in rows {
        let mut fields =
            row.text.split(mark).enumerate().filter(|(_, it)| content(it).next().is_some());
        let (Some((place, text)), None) = (fields.next(), fields.next()) else {
            return Err(row.fault(match row.text.split(mark).find(is_wide) {
                Some(field) => format!(
                    "{} is not one cell; part all the cells alike, and put one row on each line",
                    InputError::quote(field.trim())
                ),
                None => "its cells are not parted as those of the other rows are".into(),
            }));
        };
        let is_indented = mark == '\t' && style.subject == Subject::Board;
        if *first_place.get_or_insert(place) != place && !is_indented {
            return Err(row.out_of_line());
        }
        framed.push(Row { text, ..*row });
    }
    symbols(&framed, style)
}

/// Whether `table` is a matrix: `0` and `1`, and perhaps the fleeing piece.
pub fn is_in_digits(table: &[String]) -> bool {
    let symbols = || table.iter().flat_map(|cells| cells.chars());
    symbols().all(|c| matches!(c, '0' | '1' | 'K' | BLANK)) && symbols().any(|c| c.is_ascii_digit())
}

/// The grid whose `rows` have the symbols in `table`. The short rows of a shape are padded.
pub fn grid(rows: &[Row], table: &[String], style: &Style) -> Result<Grid, Fault> {
    let (in_digits, is_shape) = (is_in_digits(table), style.subject == Subject::Shape);
    let has_only_dashes = !table.iter().any(|cells| cells.contains(['.', '_']));
    let read = |symbol| match symbol {
        BLANK => Some(Square::Free),
        '0' if in_digits => Some(Square::Free),
        '1' if in_digits => Some(Square::Filled),
        '-' if has_only_dashes => Some(Square::Free),
        STAR if is_shape => Some(Square::Piece),
        STAR if style.columns.is_some() && style.has_labels => Some(Square::Free),
        _ => square(symbol),
    };
    let mut widths = table.iter().map(|cells| cells.chars().count());
    let cols = if is_shape { widths.max() } else { widths.next() }.unwrap_or(0);
    if cols == 0 {
        return Err(Fault::new("it has no cells"));
    } else if cols.saturating_mul(table.len()) > Grid::MAX_CELLS {
        return Err(Fault::new(format!("it may have at most {} cells", Grid::MAX_CELLS)));
    }
    let mut grid = Grid::empty(table.len(), cols);
    for (index, (row, cells)) in rows.iter().zip(table).enumerate() {
        for (col, symbol) in cells.chars().enumerate() {
            let square = read(symbol).ok_or_else(|| {
                let (symbol, col) =
                    (InputError::quote(&symbol.to_string()), Cell::column_name(col));
                row.fault(format!(
                    "{symbol} in column {col} is not a cell; write `.` for free and `#` for filled"
                ))
            })?;
            if col < cols {
                grid[Cell::new(index, col)] = square;
            }
        }
        if cells.len() != cols && !is_shape {
            return Err(row.fault(format!("it has {} cells, but row 1 has {cols}", cells.len())));
        }
    }
    Ok(grid)
}
