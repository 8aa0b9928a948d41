//! The store against the definitions, on random game trees that are never simplified.

use std::cmp::Ordering;

use fastrand::Rng;
use gridproof_values::{Copies, Dyadic, Hand, Notation, Value, Values};

#[derive(Clone, Debug)]
struct Tree([Vec<Tree>; 2]);

impl Tree {
    fn random(rng: &mut Rng, depth: u32, all_small: bool) -> Self {
        if depth == 0 || rng.u32(..8) == 0 {
            return Self([vec![], vec![]]);
        }
        Self(Hand::BOTH.map(|_| {
            let count = rng.usize(usize::from(all_small)..=2);
            (0..count).map(|_| Self::random(rng, depth - 1, all_small)).collect()
        }))
    }

    fn at_most(&self, other: &Self) -> bool {
        !self.0[0].iter().any(|left| other.at_most(left))
            && !other.0[1].iter().any(|right| right.at_most(self))
    }

    fn plus(&self, other: &Self) -> Self {
        Self([0, 1].map(|hand| {
            let here = self.0[hand].iter().map(|option| option.plus(other));
            here.chain(other.0[hand].iter().map(|option| self.plus(option))).collect()
        }))
    }

    fn value(&self, values: &mut Values) -> Value {
        let [left, right]: [Vec<_>; 2] =
            [0, 1].map(|hand| self.0[hand].iter().map(|option| option.value(values)).collect());
        values.game(&left, &right).unwrap()
    }
}

/// A value whose leaves are numbers, so that it is often hot.
fn hot(rng: &mut Rng, depth: u32, values: &mut Values) -> Value {
    if depth == 0 || rng.u32(..5) == 0 {
        return values.number(Dyadic::new(rng.i64(-6..=6), rng.u32(..3)).unwrap()).unwrap();
    }
    let [left, right]: [Vec<_>; 2] =
        Hand::BOTH.map(|_| (0..rng.usize(1..=2)).map(|_| hot(rng, depth - 1, values)).collect());
    values.game(&left, &right).unwrap()
}

fn any(rng: &mut Rng, values: &mut Values) -> Value {
    match rng.u32(..3) {
        0 => hot(rng, 4, values),
        kind => Tree::random(rng, 5, kind == 1).value(values),
    }
}

#[test]
fn order_and_equality_are_those_of_the_trees() {
    let (mut rng, mut values) = (Rng::with_seed(1), Values::default());
    for round in 0..20_000 {
        let [g, h] = [0; 2].map(|_| Tree::random(&mut rng, 2 + round % 3, round % 2 == 0));
        let expected = match (g.at_most(&h), h.at_most(&g)) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Less),
            (false, true) => Some(Ordering::Greater),
            (false, false) => None,
        };
        let pair = (g.value(&mut values), h.value(&mut values));
        assert_eq!(values.compare(pair.0, pair.1), Ok(expected), "{g:?} {h:?}");
        assert_eq!(values.wins_first(pair.0, Hand::Left), !g.at_most(&Tree([vec![], vec![]])));
    }
}

#[test]
fn a_sum_is_the_value_of_the_sum_of_the_trees() {
    let (mut rng, mut values) = (Rng::with_seed(2), Values::default());
    for round in 0..1000 {
        let [g, h] = [0; 2].map(|_| Tree::random(&mut rng, 3, round % 4 == 0));
        let (a, b, total) =
            (g.value(&mut values), h.value(&mut values), g.plus(&h).value(&mut values));
        assert_eq!(values.sum(a, b), Ok(total), "{g:?} {h:?}");
    }
}

#[test]
fn values_form_a_group() {
    let (mut rng, mut values) = (Rng::with_seed(3), Values::default());
    for _ in 0..1000 {
        let [g, h] = [0; 2].map(|_| any(&mut rng, &mut values));
        assert_eq!(values.difference(g, g), Ok(Value::ZERO));
        // This one cannot be answered by noticing a value beside its negative.
        let total = values.sum(g, h).unwrap();
        assert_eq!(values.difference(total, h), Ok(g));
    }
}

#[test]
fn a_sum_left_unadded_has_the_same_winner() {
    let (mut rng, mut values) = (Rng::with_seed(9), Values::default());
    for round in 0..1500 {
        let terms = [0; 3].map(|_| match round % 3 {
            0 => hot(&mut rng, 3, &mut values),
            kind => Tree::random(&mut rng, 4, kind == 1).value(&mut values),
        });
        let winners = Hand::BOTH.map(|hand| values.wins_sum(terms, hand).unwrap());
        let total =
            terms.into_iter().try_fold(Value::ZERO, |total, term| values.sum(total, term)).unwrap();
        assert_eq!(winners, Hand::BOTH.map(|hand| values.wins_first(total, hand)));
    }
}

