//! What a position's chains say of it, in sentences.

use super::{
    board::Undrawn,
    network::{Chain, FIRST_JOINT, LOOP},
    offer::{Offer, Run},
    search::Search,
};
use crate::{
    search::Stop,
    wording::{counted, listed},
};

/// The reason for the score, if it takes no search.
pub fn at_sight(offer: &Offer) -> Option<String> {
    let (run, rest) = (counted(offer.run.boxes, "box"), counted(offer.rest.boxes(), "box"));
    Some(match (offer.run.boxes, offer.rest.chains().len()) {
        (0, 0) => "Every line is drawn.".into(),
        (_, 0) => format!("The player to move takes all that is left, {run}, in one run."),
        (0, 1) => format!("Any line gives away all that is left, {rest}."),
        (_, 1) => format!(
            "There is a run of {run} to take, and whoever then draws a line gives away the other \
             {rest}."
        ),
        _ => return None,
    })
}

/// The captures and the chains of a position from which the mover nets `value`.
pub fn explain(search: &mut Search, at: &Undrawn, value: i32) -> Result<Vec<String>, Stop> {
    let offer = at.offer()?;
    let (run, chains) = (counted(offer.run.boxes, "box"), offer.rest.chains());
    let mut why = Vec::from_iter(at_sight(&offer));
    if offer.run.boxes > 0 && !chains.is_empty() {
        let takes_all =
            search.nets(Offer { run: Run { handout: 0, ..offer.run }, ..offer.clone() }, value)?;
        why.push(match offer.run.handout {
            0 => format!("The player to move takes {run}, and must then draw another line."),
            _ if takes_all => format!(
                "The player to move takes {run}: leaving some, to pass the \
                move, gains nothing."
            ),
            left => format!(
                "The player to move could take {run}, but does better to leave the \
                last {left}. His opponent must then move, so he keeps control."
            ),
        });
    }
    if chains.len() > 1 {
        let when = if offer.run.boxes > 0 { "After those captures there" } else { "There" };
        why.push(format!("{when} {}", chain_count(chains)));
        if chains.iter().all(|chain| chain.handout() > 0) {
            why.push(
                "Whoever draws a line there opens a long chain or a loop. His opponent can \
                keep control by taking all but 2 boxes of a chain, or all but 4 of a loop."
                    .into(),
            );
        }
        why.push(
            "The exact score comes from a search of the ways to open and join the chains.".into(),
        );
    }
    Ok(why)
}

/// The rest of a sentence that begins with "There".
fn chain_count(chains: &[Chain]) -> String {
    let kind = |chain: &Chain| match (chain.ends(), chain.length()) {
        ([LOOP, _], _) => "loop",
        (_, 3..) => "long chain",
        (_, 1..) => "short chain",
        _ => "",
    };
    let (mut parts, mut is_one) = (Vec::new(), true);
    for name in ["long chain", "loop", "short chain"] {
        let mut lengths: Vec<u32> =
            chains.iter().filter(|chain| kind(chain) == name).map(|chain| chain.length()).collect();
        lengths.sort_unstable();
        if !lengths.is_empty() {
            is_one &= parts.is_empty() && lengths.len() == 1;
            let boxes = if lengths == [1] { "box" } else { "boxes" };
            parts.push(format!(
                "{} (of {} {boxes})",
                counted(lengths.len(), name),
                listed(&lengths)
            ));
        }
    }
    let meet = chains.iter().any(|chain| chain.ends()[0] >= FIRST_JOINT);
    let (verb, may_grow) = (if is_one { "is" } else { "are" }, if meet { " so far" } else { "" });
    if parts.is_empty() {
        "are no chains yet.".into()
    } else {
        format!("{verb} {}{may_grow}.", listed(parts))
    }
}
