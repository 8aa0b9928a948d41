//! The page's files, which are built into the program, and its gallery of games.

use std::sync::Arc;

use axum::{Json, Router, http::header, routing::get};
use rules::Setup;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Server;
use crate::{
    record::Record,
    scene::{Scene, Style},
};

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../../page/src/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &files![
    "index.html",
    "icon.svg",
    "theme.css",
    "layout.css",
    "board.css",
    "claims.css",
    "address.js",
    "analysis.js",
    "api.js",
    "board.js",
    "claims.js",
    "dom.js",
    "editor.js",
    "gallery.js",
    "main.js",
    "match.js",
    "picker.js",
    "picture.js",
    "players.js",
    "proofs.js",
    "setup.js",
    "standing.js",
    "table.js",
];

pub fn routes() -> Router<Arc<Server>> {
    FILES.iter().fold(Router::new(), |router, &(name, text)| {
        let kind = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        let path = format!("/{}", name.trim_end_matches("index.html"));
        router.route(&path, get(move || async move { ([(header::CONTENT_TYPE, kind)], text) }))
    })
}

/// A game in the gallery: a position to show, and whatever else the page says of it.
#[derive(Deserialize, Serialize)]
pub struct Exhibit {
    #[serde(skip_serializing)]
    picture: Setup,
    #[serde(skip_deserializing)]
    scene: Scene,
    #[serde(flatten)]
    text: Map<String, Value>,
}

pub async fn gallery() -> Json<Vec<Exhibit>> {
    let mut exhibits: Vec<Exhibit> =
        serde_json::from_str(include_str!("../../../page/src/gallery.json")).expect("it is JSON");
    for exhibit in &mut exhibits {
        let style = Style { labels: false, radius: 4, ..Style::default() };
        let scene = Record::parse(&exhibit.picture).and_then(|game| Scene::of(&game, style, None));
        exhibit.scene =
            Scene { spots: Vec::new(), ..scene.expect("the gallery's games are legal") };
    }
    Json(exhibits)
}