#[test]
fn a_bracket_is_as_tight_as_can_be() {
    let (mut rng, mut values) = (Rng::with_seed(10), Values::default());
    for _ in 0..1000 {
        let g = any(&mut rng, &mut values);
        let [low, high] = values.bracket(g, 1);
        let [low, above_low, high, below_high] = [low, low + 1, high, high - 1]
            .map(|halves| values.number(Dyadic::new(halves, 1).unwrap()).unwrap());
        let order = [(low, g), (above_low, g), (g, high), (g, below_high)]
            .map(|(a, b)| values.at_most(a, b).unwrap());
        assert_eq!(order, [true, false, true, false]);
    }
}

#[test]
fn printing_then_parsing_gives_the_value_back_in_any_store() {
    let (mut rng, mut values, mut other) =
        (Rng::with_seed(4), Values::default(), Values::default());
    for _ in 0..100 {
        any(&mut rng, &mut other);
    }
    let mut copies = Copies::default();
    for round in 0..2000 {
        let mut g = any(&mut rng, &mut values);
        if round % 4 == 0 {
            let negative = values.negative(g).unwrap();
            g = values.game(&[g], &[negative]).unwrap();
        }
        let text = values.notation(g).unwrap();
        assert_eq!(values.parse(&text), Ok(g), "{text}");
        let copy = other.parse(&text).unwrap();
        assert_eq!(other.notation(copy).unwrap(), text);

        let game = values.export(g).unwrap();
        assert_eq!((other.import(&game), other.export(copy)), (Ok(copy), Ok(game.clone())));
        assert_eq!(other.copy(&values, g, &mut copies), Ok(copy));
        assert_eq!(values.parse(&game.written(Notation::Typed).to_string()), Ok(g), "{text}");
        assert_eq!(game.stops(), Hand::BOTH.map(|hand| values.stop(g, hand)));
        assert_eq!(game.as_number(), values.as_number(g));
    }
}

/// `g` cooled by `tax`, by the definition, for a tax up to its temperature.
fn cooled(values: &mut Values, g: Value, tax: Dyadic) -> Value {
    let thermograph = values.thermograph(g).unwrap();
    if tax > thermograph.temperature() {
        return values.number(thermograph.mean()).unwrap();
    }
    let [left, right]: [Vec<_>; 2] =
        [(Hand::Left, -tax), (Hand::Right, tax)].map(|(hand, toll)| {
            let toll = values.number(toll).unwrap();
            let options = values.options(g, hand).to_vec();
            let cool = |option| {
                let option = cooled(values, option, tax);
                values.sum(option, toll).unwrap()
            };
            options.into_iter().map(cool).collect()
        });
    values.game(&left, &right).unwrap()
}

#[test]
fn walls_are_the_stops_of_the_cooled_game() {
    let (mut rng, mut values) = (Rng::with_seed(5), Values::default());
    for _ in 0..1500 {
        let g = hot(&mut rng, 4, &mut values);
        let thermograph = values.thermograph(g).unwrap();
        for hand in Hand::BOTH {
            let wall = thermograph.wall(hand);
            assert_eq!(wall[0].stop, values.stop(g, hand));
            assert_eq!(wall[wall.len() - 1].stop, thermograph.mean());
            let middles = wall.windows(2).map(|piece| {
                let middle = |a: Dyadic, b| a.plus(b).unwrap().half().unwrap();
                (
                    middle(piece[0].temperature, piece[1].temperature),
                    middle(piece[0].stop, piece[1].stop),
                )
            });
            for (tax, stop) in
                wall.iter().map(|corner| (corner.temperature, corner.stop)).chain(middles)
            {
                let cool = cooled(&mut values, g, tax);
                assert_eq!(values.cool(g, tax), Ok(cool));
                assert_eq!(values.stop(cool, hand), stop);
                let frozen = values.stop(cool, !hand) == stop;
                assert_eq!(frozen, tax >= thermograph.temperature());
            }
        }
    }
}

#[test]
fn means_add_and_temperatures_do_not_rise() {
    let (mut rng, mut values) = (Rng::with_seed(6), Values::default());
    for _ in 0..1000 {
        let [g, h] = [0; 2].map(|_| hot(&mut rng, 3, &mut values));
        let total = values.sum(g, h).unwrap();
        let [g, h, total] = [g, h, total].map(|game| values.thermograph(game).unwrap());
        assert_eq!(g.mean().plus(h.mean()), Ok(total.mean()));
        assert!(total.temperature() <= g.temperature().max(h.temperature()));
    }
}

