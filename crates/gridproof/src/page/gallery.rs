//! The call that lists the games, each with a picture and its options.

use play::{
    calls::Response,
    family,
    figure::{Scene, Style},
};
use rules::Setup;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{GameInfo, OptionInfo, OptionKind};

/// A game in the gallery: a position to show, and whatever else the page says of it.
#[derive(Deserialize, Serialize)]
struct Entry {
    #[serde(skip_serializing)]
    picture: Setup,
    #[serde(skip_deserializing)]
    scene: Scene,
    #[serde(skip_deserializing)]
    options: Vec<Value>,
    #[serde(flatten)]
    text: Map<String, Value>,
}

pub fn list() -> Response {
    let mut entries: Vec<Entry> =
        serde_json::from_str(include_str!("../../page/src/gallery.json")).expect("it is JSON");
    for entry in &mut entries {
        let style = Style { labels: false, radius: 4, ..Style::default() };
        let scene =
            family::read_game(&entry.picture).and_then(|it| family::picture(&it, style, None));
        entry.scene = Scene { spots: Vec::new(), ..scene.expect("the gallery's games are legal") };
        let game = GameInfo::all().filter(|game| game.name() == entry.picture.game);
        let options = game.flat_map(GameInfo::options).filter(|option| option.name() != "moves");
        entry.options = options.map(describe).collect();
    }
    Response::json(&entries)
}

fn describe(option: OptionInfo) -> Value {
    let kind = match option.kind() {
        OptionKind::Flag => "flag",
        OptionKind::Number => "number",
        OptionKind::Text => "text",
        OptionKind::Texts => "texts",
    };
    json!({"name": option.name(), "kind": kind, "help": option.help()})
}
