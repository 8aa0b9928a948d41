//! A scene as SVG.

use super::{
    mark::{Anchor, Mark, PIXELS, Tint, short},
    scene::Scene,
};

pub fn write(scene: &Scene) -> String {
    let pixels = |length: f32| short(length * PIXELS);
    let ((left, top), width, height) =
        (scene.bounds[0], pixels(scene.width()), pixels(scene.height()));
    let (left, top) = (pixels(left), pixels(top));
    let head = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{left} {top} {width} {height}" role="img" font-family="DejaVu Sans, Verdana, sans-serif" stroke-linecap="round" stroke-linejoin="round">
<title>{}</title>
<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{}"/>
"#,
        escape(&scene.title),
        colour(Tint::Paper),
    );
    let in_pixels = |(x, y)| (x * PIXELS, y * PIXELS);
    let element = |mark: &Mark| match mark {
        Mark::Fill { path, .. } | Mark::Stroke { path, .. } if path.0.is_empty() => String::new(),
        Mark::Fill { path, tint } => {
            format!("<path d=\"{}\" fill=\"{}\"/>\n", path.map(in_pixels), colour(*tint))
        }
        Mark::Stroke { path, tint, width, dashed } => {
            let dashes = format!(" stroke-dasharray=\"{}\"", pixels(Mark::DASH));
            format!(
                "<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\"{}/>\n",
                path.map(in_pixels),
                colour(*tint),
                pixels(*width),
                if *dashed { &dashes } else { "" },
            )
        }
        Mark::Text { text, at, size, anchor, tint } => {
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            format!(
                "<text x=\"{}\" y=\"{}\" font-size=\"{}\" text-anchor=\"{anchor}\" fill=\"{}\">{}</text>\n",
                pixels(at.0),
                pixels(at.1),
                pixels(*size),
                colour(*tint),
                escape(text),
            )
        }
    };
    head + &scene.marks().map(element).collect::<String>() + "</svg>\n"
}

fn colour(tint: Tint) -> String {
    format!("#{:06x}", tint.rgb())
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
