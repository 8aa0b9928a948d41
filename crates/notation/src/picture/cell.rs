//! From the symbols of a picture to its squares.

use rules::{Cell, Grid, InputError, Square};

use super::{
    row::{BLANK, Row, Style},
    symbol::{Fault, STAR, Subject, square},
};

/// The grid whose `rows` have the symbols in `table`, and whether it is drawn in digits.
pub fn grid(
    rows: &[Row],
    table: &[String],
    style: &Style,
    notes: &mut Vec<String>,
) -> Result<(Grid, bool), Fault> {
    let symbols = || table.iter().flat_map(|cells| cells.chars());
    let in_digits = symbols().all(|c| matches!(c, '0' | '1' | 'K' | BLANK))
        && symbols().any(|c| c.is_ascii_digit());
    let has_dashes =
        symbols().any(|c| c == '-') && !symbols().any(|c| square(c) == Some(Square::Free));
    let is_shape = style.subject == Subject::Shape;
    let read = |symbol| match symbol {
        BLANK => Some(Square::Free),
        '0' if in_digits => Some(Square::Free),
        '1' if in_digits => Some(Square::Filled),
        '-' if has_dashes => Some(Square::Free),
        STAR if is_shape => Some(Square::Piece),
        STAR if style.columns.is_some() => Some(Square::Free),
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
        let squares = cells.chars().enumerate().map(|(col, symbol)| (col, symbol, read(symbol)));
        if let Some((col, symbol, _)) = squares.clone().find(|(.., square)| square.is_none()) {
            return Err(row.fault(format!(
                "{} in column {} is not a cell; write `.` for free and `#` for filled",
                InputError::quote(&symbol.to_string()),
                Cell::column_name(col)
            )));
        }
        let count = cells.chars().count();
        if count != cols && !is_shape {
            return Err(row.fault(format!("it has {count} cells, but row 1 has {cols}")));
        }
        for (col, _, square) in squares {
            grid[Cell::new(index, col)] = square.unwrap_or(Square::Free);
        }
    }
    let is_blank = |cells: &String| cells.chars().all(|c| c == BLANK);
    let under_first = style.rules.len() == 1 && style.rules[0].contains('|');
    if under_first && is_blank(&table[0]) && !is_shape {
        notes.push("The table's blank heading was read as its first row.".into());
    }
    Ok((grid, in_digits))
}