#[test]
fn atomic_weights_add_and_two_ahead_wins() {
    let (mut rng, mut values) = (Rng::with_seed(7), Values::default());
    let two = values.parse("2").unwrap();
    for _ in 0..1000 {
        let [g, h] = [0; 2].map(|_| Tree::random(&mut rng, 5, true).value(&mut values));
        let total = values.sum(g, h).unwrap();
        let [a, b, weight] = [g, h, total].map(|game| values.atomic_weight(game).unwrap().unwrap());
        assert_eq!(values.sum(a, b), Ok(weight));
        if values.at_most(two, weight).unwrap() {
            assert_eq!(values.compare(total, Value::ZERO), Ok(Some(Ordering::Greater)));
        }
    }
}

#[test]
fn ups_and_nimbers_add_as_their_options_do() {
    let mut values = Values::default();
    let names = ["0", "1/2"].iter().flat_map(|number| {
        (-3..=3).flat_map(move |ups| (0..5).map(move |size| format!("{number}+^({ups})+*{size}")))
    });
    let games: Vec<_> = names.map(|name| values.parse(&name).unwrap()).collect();
    for (&g, &h) in games.iter().flat_map(|g| games.iter().map(move |h| (g, h))) {
        let [left, right] = Hand::BOTH.map(|hand| {
            let mut options = Vec::new();
            for (moved, other) in [(g, h), (h, g)] {
                for option in values.all_options(moved, hand).unwrap() {
                    options.push(values.sum(option, other).unwrap());
                }
            }
            options
        });
        assert_eq!(values.sum(g, h), values.game(&left, &right));
    }
}

#[test]
fn cooling_is_linear_and_undoes_heating() {
    let (mut rng, mut values) = (Rng::with_seed(11), Values::default());
    for _ in 0..500 {
        let [g, h] = [0; 2].map(|_| hot(&mut rng, 3, &mut values));
        let (total, tax) = (values.sum(g, h).unwrap(), Dyadic::new(rng.i64(-3..12), 2).unwrap());
        let [a, b, cooled] = [g, h, total].map(|game| values.cool(game, tax).unwrap());
        assert_eq!(values.sum(a, b), Ok(cooled));
        if tax > Dyadic::ZERO {
            let heated = values.number(tax).and_then(|bonus| values.heat(g, bonus)).unwrap();
            assert_eq!(values.cool(heated, tax), Ok(g));
        }
    }
}

/// Whether `hand` likes `g` as well as `h`, but for an infinitesimal.
fn nearly_as_good(values: &mut Values, hand: Hand, g: Value, h: Value) -> bool {
    let difference = values.difference(g, h).unwrap();
    let worst = values.stop(difference, !hand);
    if hand == Hand::Left { worst >= Dyadic::ZERO } else { worst <= Dyadic::ZERO }
}

/// Grossman and Siegel's definition: in no follower that is not a number are the stops equal, or is
/// an option dominated or reversible but for an infinitesimal.
fn assert_reduced(values: &mut Values, g: Value) {
    let [left, right] = Hand::BOTH.map(|hand| values.stop(g, hand));
    assert_eq!(left == right, values.as_number(g).is_some());
    for hand in Hand::BOTH {
        let options = values.options(g, hand).to_vec();
        for &option in &options {
            for &other in options.iter().filter(|&&other| other != option) {
                assert!(!nearly_as_good(values, hand, other, option));
            }
            for reply in values.options(option, !hand).to_vec() {
                assert!(!nearly_as_good(values, !hand, reply, g));
            }
            assert_reduced(values, option);
        }
    }
}

#[test]
fn the_reduced_form_is_reduced_and_infinitely_near() {
    let (mut rng, mut values) = (Rng::with_seed(12), Values::default());
    for _ in 0..1000 {
        let (g, small) =
            (any(&mut rng, &mut values), Tree::random(&mut rng, 3, true).value(&mut values));
        let (reduced, near) = (values.reduced(g).unwrap(), values.sum(g, small).unwrap());
        assert!(Hand::BOTH.into_iter().all(|hand| nearly_as_good(&mut values, hand, g, reduced)));
        assert_reduced(&mut values, reduced);
        assert_eq!(values.reduced(near), Ok(reduced));
    }
}
