//! A paving of the plane, with one copy of the animal that it blocks.

use engine::achievement::plane::Paving;
use rules::{
    Cell,
    achievement::{Goal, Point},
};

use super::{
    mark::{Path, Tint, Xy},
    plan,
    scene::Scene,
    sheet::Sheet,
};

impl Scene {
    /// So many rows and columns of `paving`. A copy of `goal` lies in the middle, if it fits, and
    /// the pairs within it stand out.
    pub fn paving(paving: &Paving, goal: &Goal, rows: usize, cols: usize) -> Self {
        let title = format!("A paving that blocks {}", goal.title());
        let (mut scene, sheet) = (Self { title, ..Self::default() }, Sheet::alone(rows, cols));
        let centred = |form: Vec<Cell>| {
            let down = rows.checked_sub(form.iter().map(|cell| cell.row + 1).max()?)? / 2;
            let right = cols.checked_sub(form.iter().map(|cell| cell.col + 1).max()?)? / 2;
            Some(form.iter().map(|cell| Cell::new(cell.row + down, cell.col + right)).collect())
        };
        let copy: Vec<Cell> = goal.forms().into_iter().find_map(centred).unwrap_or_default();
        sheet.rule(&mut scene, Some(sheet.squares(copy.clone()).filled(Tint::OneSoft)), |cell| {
            rules::Move::of_cells([cell])
        });
        sheet.frame(&mut scene, true);

        let centre = |point: Point| -> Xy { (point.x as f32 + 0.5, point.y as f32 + 0.5) };
        let in_view = |(x, y): Xy| (x.clamp(0.0, cols as f32), y.clamp(0.0, rows as f32));
        let in_copy = |point| copy.iter().any(|&cell| Point::from(cell) == point);
        for point in sheet.cells().map(Point::from) {
            let Some(partner) = paving.partner(point) else { continue };
            let ends = [centre(point), centre(partner)];
            if partner < point && in_view(ends[1]) == ends[1] {
                continue;
            }
            let (tint, width) = match in_copy(point) && in_copy(partner) {
                true => (Tint::Two, 0.11),
                false => (Tint::Label, 0.045),
            };
            let outline = match (partner.x - point.x).abs() + (partner.y - point.y).abs() {
                1 => Path::pad(ends[0], ends[1], 0.36, 0.2),
                _ => plan::tie(ends),
            };
            scene.pieces.push(outline.map(in_view).stroked(tint, width));
        }
        scene
    }
}
