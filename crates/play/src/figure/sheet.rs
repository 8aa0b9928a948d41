//! A ruled rectangle of cells, and where it lies in a scene.

use rules::{Cell, Grid, Move};

use super::{
    mark::{Anchor, Mark, Path, Tint, Xy},
    scene::{Scene, Spot, Style},
};

/// The size of the letters and numbers along an edge.
pub const LABEL: f32 = 0.32;

#[derive(Clone, Copy)]
pub struct Sheet {
    pub corner: Xy,
    pub rows: usize,
    pub cols: usize,
}

impl Sheet {
    /// Sheets of these sizes, side by side in rows that make the whole roughly square.
    pub fn arrange(sizes: &[(usize, usize)], style: Style) -> Vec<Self> {
        let gap: Xy = if style.labels { (1.35, 1.5) } else { (0.8, 0.5) };
        let area = |&(rows, cols): &(usize, usize)| (rows as f32 + gap.1) * (cols as f32 + gap.0);
        let width = 1.2 * sizes.iter().map(area).sum::<f32>().sqrt();
        let (mut next, mut bottom) = ((0.0, 0.0), 0.0);
        let place = |&(rows, cols): &(usize, usize)| {
            if next.0 > 0.0 && next.0 + cols as f32 > width {
                next = (0.0, bottom + gap.1);
            }
            let sheet = Self { corner: next, rows, cols };
            next.0 += cols as f32 + gap.0;
            bottom = f32::max(bottom, sheet.far().1);
            sheet
        };
        sizes.iter().map(place).collect()
    }

    /// A sheet that has a scene to itself.
    pub const fn alone(rows: usize, cols: usize) -> Self {
        Self { corner: (0.0, 0.0), rows, cols }
    }

    pub fn centre(self, cell: Cell) -> Xy {
        (self.corner.0 + cell.col as f32 + 0.5, self.corner.1 + cell.row as f32 + 0.5)
    }

    /// The bottom right corner.
    pub fn far(self) -> Xy {
        (self.corner.0 + self.cols as f32, self.corner.1 + self.rows as f32)
    }

    /// The cells in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Cell::new(row, col)))
    }

    /// The whole squares of `cells`.
    pub fn squares(self, cells: impl IntoIterator<Item = Cell>) -> Path {
        let square = |(x, y): Xy| Path::rectangle((x - 0.5, y - 0.5), (x + 0.5, y + 0.5));
        cells.into_iter().map(|cell| square(self.centre(cell))).collect()
    }

    /// Draws the cells, with `wash` under their rules, and makes a spot of each in reading order.
    pub fn rule(self, scene: &mut Scene, wash: Option<Mark>, name: impl Fn(Cell) -> Move) {
        let ((left, top), (right, bottom)) = (self.corner, self.far());
        let across = (1..self.rows).map(|row| top + row as f32).map(|y| [(left, y), (right, y)]);
        let down = (1..self.cols).map(|col| left + col as f32).map(|x| [(x, top), (x, bottom)]);
        scene.ground.push(Path::rectangle(self.corner, self.far()).filled(Tint::Cell));
        scene.ground.extend(wash);
        scene.ground.push(
            across.chain(down).map(Path::through).collect::<Path>().stroked(Tint::Rule, 0.03),
        );
        scene
            .spots
            .extend(self.cells().map(|cell| Spot { name: name(cell), at: self.centre(cell) }));
        scene.include(self.corner);
        scene.include(self.far());
    }

    /// Draws the edge: dashed if the board goes on beyond it.
    pub fn frame(self, scene: &mut Scene, goes_on: bool) {
        let edge = Path::rectangle(self.corner, self.far());
        scene.ground.push(match goes_on {
            true => edge.dashed(Tint::Label, 0.045),
            false => edge.stroked(Tint::Ink, 0.05),
        });
    }

    /// Writes the usual letters and numbers along the top and the left.
    pub fn label(self, scene: &mut Scene) {
        self.label_with(scene, |row| (row + 1).to_string(), Cell::column_name);
    }

    /// Writes each row's and each column's name, smaller if they are long.
    pub fn label_with(
        self,
        scene: &mut Scene,
        row_name: impl Fn(usize) -> String,
        col_name: impl Fn(usize) -> String,
    ) {
        let size = LABEL * (self.rows.max(self.cols) as f32 / 12.0).clamp(1.0, 1.6);
        for row in 0..self.rows {
            let (name, y) = (row_name(row), self.centre(Cell::new(row, 0)).1);
            scene.include((self.corner.0 - 0.1 - 0.64 * size * name.len() as f32, y));
            let at = (self.corner.0 - 0.18, y);
            scene.ground.push(Mark::anchored(name, Anchor::End, at, size, Tint::Label));
        }
        for col in 0..self.cols {
            let at = (self.centre(Cell::new(0, col)).0, self.corner.1 - 0.2 - size / 2.0);
            scene.ground.push(Mark::text(col_name(col), at, size, Tint::Label));
            scene.include((at.0, at.1 - size / 3.0));
        }
    }

    /// Writes a title below the sheet.
    pub fn title(self, scene: &mut Scene, title: String) {
        let at = (self.corner.0 + self.cols as f32 / 2.0, self.far().1 + 0.36);
        scene.ground.push(Mark::text(title, at, LABEL, Tint::Ink));
        scene.include((at.0, at.1 + 0.1));
    }
}

/// A grid as rows joined by `|`, even if it is empty.
pub fn picture(grid: &Grid) -> String {
    let rows = grid.squares().chunks(grid.cols());
    let rows = rows.map(|row| row.iter().map(|square| square.symbol()).collect::<String>());
    rows.collect::<Vec<_>>().join("|")
}
