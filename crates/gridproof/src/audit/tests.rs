//! A verdict follows from the statement and the computation, and from nothing else.

use std::{collections::HashSet, time::Duration};

use crate::Limits;

use super::{
    Auditor, Depth, Item, advice,
    item::{Fact, Stated},
    items,
    report::{Verdict, settle},
};

fn item(id: &str) -> Item {
    super::item(id, Depth::Quick).unwrap()
}

fn verdict(item: &Item, limits: Limits) -> Verdict {
    settle(item, &mut Auditor::new(&limits.threads(1))).verdict
}

fn restated(mut item: Item, stated: &str) -> Item {
    item.facts[0].stated = Some(Stated::Is(stated.into()));
    item
}

#[test]
fn altering_a_statement_changes_its_verdict() {
    let verdict = |item| verdict(&item, Limits::default());
    assert_eq!(
        [verdict(item("G4")), verdict(restated(item("G4"), "first"))],
        [Verdict::Confirmed, Verdict::Refuted]
    );
    assert_eq!(
        [verdict(item("H8")), verdict(restated(item("H8"), "(5, 6)"))],
        [Verdict::Refuted, Verdict::Confirmed]
    );
    assert_eq!(
        [verdict(item("G17")), verdict(restated(item("G17"), "runner"))],
        [Verdict::Refuted, Verdict::Confirmed]
    );
}

#[test]
fn what_is_not_computed_is_neither_confirmed_nor_refuted() {
    let no_time = || Limits::default().time(Duration::ZERO);
    assert_eq!(verdict(&item("H3"), no_time()), Verdict::Open);
    assert_eq!(verdict(&item("Q1"), no_time()), Verdict::Cited);
    assert_eq!(
        verdict(&item("G4").facts([Fact::new("more", |_| None).is("so")]), Limits::default()),
        Verdict::Open
    );
}

#[test]
fn each_reading_has_its_own_verdict() {
    let report = settle(&item("G9"), &mut Auditor::new(&Limits::default()));
    assert_eq!(
        report.readings.iter().map(|it| it.verdict).collect::<Vec<_>>(),
        [Verdict::Confirmed, Verdict::Refuted]
    );
}

#[test]
fn every_item_has_its_own_id_a_legal_position_and_a_row_in_the_manual() {
    let (page, mut ids) = (include_str!("../../../../docs/claims.md"), HashSet::new());
    for item in items(Depth::Deep) {
        assert!(
            ids.insert(item.id) && page.contains(&format!("| {} | {} |", item.id, item.statement)),
            "{}",
            item.id
        );
        assert!(item.position.parse::<crate::Position>().is_ok(), "{}", item.id);
    }
}

#[test]
fn hugging_a_side_does_not_save_the_loser() {
    assert!(advice::hugging_a_side_wins(2, 3, true));
    assert!(!advice::hugging_a_side_wins(3, 2, false));
}
