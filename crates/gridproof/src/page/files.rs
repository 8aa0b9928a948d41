//! The page's files, built into the program.

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../page/src/", $name)))),*]
    };
}

/// Each file's name and text.
pub const FILES: &[(&str, &str)] = &files![
    "index.html",
    "icon.svg",
    "board.css",
    "claims.css",
    "panels.css",
    "site.css",
    "table.css",
    "theme.css",
    "address.js",
    "analysis.js",
    "api.js",
    "board.js",
    "claims.js",
    "dom.js",
    "editor.js",
    "faults.js",
    "gallery.js",
    "game.js",
    "hand.js",
    "history.js",
    "main.js",
    "marks.js",
    "match.js",
    "moves.js",
    "options.js",
    "pen.js",
    "picker.js",
    "picture.js",
    "players.js",
    "proofs.js",
    "proving.js",
    "puzzles.js",
    "recent.js",
    "setup.js",
    "share.js",
    "standing.js",
    "storage.js",
    "surface.js",
    "table.js",
    "tabs.js",
    "task.js",
    "tools.js",
    "transport.js",
    "tray.js",
    "why.js",
];
