//! The inner loops of the card search against plain enumeration, at sizes that minimax cannot
//! reach.

use fastrand::Rng;

use super::{
    super::{
        bitmap::Bitmap,
        graph::{Fence, MoveGraph, START, Spot},
        symmetry::Image,
        threats::Threats,
        zones::{Threat, Zones},
    },
    budget, position,
};

/// Whether so many spots meet all the `threats`.
fn can_spoil(threats: &[u64], quads: usize) -> bool {
    let Some(&first) = threats.first() else { return true };
    quads > 0 && [first].members().any(|spot| can_spoil(&without(threats, spot), quads - 1))
}

fn without(threats: &[u64], spot: usize) -> Vec<u64> {
    threats.iter().copied().filter(|&needs| ![needs].has(spot)).collect()
}

#[test]
fn a_reply_spoils_every_threat_or_the_zone_has_no_spot_to_spare() {
    let (mut random, budget, mut outcomes) = (Rng::with_seed(8), budget(), [0, 0]);
    for _ in 0..500 {
        let (quads, mut threats) = (random.usize(1..4), Threats::default());
        let count = random.usize(..12 * quads);
        let mut needs: Vec<_> =
            (0..count).map(|_| random.u64(..4096) & random.u64(..4096)).collect();
        threats.clear(1);
        for (to, &needs) in (0..).zip(&needs) {
            threats.push(Threat { to, zone: None }, 0)[0] = needs;
        }
        let answer = threats.answer(quads, &i64::from, u64::from, &mut budget.meter()).unwrap();
        outcomes[usize::from(answer.is_ok())] += 1;
        match answer {
            Ok(reply) => assert!(reply.len() <= quads && threats.all_spoilt_by(&reply)),
            Err(refutation) => {
                let core = refutation.threats.iter().map(|threat| needs[usize::from(threat.to)]);
                let (core, zone): (Vec<_>, _) = (core.collect(), refutation.zone);
                assert!(!can_spoil(&core, quads));
                assert_eq!(zone, [core.iter().fold(0, |zone, needs| zone | needs)]);
                needs.retain(|&needs| [needs].is_within(&zone));
                assert!(zone.members().all(|spot| can_spoil(&without(&needs, spot), quads)));
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}

#[test]
fn a_long_index_opens_the_zones_that_the_stones_miss() {
    let (mut random, position) = (Rng::with_seed(9), position("8x8", "king", 1, "eater"));
    let mut zones = Zones::new(
        &MoveGraph::new(&position, Fence::whole(&position).unwrap(), &budget()).unwrap().unwrap(),
    );
    // The higher spots drop out, so that their columns end early.
    let sets: Vec<u64> = (0..7000).map(|slot| random.u64(..) >> (slot / 200)).collect();
    for (slot, &zone) in sets.iter().enumerate() {
        zones.insert(Image::new(slot, 0), (START, 0, &[zone]));
    }
    let (index, mut slots) = (zones.at(START, 0).next().unwrap(), Vec::new());
    for limit in [1, 5, usize::MAX].repeat(30) {
        let stones: Vec<Spot> = (0..random.usize(..20)).map(|_| random.u16(..64)).collect();
        index.open(&stones, limit, &mut slots);
        let is_open = |&slot: &usize| !stones.iter().any(|&stone| [sets[slot]].has(stone));
        assert_eq!(slots, Vec::from_iter((0..sets.len()).filter(is_open).take(limit)));
    }
}
