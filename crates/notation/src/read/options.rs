//! The arguments of options, as people type them.

use rules::{InputError, Player, Setup, pursuit::Piece};

use crate::{
    games::{GameEntry, Kind},
    shape::{read_goal, read_shape},
    text::{clean, is_among, words},
};

/// The options of `typed`, as `rules` spells them, with no board and no moves.
pub fn spell(game: &GameEntry, typed: &Setup) -> Result<Setup, InputError> {
    let mut setup = Setup { game: game.name().into(), ..Setup::default() };
    for (option, argument) in typed.given().iter().filter(|(option, _)| *option != "moves") {
        setup.set(option, argument.as_deref().unwrap_or("true"))?;
    }
    if game.options.contains(&"avoid") {
        setup.avoid |= std::mem::take(&mut setup.misere);
    }
    if game.kind == Kind::Animal && setup.shape.is_none() {
        setup.shape = setup.k.take().map(|length| format!("row{length}"));
    }
    setup.allow_only(&game.options)?;
    if let Kind::InARow(implied) = game.kind {
        let length = setup.k.take().or(implied);
        let length =
            length.ok_or_else(|| InputError::about("k", "say how many in a row win", "3"))?;
        let goal = read_goal(&format!("row{length}"));
        goal.map_err(|error| InputError::about("k", error.cause, "3"))?;
        setup.shape = Some(format!("row{length}"));
        setup.game = game.rules_name().into();
    }
    if let Some(text) = &mut setup.first {
        let sides = sides(game).expect("the game takes the option");
        let unknown = || InputError::unknown_name("player", text, &sides.map(Player::name));
        let side = side(sides, text.trim()).ok_or_else(|| unknown().of_option("first"))?;
        *text = side.name().into();
    }
    if let Some(text) = &mut setup.shape {
        *text = read_goal(text)?.to_string();
    }
    for (option, texts) in
        [("tile", &mut setup.tile), ("left", &mut setup.left), ("right", &mut setup.right)]
    {
        for text in texts {
            *text = read_shape(text).map_err(|error| error.of_option(option))?.to_string();
        }
    }
    setup.pieces = setup.pieces.as_deref().map(pieces).transpose()?;
    setup.piece = setup.piece.as_deref().map(piece).transpose()?.map(Into::into);
    setup.leap = setup.leap.as_deref().map(leap);
    setup.bias = setup.bias.map(|text| pair(&text).map_or(text, |[o, x]| format!("{o},{x}")));
    Ok(setup)
}

/// The two sides of a game in which it matters who is to move.
pub fn sides(game: &GameEntry) -> Option<[Player; 2]> {
    match game.kind {
        Kind::Placement(ruleset) if ruleset.partisan => {
            Some([Player::Vertical, Player::Horizontal])
        }
        Kind::Tiles => Some([Player::Left, Player::Right]),
        Kind::Animal | Kind::InARow(_) | Kind::Qubic => Some([Player::O, Player::X]),
        Kind::Quadraphage => Some([Player::Eater, Player::Runner]),
        Kind::Boxes => Some([Player::First, Player::Second]),
        Kind::Placement(_) | Kind::ArcKayles | Kind::Nim | Kind::Pentominoes | Kind::Positional => {
            None
        }
    }
}

/// Which of `sides` is called `name`.
pub fn side(sides: [Player; 2], name: &str) -> Option<Player> {
    let name = clean(name);
    sides.into_iter().find(|&side| {
        let aliases: &[&str] = match side {
            Player::Vertical => &["v", "left", "l", "vera"],
            Player::Horizontal => &["h", "right", "r", "hepzibah"],
            Player::Left => &["l"],
            Player::Right => &["r"],
            Player::O => &["maker", "noughts"],
            Player::X => &["breaker", "crosses"],
            Player::Eater => &["e", "devil"],
            Player::Runner => &["r", "piece", "angel"],
            Player::First => &["a", "1", "p1"],
            Player::Second => &["b", "2", "p2"],
            _ => &[],
        };
        is_among(&name, &[side.name()])
            || is_among(&name, aliases)
            || side == Player::Runner && piece(&name).is_ok()
    })
}

/// Golomb's letters, with or without separators, or `all`, or `none`.
pub fn pieces(text: &str) -> Result<String, InputError> {
    let letters =
        words(&clean(text)).filter(|word| *word != "and").collect::<String>().to_uppercase();
    let pieces = match letters.as_str() {
        "ALL" => rules::pentominoes::Pieces::ALL,
        "NONE" => return Ok("none".into()),
        _ => rules::pentominoes::Pieces::parse(&letters)?,
    };
    Ok(pieces.to_string())
}

/// The name of a fleeing piece.
pub fn piece(text: &str) -> Result<&'static str, InputError> {
    let name = clean(text).trim().to_lowercase();
    let name = if name == "wazir" { "duke" } else { &name };
    Piece::named(name).map(|piece| piece.name().expect("it was found by its name"))
}

/// `1,2` for `(2, 1)`.
pub fn leap(text: &str) -> String {
    pair(text).map_or(text.into(), |[a, b]| format!("{},{}", a.min(b), a.max(b)))
}

/// Two numbers, such as `(2, 1)` or `2:1`. Anything else is left for `rules` to refuse.
fn pair(text: &str) -> Option<[u32; 2]> {
    let text = clean(text);
    let numbers = text.split(|c| " ,:xX()[]".contains(c)).filter(|part| !part.is_empty());
    numbers.map(|part| part.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}
