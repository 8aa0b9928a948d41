//! Packing games: tiles, boards that wrap round, and graphs.

use rules::{
    Move,
    achievement::Shape,
    packing::{Boards, Position, Tiles, Wrap},
};

use super::{
    grid::{self, draw_sum, numbered},
    phrase::{self, clauses},
    words::Describe,
};

/// What a title calls the shapes of each option.
pub const TILE_CLAUSES: [(&str, &str); 3] =
    [("tile", "tile "), ("left", "left tile "), ("right", "right tile ")];

const EDGES_A_LINE: usize = 12;
const MOST_EDGES_DRAWN: usize = 64 * EDGES_A_LINE;

impl Describe for Position {
    fn description(&self) -> String {
        let (title, boards, is_hidden, variant): (_, Vec<_>, _, _) = match &self.lists.boards {
            Boards::Graphs(_) => {
                let graphs = self.edges();
                let size = |edges: &Vec<String>| {
                    format!("a graph of {}", phrase::count(edges.len() as u64, "edge"))
                };
                let is_hidden = graphs.iter().any(|edges| edges.len() > MOST_EDGES_DRAWN);
                ("Arc Kayles", graphs.iter().map(size).collect(), is_hidden, Vec::new())
            }
            Boards::Grids(tiles, _) => {
                let (grids, title) = (self.grids(), tiles.called.map_or("Tiles", |it| it.title));
                (
                    title,
                    grids.iter().map(grid::size).collect(),
                    grids.iter().any(grid::is_hidden),
                    variant(tiles),
                )
            }
        };
        let opening =
            [Some(format!("{title} on {}", boards.join(" + "))), phrase::hidden(self, is_hidden)];
        let ending = [self.misere.then(|| "misère".into()), phrase::mover(self)];
        clauses(opening.into_iter().chain(variant.into_iter().map(Some)).chain(ending))
    }

    fn diagram(&self, marked: Option<&Move>) -> String {
        let list = |edges: Vec<String>| match edges.len() {
            0 => "{}\n".into(),
            1..=MOST_EDGES_DRAWN => {
                edges.chunks(EDGES_A_LINE).map(|line| line.join(" ") + "\n").collect()
            }
            _ => String::new(),
        };
        match self.lists.boards {
            Boards::Grids(..) => draw_sum(&self.grids(), marked),
            Boards::Graphs(_) => numbered(self.edges().into_iter().map(list).collect()),
        }
    }

    fn rules_in_words(&self) -> String {
        let mut sentences = vec!["The players take turns.".into()];
        match self.lists.tiles() {
            None => sentences.push(
                "A move takes the two ends of an edge, and so every edge that meets it.".into(),
            ),
            Some(tiles) => sentences.extend(tiles_in_words(tiles)),
        }
        sentences.extend((self.lists.board_count() > 1).then(|| phrase::ONE_BOARD_OF_A_SUM.into()));
        sentences.push(phrase::last_move(self.misere));
        sentences.join(" ")
    }

    fn why_over(&self) -> String {
        phrase::stuck(self, self.misere)
    }
}

/// The clauses of a title that give the joins and the tiles.
fn variant(tiles: &Tiles) -> Vec<String> {
    let wrap = match tiles.wrap {
        Wrap::Flat => None,
        Wrap::Cylinder => Some("cylinder".into()),
        Wrap::Torus => Some("torus".into()),
    };
    let lists = [&tiles.shared, &tiles.own[0], &tiles.own[1]].into_iter().zip(TILE_CLAUSES);
    let shapes = lists
        .flat_map(|(shapes, (_, words))| shapes.iter().map(move |shape| format!("{words}{shape}")));
    wrap.into_iter().chain(shapes.filter(|_| tiles.called.is_none())).collect()
}

fn tiles_in_words(tiles: &Tiles) -> impl Iterator<Item = String> {
    let may = |who: &str, shapes: &[Shape], how: &str| {
        let pictures = Vec::from_iter(shapes.iter().map(Shape::to_string)).join(" or ");
        (!shapes.is_empty())
            .then(|| format!("{who} may cover free cells with the tile {pictures}, {how}."))
    };
    let moves = match tiles.called {
        Some(ruleset) => [Some(format!("A move takes {}.", ruleset.a_move_is)), None, None],
        None => [
            may("Either", &tiles.shared, "turned or mirrored at will"),
            may("Left", &tiles.own[0], "exactly as drawn"),
            may("Right", &tiles.own[1], "exactly as drawn"),
        ],
    };
    let wrap = match tiles.wrap {
        Wrap::Flat => None,
        Wrap::Cylinder => Some("The left and right edges of the board are joined.".into()),
        Wrap::Torus => Some("Each edge of the board is joined to the opposite one.".into()),
    };
    moves.into_iter().chain([wrap]).flatten()
}
