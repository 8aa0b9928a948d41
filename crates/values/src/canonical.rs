//! From any two lists of options to the canonical form.

use crate::cut::Cut;
use crate::order::at_most_by_cuts;
use crate::{Error, Hand, Value, Values};

/// A game that is not a number and has no name yet.
struct Draft<'a> {
    options: &'a [Vec<Value>; 2],
    cuts: (Cut, Cut),
    /// Even, and new for each draft. A form's `verdicts` hold it, plus 1 for "yes".
    stamp: u32,
}

impl Values {
    /// The value of the game `{left|right}`.
    pub fn game(&mut self, left: &[Value], right: &[Value]) -> Result<Value, Error> {
        self.with_lists(|values, best| {
            for (hand, options) in Hand::BOTH.into_iter().zip([left, right]) {
                for &option in options {
                    values.offer(hand, &mut best[hand as usize], option)?;
                }
            }
            values.simplify(best)
        })
    }

    /// Adds `option` to a list in which no option dominates another, and keeps it so.
    #[inline]
    pub(crate) fn offer(
        &mut self,
        hand: Hand,
        best: &mut Vec<Value>,
        option: Value,
    ) -> Result<(), Error> {
        let mut at = 0;
        while at < best.len() {
            if self.as_good(hand, best[at], option)? {
                return Ok(());
            } else if self.as_good(hand, option, best[at])? {
                best.swap_remove(at);
            } else {
                at += 1;
            }
        }
        best.push(option);
        Ok(())
    }

    /// The value of the game with these options, of which none is dominated.
    pub(crate) fn simplify(&mut self, options: &[Vec<Value>; 2]) -> Result<Value, Error> {
        self.allowance.step()?;
        let cuts @ (floor, ceiling) = self.cuts(&options[0], &options[1]);
        if ceiling < floor {
            // The simplicity theorem: numbers fit between the options, and the game is the simplest.
            return self.number(ceiling.simplest_up_to(floor)?);
        }
        let draft = Draft { options, cuts, stamp: self.next_stamp() };
        self.with_lists(|values, [left, right]| {
            values.bypass(&draft, Hand::Left, left)?;
            values.bypass(&draft, Hand::Right, right)?;
            values.intern(left, right)
        })
    }

    /// Fills `kept` with the canonical options of `hand`.
    ///
    /// An option is reversible if the opponent has a reply that he likes as well as the game itself;
    /// it gives way to the options of that reply. Numbers are stored without options, and rightly so
    /// here. If a number `x` reversed through `y`, number avoidance would give an option as good as
    /// `y`, which dominates `x`. And an option of a reply that is a number is dominated likewise.
    fn bypass(
        &mut self,
        draft: &Draft<'_>,
        hand: Hand,
        kept: &mut Vec<Value>,
    ) -> Result<(), Error> {
        let mut reversals = Vec::new();
        for &option in &draft.options[hand as usize] {
            match self.reversal(draft, hand, option)? {
                Some(reply) => reversals.push(reply),
                None => kept.push(option),
            }
        }
        while let Some(reply) = reversals.pop() {
            for at in self.span(reply, hand) {
                let option = self.pool[at];
                match self.reversal(draft, hand, option)? {
                    Some(reply) if !reversals.contains(&reply) => reversals.push(reply),
                    Some(_) => {}
                    None => self.offer(hand, kept, option)?,
                }
            }
        }
        Ok(())
    }

    /// A reply through which an option of `hand` reverses.
    #[inline]
    fn reversal(
        &mut self,
        draft: &Draft<'_>,
        hand: Hand,
        option: Value,
    ) -> Result<Option<Value>, Error> {
        self.allowance.step()?;
        for at in self.span(option, !hand) {
            let reply = self.pool[at];
            if self.as_good_as_draft(!hand, reply, draft)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// Whether `hand` likes `g` at least as well as the draft.
    fn as_good_as_draft(&mut self, hand: Hand, g: Value, draft: &Draft<'_>) -> Result<bool, Error> {
        let by_cuts = match hand {
            Hand::Left => at_most_by_cuts(draft.cuts, self.cuts_of(g)),
            Hand::Right => at_most_by_cuts(self.cuts_of(g), draft.cuts),
        };
        if let Some(verdict) = by_cuts {
            return Ok(verdict);
        }
        let known = self.form(g).verdicts[hand as usize];
        if known & !1 == draft.stamp {
            return Ok(known & 1 == 1);
        }
        self.allowance.step()?;
        let verdict = 'play: {
            for &option in &draft.options[hand as usize] {
                if self.as_good(hand, option, g)? {
                    break 'play false;
                }
            }
            for at in self.span(g, !hand) {
                if self.as_good_as_draft(!hand, self.pool[at], draft)? {
                    break 'play false;
                }
            }
            true
        };
        self.forms[g.index() as usize].verdicts[hand as usize] = draft.stamp | u32::from(verdict);
        Ok(verdict)
    }

    fn next_stamp(&mut self) -> u32 {
        if self.drafts == u32::MAX / 2 {
            self.forms.iter_mut().for_each(|form| form.verdicts = [0; 2]);
            self.drafts = 0;
        }
        self.drafts += 1;
        2 * self.drafts
    }
}
