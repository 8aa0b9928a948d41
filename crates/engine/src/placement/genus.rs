//! Conway's genus of an impartial game: its nimber, and then the misère Grundy values of the game
//! beside none, one, two... heaps of two. Those end by alternating.

use smallvec::{SmallVec, smallvec};

use super::misere_trees::{Tree, Trees};
use crate::{
    Genus,
    search::{Budget, Stop},
};

/// The misère values of a game beside heaps of two. After the last, the last two repeat for ever.
struct Exponents(SmallVec<[u32; 4]>);

impl Exponents {
    fn get(&self, heaps: usize) -> u32 {
        let lead = self.0.len() - 2;
        self.0[if heaps < lead { heaps } else { lead + (heaps - lead) % 2 }]
    }

    /// Those of a game whose options have these. A move in the last heap leaves none of it, or one
    /// counter, which changes a misère value by exclusive or with 1.
    fn of(options: &[&Self]) -> Self {
        let values = |heaps| options.iter().map(move |option| option.get(heaps));
        let mut own: SmallVec<[u32; 4]> =
            smallvec![if options.is_empty() { 1 } else { mex(values(0)) }];
        // Each value depends on the one before and on the options' alone. So once the options
        // alternate, a value that repeats the last but one repeats for ever.
        let settled = options.iter().map(|option| option.0.len()).max().unwrap_or(0);
        while own.len() <= settled || !repeats(&own) {
            let last = own[own.len() - 1];
            own.push(mex(values(own.len()).chain([last, last ^ 1])));
        }
        while repeats(&own) {
            own.pop();
        }
        Self(own)
    }
}

fn repeats(values: &[u32]) -> bool {
    matches!(values[..], [.., before, _, last] if last == before)
}

fn mex(values: impl Iterator<Item = u32>) -> u32 {
    super::mex::mex(values.map(u64::from)) as u32
}

/// The genus of the game whose tree `build` makes. A genus follows from the genera of all the
/// options, and from nothing less, so this takes the whole tree.
pub fn genus(
    build: impl FnOnce(&Trees) -> Result<Tree, Stop>,
    budget: &Budget,
) -> Result<Genus, Stop> {
    const BYTES_A_TREE: usize = 64;
    let trees = Trees::new(budget.memory())?;
    let root = build(&trees)?.0 as usize;
    let _held = budget.memory().reserve(BYTES_A_TREE * root)?;
    let (mut genera, mut meter) =
        (Vec::<(u32, Exponents)>::with_capacity(root + 1), budget.meter());
    // A tree comes after its options. Reducing a tree keeps its nimber too.
    for tree in 0..=root {
        meter.tick()?;
        let options =
            trees.options(Tree(tree as u32)).iter().map(|option| &genera[option.0 as usize]);
        let exponents = Exponents::of(&Vec::from_iter(options.clone().map(|option| &option.1)));
        genera.push((mex(options.map(|option| option.0)), exponents));
    }
    let (nimber, Exponents(exponents)) = genera.swap_remove(root);
    Ok(Genus { nimber: nimber.into(), exponents: exponents.into_iter().map(u64::from).collect() })
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use rules::{Asks, Position, Setup, placement::RULESETS};

    use crate::{
        Solver,
        placement::tests::{Plain, random, roomy},
    };

    fn genus(position: &Position) -> String {
        let solution =
            Solver::default().solve(position, Asks { genus: true, ..Asks::WINNER }, &roomy(1));
        solution.unwrap().genus.unwrap().to_string()
    }

    fn of(game: &str, board: &str) -> String {
        genus(&Position::parse(&Setup::new(game, board)).unwrap())
    }

    #[test]
    fn it_agrees_with_plain_minimax() {
        let mut rng = Rng::with_seed(1);
        for ruleset in RULESETS.iter().filter(|ruleset| !ruleset.partisan) {
            for round in 0..12 {
                let position = random(&mut rng, ruleset, round % 2 == 0, 0);
                let expected = Plain::genus(&position).to_string();
                assert_eq!(genus(&Position::Placement(position)), expected);
            }
        }
    }

    /// A row of Cram is Dawson's Kayles, and these are its first wild heaps.
    #[test]
    fn dawsons_kayles_has_its_known_genera() {
        assert_eq!(
            ["1x1", "1x2", "1x10", "1x12"].map(|row| of("cram", row)),
            ["0^120", "1^031", "3^1431", "2^0520"]
        );
    }

    /// In Nimbi a row of one or two cells is a heap.
    #[test]
    fn nim_agrees_with_heaps_that_are_played_out() {
        for (heaps, board) in
            [("0", "#"), ("1", "."), ("1,1", ".#."), ("2,1", "..#."), ("2,2,1", "..#..#.")]
        {
            assert_eq!(of("nim", heaps), of("nimbi", board), "{heaps}");
        }
        assert_eq!(of("nim", "8,1"), "9^9(11)");
    }

    /// Each of these games lasts one move or an even number, however it is played.
    #[test]
    fn each_pentomino_is_used_once() {
        let pentominoes = |board, pieces: &str| {
            let setup = Setup { pieces: Some(pieces.into()), ..Setup::new("pentominoes", board) };
            genus(&Position::parse(&setup).unwrap())
        };
        assert_eq!(pentominoes("2x5", "I"), "1^031");
        assert_eq!(pentominoes("3x3", "UVX"), "1^031");
        assert_eq!(pentominoes(".....#...|######..#", "IP"), "0^120");
        assert_eq!(pentominoes("2x2", "P"), "0^120");
    }
}
