//! A packing game as a question: from a setup to a position, and back.

use super::{Boards, Graph, Lists, Position, Tiles, Wrap, tiles::sorted};
use crate::{
    Asks, Game, Grid, InputError, Move, Player, Setup, Square, Winner,
    achievement::Shape,
    placement::{CRAM, DOMINEERING, Placement, Ruleset, Side, parse_boards},
};

const A_TILE: &str = "##|#.";

/// Whether `setup` names a packing game. Cram and Domineering are such where their boards wrap round.
pub fn is_asked(setup: &Setup) -> bool {
    [Tiles::GAME, Graph::GAME].contains(&setup.game.as_str())
        || (setup.cylinder || setup.torus) && domino_game(setup).is_some()
}

/// Whether the boards of a ruleset may wrap round.
pub fn may_wrap(ruleset: &Ruleset) -> bool {
    [&CRAM, &DOMINEERING].contains(&ruleset)
}

fn domino_game(setup: &Setup) -> Option<&'static Ruleset> {
    Ruleset::named(&setup.game).filter(|ruleset| may_wrap(ruleset))
}

impl Position {
    /// Makes the lists that `setup` describes, and plays its moves.
    pub fn parse(setup: &Setup) -> Result<Self, InputError> {
        let mut position =
            if setup.game == Graph::GAME { on_graphs(setup) } else { on_grids(setup) }?;
        if let Some(first) = setup.first_of(Side::BOTH.map(|side| position.player(side)))? {
            position.mover = Side::BOTH.into_iter().find(|&side| position.player(side) == first);
        }
        if !setup.moves.is_empty() {
            position.need_mover()?;
        }
        position.play_all(&setup.moves)?;
        position.call_mover_first();
        Ok(position)
    }
}

fn on_graphs(setup: &Setup) -> Result<Position, InputError> {
    setup.allow_only(Graph::OPTIONS)?;
    if setup.boards.is_empty() {
        return Err(InputError::new("board", "give the edges of a graph", "1-2 2-3"));
    }
    let graphs = setup.boards.iter().map(|text| Graph::parse(text)).collect::<Result<_, _>>()?;
    let lists = Lists::new(Boards::Graphs(graphs))?;
    let free = vec![true; lists.cell_count()];
    Ok(Position { lists: lists.into(), free, misere: setup.misere, mover: Some(Side::Vertical) })
}

fn on_grids(setup: &Setup) -> Result<Position, InputError> {
    let tiles = tiles(setup)?;
    let mover = (!tiles.is_partisan()).then_some(Side::Vertical);
    if mover.is_some() && setup.first.is_some() {
        return Err(InputError::about("first", "both players have the same moves", ""));
    }
    let grids = parse_boards(setup)?;
    let sizes = grids.iter().map(|grid| (grid.rows(), grid.cols())).collect();
    let lists = Lists::new(Boards::Grids(tiles, sizes))?;
    let free = grids.iter().flat_map(Grid::squares).map(|&square| square == Square::Free).collect();
    Ok(Position { lists: lists.into(), free, misere: setup.misere, mover })
}

fn tiles(setup: &Setup) -> Result<Tiles, InputError> {
    let wrap = match (setup.cylinder, setup.torus) {
        (false, false) => Wrap::Flat,
        (true, false) => Wrap::Cylinder,
        (false, true) => Wrap::Torus,
        (true, true) => {
            return Err(InputError::about("cylinder", "the board is a torus already", ""));
        }
    };
    if let called @ Some(ruleset) = domino_game(setup) {
        setup.allow_only(&Tiles::OPTIONS[..5])?;
        return Ok(Tiles { called, ..Tiles::dominoes(ruleset.partisan, wrap) });
    }
    setup.allow_only(Tiles::OPTIONS)?;
    if !(1..=Tiles::MAX_SHAPES).contains(&(setup.tile.len() + setup.left.len() + setup.right.len()))
    {
        let cause = format!("give from 1 to {} shapes to place", Tiles::MAX_SHAPES);
        return Err(InputError::about("tile", cause, A_TILE));
    }
    let shapes = |option, texts: &[String]| {
        let about = |error| InputError { example: A_TILE.into(), ..error }.of_option(option);
        texts.iter().map(|text| Shape::parse(text).map_err(about)).collect::<Result<Vec<_>, _>>()
    };
    Ok(Tiles {
        shared: sorted(shapes("tile", &setup.tile)?.iter().map(Shape::canonical)),
        own: [sorted(shapes("left", &setup.left)?), sorted(shapes("right", &setup.right)?)],
        wrap,
        called: None,
    })
}

fn pictures(shapes: &[Shape]) -> Vec<String> {
    shapes.iter().map(Shape::to_string).collect()
}

impl Game for Position {
    fn setup(&self) -> Setup {
        let first = self.to_move().filter(|_| self.is_partisan()).map(|it| it.name().into());
        let setup = Setup { first, misere: self.misere, ..Setup::default() };
        let tiles = match &self.lists.boards {
            Boards::Grids(tiles, _) => tiles,
            Boards::Graphs(graphs) => {
                // Braces keep the graphs of a sum apart, and show one that has no edge.
                let text = |edges: Vec<String>| match graphs.len() > 1 || edges.is_empty() {
                    true => format!("{{{}}}", edges.join(" ")),
                    false => edges.join(" "),
                };
                let boards = self.edges().into_iter().map(text).collect();
                return Setup { game: Graph::GAME.into(), boards, ..setup };
            }
        };
        let setup = Setup {
            boards: self.grids().iter().map(Grid::to_string).collect(),
            cylinder: tiles.wrap == Wrap::Cylinder,
            torus: tiles.wrap == Wrap::Torus,
            ..setup
        };
        match tiles.called {
            Some(ruleset) => Setup { game: ruleset.names[0].into(), ..setup },
            None => Setup {
                game: Tiles::GAME.into(),
                tile: pictures(&tiles.shared),
                left: pictures(&tiles.own[0]),
                right: pictures(&tiles.own[1]),
                ..setup
            },
        }
    }

    fn to_move(&self) -> Option<Player> {
        self.mover.map(|side| self.player(side))
    }

    fn legal_moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        let moves = self.mover.into_iter().flat_map(|side| self.moves(side));
        Box::new(moves.map(|step| self.name(&step)))
    }

    fn read_move(&self, text: &str) -> Result<Move, InputError> {
        let illegal = |cause| InputError::illegal(text, cause, self.legal_moves().next());
        self.lists.read(text).map_err(illegal)
    }

    fn make_move(&mut self, step: &Move) -> Result<(), InputError> {
        let side = self.need_mover()?;
        *self = self.after(&self.legal(step, side)?);
        Ok(())
    }

    fn call_mover_first(&mut self) {
        if !self.is_partisan() {
            self.mover = Some(Side::Vertical);
        }
    }

    fn result(&self) -> Option<Winner> {
        self.result_when_stuck()
    }

    fn admit(&self, asks: Asks) -> Result<(), InputError> {
        self.admit_asks(asks)
    }
}
