//! Many pictures on one sheet, each over its caption.

use super::{
    mark::{Mark, Tint},
    scene::Scene,
};

const TEXT: f32 = 0.42;
const LINE: f32 = 0.6;
const GAP: f32 = 0.8;
/// The widest that a letter is on average, in units of its size.
const LETTER: f32 = 0.6;

impl Scene {
    /// `pictures` in reading order, on a sheet about the shape of a page. Captions may have several lines.
    pub fn gallery(title: &str, pictures: &[(&Self, &str)]) -> Self {
        let widest = |text: &str, size: f32| {
            text.lines().map(|line| line.chars().count()).max().unwrap_or(0) as f32 * LETTER * size
        };
        let most = |measure: &dyn Fn(&(&Self, &str)) -> f32| {
            pictures.iter().map(measure).fold(1.0, f32::max)
        };
        let width = GAP + most(&|(picture, caption)| picture.width().max(widest(caption, TEXT)));
        let tallest = most(&|(picture, _)| picture.height());
        let height = GAP + tallest + LINE * most(&|(_, caption)| caption.lines().count() as f32);
        let columns = (pictures.len() as f32 * height / width / 1.3).sqrt().round().max(1.0);

        let mut sheet = Self { title: title.into(), ..Self::default() };
        let (middle, reach) = (columns * width / 2.0, widest(title, 1.2 * TEXT) / 2.0);
        sheet.ground.push(Mark::text(title, (middle, -0.7), 1.2 * TEXT, Tint::Ink));
        sheet.include((middle - reach, -1.1));
        sheet.include((middle + reach, 0.0));
        for (index, (picture, caption)) in pictures.iter().enumerate() {
            let (column, row) = (index % columns as usize, index / columns as usize);
            let (centre, foot) = ((column as f32 + 0.5) * width, row as f32 * height + tallest);
            let [(left, _), (right, bottom)] = picture.bounds;
            let shift = (centre - left.midpoint(right), foot - bottom);
            sheet.pieces.extend(picture.marks().map(|mark| mark.shifted(shift)));
            for (number, line) in caption.lines().enumerate() {
                let at = (centre, foot + LINE * (number as f32 + 0.5));
                sheet.pieces.push(Mark::text(line, at, TEXT, Tint::Ink));
            }
            sheet.include((centre + width / 2.0, (row + 1) as f32 * height - GAP));
        }
        sheet
    }
}
