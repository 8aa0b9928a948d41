//! Which boards a table has, and solving them.

use std::ops::RangeInclusive;

use engine::placement::CramStrips;
use rules::{Asks, Setup, boxes, placement::CRAM};

use super::{conclusions::Period, entry::TableEntry, field::Field, layout::TableFormat};
use crate::{InputError, Limits, Player, Position, Question, Solver};

/// One question over a range of board sizes.
///
/// ```
/// use gridproof::{Field, Limits, Question, Table, TableFormat};
///
/// let table = Table::new(Question::new("domineering"), 2..=2).columns(2..=4);
/// let table = table.field(Field::Temperature).format(TableFormat::Csv);
/// let mut csv = Vec::new();
/// table.write(table.entries(&Limits::default())?, &mut csv)?;
/// assert_eq!(csv, b"rows,2,3,4\n2,1,5/4,0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Table {
    question: Question,
    pub(super) rows: RangeInclusive<usize>,
    pub(super) columns: Option<RangeInclusive<usize>>,
    field: Option<Field>,
    pub(super) format: TableFormat,
}

/// The most boards that are solved one by one, or kept to be aligned.
const MAX_BOARDS: usize = 100_000;

/// The most that a period gives, as CSV of one column or as a b-file.
const MAX_PERIODIC: usize = 1_000_000_000;

impl Table {
    /// `question`, which has no board, on the squares with these sides. For Nim, rows and columns
    /// are two heaps.
    pub const fn new(question: Question, rows: RangeInclusive<usize>) -> Self {
        Self { question, rows, columns: None, field: None, format: TableFormat::Text }
    }

    /// Pairs each number of rows with each of these numbers of columns.
    pub fn columns(self, columns: RangeInclusive<usize>) -> Self {
        Self { columns: Some(columns), ..self }
    }

    /// Shows this field, and asks for it. By default a table shows the score of a scoring game, or
    /// else what the question asks for.
    pub fn field(self, field: Field) -> Self {
        Self { field: Some(field), ..self }
    }

    /// Is written in this format, and not as text.
    pub fn format(self, format: TableFormat) -> Self {
        Self { format, ..self }
    }

    /// The period of its boards' nimbers, if one is proved. That is so for Cram on strips.
    pub fn period(&self) -> Option<Period> {
        let are_strips = self.rows == (1..=1) || self.columns == Some(1..=1);
        let plain = Setup { game: self.question.setup.game.clone(), ..Setup::default() };
        let is_cram = self.game() == CRAM.names[0] && self.question.setup == plain;
        (is_cram && are_strips && self.columns.is_some()).then(Period::of_cram_strips)
    }

    /// Solves the boards in reading order, each when it is wanted and with the time of `limits`.
    ///
    /// A board that is refused or meets a limit does not stop the rest, but cancelling does. It is an
    /// error if every board would be refused.
    pub fn entries(&self, limits: &Limits) -> Result<impl Iterator<Item = TableEntry>, InputError> {
        let by_period = self.period().is_some() && self.needs_only_nimbers();
        self.admit(by_period)?;
        let (mut solver, monitor, value) =
            (Solver::new(limits), limits.monitor.clone(), self.asks().value);
        Ok(self.sizes().map_while(move |size @ (rows, columns)| {
            if monitor.is_cancelled() {
                return None;
            }
            if by_period {
                let nimber = u64::from(CramStrips::get().nimber(rows * columns));
                let winner = Some(if nimber == 0 { Player::Second } else { Player::First }.into());
                let nimber = value.then_some(nimber);
                return Some(TableEntry {
                    rows,
                    columns,
                    winner,
                    nimber,
                    answer: None,
                    error: None,
                });
            }
            monitor.set_status(format!("{rows}x{columns}"));
            Some(TableEntry::new(size, solver.solve(&self.on(size))))
        }))
    }

    pub(super) fn shown(&self) -> Field {
        self.field.unwrap_or(match self.question.asks {
            _ if self.is_scored() => Field::Score,
            Asks { genus: true, .. } => Field::Genus,
            Asks { value: true, .. } => Field::Value,
            Asks { shortest: true, .. } => Field::WinnerAndLength,
            _ => Field::Winner,
        })
    }

    /// The game's main name.
    fn game(&self) -> &'static str {
        notation::find_game(self.question.game()).map_or("", |game| game.name())
    }

    fn is_scored(&self) -> bool {
        self.question.setup.scoring || self.game() == boxes::NAME
    }

    fn asks(&self) -> Asks {
        self.shown().asks(self.question.asks)
    }

    fn needs_only_nimbers(&self) -> bool {
        Asks { value: false, ..self.asks() } == Asks::WINNER
            && matches!(self.shown(), Field::Winner | Field::Value)
            && self.format != TableFormat::Json
    }

    fn sizes(&self) -> impl Iterator<Item = (usize, usize)> {
        let row =
            |rows| self.columns.clone().unwrap_or(rows..=rows).map(move |columns| (rows, columns));
        self.rows.clone().flat_map(row)
    }

    /// The question about one board.
    fn on(&self, (rows, columns): (usize, usize)) -> Question {
        let board = match self.game() {
            "nim" => format!("{rows},{columns}"),
            "qubic" => format!("{rows}x{columns}x{columns}"),
            _ => format!("{rows}x{columns}"),
        };
        Question { asks: self.asks(), ..self.question.clone() }.board(board)
    }

    /// Refuses a table that cannot be made.
    fn admit(&self, by_period: bool) -> Result<(), InputError> {
        let count = |sides: &RangeInclusive<usize>| match sides.start() {
            0 => 0,
            &least => sides.end().saturating_sub(least - 1),
        };
        let (rows, columns) = (count(&self.rows), self.columns.as_ref().map_or(1, count));
        let is_csv = matches!(self.format, TableFormat::Csv | TableFormat::Spreadsheet);
        let streams = self.format == TableFormat::Bfile || is_csv && columns == 1;
        let most = if by_period && streams { MAX_PERIODIC } else { MAX_BOARDS };
        if !(1..=most).contains(&rows.saturating_mul(columns)) {
            let advice =
                if self.period().is_some() && !streams { ", or more as a b-file" } else { "" };
            let cause =
                format!("a table may have from 1 to {most} boards{advice}, with sides from 1");
            return Err(InputError::new("the sizes", cause, "2..5 2..7"));
        }
        if self.format == TableFormat::Bfile && rows > 1 && columns > 1 {
            let cause = "a b-file is one sequence, so fix the rows or the columns";
            return Err(InputError::new("the sizes", cause, "3 1..12"));
        }
        if by_period { Ok(()) } else { self.admit_question() }
    }

    /// Refuses a question that no board suits, or a field that its game lacks.
    fn admit_question(&self) -> Result<(), InputError> {
        let admitted = |size| {
            let position = Position::new(&self.on(size))?;
            position.0.game().admit(self.asks()).map_err(InputError::of).map(|()| position)
        };
        // Boards are refused for being too small or too large, so the ends of the range tell.
        let first =
            admitted((*self.rows.start(), *self.columns.as_ref().unwrap_or(&self.rows).start()));
        let others = self.sizes().skip(1).take(64).chain(self.sizes().last());
        let position = first.or_else(|error| others.flat_map(admitted).next().ok_or(error))?;
        let cause = match self.shown() {
            Field::Score if !self.is_scored() => "this game has no score",
            field
                if field.is_measure()
                    && matches!(position.to_move(), Some(Player::First | Player::Second)) =>
            {
                "the values of an impartial game are nimbers, which have no such measure"
            }
            _ => return Ok(()),
        };
        Err(InputError::about("field", cause, "value"))
    }
}
