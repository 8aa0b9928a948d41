//! The store keeps to its owner's limits, and stays sound when it meets them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gridproof_values::{Dyadic, Error, Limits, Value, Values};

/// How many more polls are answered with "go on", and how many bytes are left.
#[derive(Clone)]
struct Rations(Arc<[AtomicUsize; 2]>);

impl Rations {
    fn new(polls: usize, bytes: usize) -> Self {
        Self(Arc::new([polls.into(), bytes.into()]))
    }

    fn take(&self, which: usize, amount: usize) -> bool {
        self.0[which].fetch_update(Relaxed, Relaxed, |left| left.checked_sub(amount)).is_ok()
    }
}

impl Limits for Rations {
    fn interrupted(&mut self) -> bool {
        !self.take(0, 1)
    }

    fn reserve(&mut self, bytes: usize) -> bool {
        self.take(1, bytes)
    }

    fn release(&mut self, bytes: usize) {
        self.0[1].fetch_add(bytes, Relaxed);
    }
}

/// A sum of switches of many temperatures, which has `2^count` followers.
fn switches(values: &mut Values, count: u32) -> Result<Value, Error> {
    (0..count).try_fold(Value::ZERO, |total, power| {
        let gain = values.number(Dyadic::new(1 << power, 0)?)?;
        let loss = values.negative(gain)?;
        let switch = values.game(&[gain], &[loss])?;
        values.sum(total, switch)
    })
}

#[test]
fn work_resumes_after_each_limit() {
    let mut free = Values::default();
    let expected = switches(&mut free, 9).and_then(|g| free.notation(g));
    for (which, mut refill, error) in [(0, 3, Error::Interrupted), (1, 20_000, Error::OutOfMemory)]
    {
        let rations = Rations::new(usize::MAX / 2, usize::MAX / 2);
        rations.0[which].store(0, Relaxed);
        let mut values = Values::new(rations.clone());
        assert_eq!(switches(&mut values, 9), Err(error));
        let total = loop {
            rations.0[which].fetch_add(refill, Relaxed);
            refill += refill / 2;
            match switches(&mut values, 9) {
                Ok(total) => break total,
                Err(again) => assert_eq!(again, error),
            }
        };
        rations.0[which].store(usize::MAX / 2, Relaxed);
        assert_eq!(values.notation(total), expected);
    }
}

#[test]
fn an_endless_notation_is_refused() {
    let mut values = Values::default();
    let mut g = values.parse("{1/4294967296|-268435455/4294967296}").unwrap();
    // Each step writes the last value twice, but stores only a few more translations of it.
    for step in 1..=21 {
        let [gain, loss] = [2 * step + 1, -2 * step].map(|x| {
            let x = values.number(Dyadic::new(x, 0).unwrap()).unwrap();
            values.sum(g, x).unwrap()
        });
        g = values.game(&[gain], &[loss]).unwrap();
    }
    assert_eq!(values.notation(g).map(|text| text.len()), Err(Error::TooLong));
}
