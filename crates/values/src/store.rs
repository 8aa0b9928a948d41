//! The store of canonical forms.
//!
//! A number is kept as itself, with no options. Any other value is kept as its two lists of
//! options, sorted by name. A hash index finds a form again, so each is stored once.

use std::num::NonZero;
use std::ops::Range;

use crate::cache::Cache;
use crate::cut::Cut;
use crate::limits::{Allowance, Limits, MAX_HEIGHT};
use crate::value::mix;
use crate::{Dyadic, Error, Hand, Value};

pub(crate) struct Form {
    pub(crate) floor: Cut,
    pub(crate) ceiling: Cut,
    /// Where in the pool Left's options start, Right's start, and Right's end.
    bounds: [u32; 3],
    /// The most moves before a number is reached.
    height: u16,
    all_small: bool,
    /// Its ups, and one more than its nimber, if it is no more than these and a number.
    up_star: Option<(i16, NonZero<u16>)>,
    /// Zero until it is first needed.
    pub(crate) negative: Value,
    /// How this value compares with the draft being simplified, for each hand: see `canonical`.
    pub(crate) verdicts: [u32; 2],
}

/// A store of values, with the caches of their arithmetic.
pub struct Values {
    pub(crate) forms: Vec<Form>,
    pub(crate) pool: Vec<Value>,
    /// Open addressing, at most half full. Zero is not indexed, and marks an empty slot.
    index: Vec<Value>,
    pub(crate) sums: Cache<2, Value>,
    pub(crate) comparisons: Cache<2, bool>,
    pub(crate) outcomes: Cache<3, bool>,
    pub(crate) drafts: u32,
    /// Emptied lists, kept to spare the allocator.
    spare_lists: Vec<Vec<Value>>,
    pub(crate) allowance: Allowance,
}

impl Default for Values {
    /// A store with no limit on time or memory.
    fn default() -> Self {
        Self::with_allowance(Allowance::default())
    }
}

impl Values {
    /// A store that asks `limits` for its time and for all but its first 50 kB of memory.
    pub fn new(limits: impl Limits + 'static) -> Self {
        Self::with_allowance(Allowance::new(Box::new(limits)))
    }

    fn with_allowance(allowance: Allowance) -> Self {
        Self {
            forms: vec![Form::of_number(Dyadic::ZERO)],
            pool: Vec::new(),
            index: Vec::new(),
            sums: Cache::default(),
            comparisons: Cache::default(),
            outcomes: Cache::default(),
            drafts: 0,
            spare_lists: Vec::new(),
            allowance,
        }
    }

    /// The value of a number.
    pub fn number(&mut self, number: Dyadic) -> Result<Value, Error> {
        if number == Dyadic::ZERO {
            return Ok(Value::ZERO);
        }
        self.make_room(0)?;
        let slot = self.find(hash_number(number), |known| self.as_number(known) == Some(number));
        if self.index[slot] == Value::ZERO {
            self.index[slot] = self.push(Form::of_number(number));
        }
        Ok(self.index[slot])
    }

    /// The number that `g` is, if it is one.
    #[inline]
    pub fn as_number(&self, g: Value) -> Option<Dyadic> {
        let form = self.form(g);
        (form.height == 0).then(|| form.floor.stop())
    }

    /// The size of the nim heap that `g` is, if it is one.
    pub fn as_nimber(&self, g: Value) -> Option<usize> {
        self.as_up_star(g).filter(|&(ups, _)| ups == 0 && self.is_all_small(g)).map(|(_, n)| n)
    }

    /// The ups and the nimber that `g` adds to its stop, if that is all it is.
    #[inline]
    pub(crate) fn as_up_star(&self, g: Value) -> Option<(i32, usize)> {
        self.form(g).up_star.map(|(ups, above)| (ups.into(), usize::from(above.get() - 1)))
    }

    /// The number at which play stops if `hand` starts and both play for the best stop.
    pub fn stop(&self, g: Value, hand: Hand) -> Dyadic {
        match hand {
            Hand::Left => self.form(g).ceiling.stop(),
            Hand::Right => self.form(g).floor.stop(),
        }
    }

    /// Whether in every follower either both players can move or neither can.
    pub fn is_all_small(&self, g: Value) -> bool {
        self.form(g).all_small
    }

    /// The options of `hand` in the canonical form. Those of a number are left out: while anything
    /// else remains to be played, nobody needs to move in one.
    #[inline]
    pub fn options(&self, g: Value, hand: Hand) -> &[Value] {
        &self.pool[self.span(g, hand)]
    }

    /// The one option that [`options`](Self::options) leaves out, if `g` is a number that has it.
    pub fn number_option(&mut self, g: Value, hand: Hand) -> Result<Option<Value>, Error> {
        let Some(number) = self.as_number(g) else { return Ok(None) };
        let (gain, step) = match hand {
            Hand::Left => (number, -number.grain()),
            Hand::Right => (-number, number.grain()),
        };
        let movable = gain > Dyadic::ZERO || !number.is_integer();
        movable.then(|| self.number(number.plus(step)?)).transpose()
    }

    /// The options of `hand` in the canonical form, those of a number too.
    pub fn all_options(&mut self, g: Value, hand: Hand) -> Result<Vec<Value>, Error> {
        let last = self.number_option(g, hand)?;
        Ok(self.options(g, hand).iter().copied().chain(last).collect())
    }

    #[inline]
    pub(crate) fn form(&self, g: Value) -> &Form {
        &self.forms[g.index() as usize]
    }

    /// Where the options lie in the pool, for loops that must not borrow the store.
    #[inline]
    pub(crate) fn span(&self, g: Value, hand: Hand) -> Range<usize> {
        let bounds = &self.form(g).bounds;
        bounds[hand as usize] as usize..bounds[hand as usize + 1] as usize
    }

    /// Lends an empty list for each hand.
    pub(crate) fn with_lists<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut [Vec<Value>; 2]) -> T,
    ) -> T {
        let mut lists = Hand::BOTH.map(|_| self.spare_lists.pop().unwrap_or_default());
        let result = work(self, &mut lists);
        for mut list in lists {
            list.clear();
            self.spare_lists.push(list);
        }
        result
    }

    /// The floor and ceiling of `{left|right}`, unless they cross, which makes it a number.
    ///
    /// By number avoidance, `x >= G` unless some Left option of `G` is at least `x`.
    pub(crate) fn cuts(&self, left: &[Value], right: &[Value]) -> (Cut, Cut) {
        let floor = right.iter().map(|&g| self.form(g).ceiling).min();
        let ceiling = left.iter().map(|&g| self.form(g).floor).max();
        (floor.unwrap_or(Cut::ABOVE_ALL), ceiling.unwrap_or(Cut::BELOW_ALL))
    }

    /// Names a form that is canonical and not a number.
    pub(crate) fn intern(
        &mut self,
        left: &mut [Value],
        right: &mut [Value],
    ) -> Result<Value, Error> {
        left.sort_unstable();
        right.sort_unstable();
        let (left, right) = (&*left, &*right);
        self.make_room(left.len() + right.len())?;
        let slot = self.find(hash_options(left, right), |known| {
            self.options(known, Hand::Left) == left && self.options(known, Hand::Right) == right
        });
        if self.index[slot] != Value::ZERO {
            return Ok(self.index[slot]);
        }

        let options = || left.iter().chain(right).map(|&option| self.form(option));
        let height = 1 + options().map(|form| form.height).max().unwrap_or(0);
        if usize::from(height) > MAX_HEIGHT {
            return Err(Error::TooHigh);
        }
        let all_small = options().all(|form| form.all_small);
        let (floor, ceiling) = self.cuts(left, right);
        let bounds =
            [0, left.len(), left.len() + right.len()].map(|n| (self.pool.len() + n) as u32);
        self.pool.extend(left.iter().chain(right));
        let (negative, verdicts) = Default::default();
        let up_star = (floor.stop() == ceiling.stop())
            .then(|| self.up_star_with(floor.stop(), left, right))
            .flatten()
            .map(|(ups, nimber)| (ups as i16, NonZero::<u16>::MIN.saturating_add(nimber as u16)));
        let form = Form { floor, ceiling, bounds, height, all_small, up_star, negative, verdicts };
        self.index[slot] = self.push(form);
        Ok(self.index[slot])
    }

    /// The ups and the nimber that a canonical form adds to `number`, if that is all it is.
    ///
    /// Less the number, `*n` is `{0,...,*(n-1)|0,...,*(n-1)}` and `^*` is `{0,*|0}`. Any other with
    /// ups is `{0|G}`, where `G` has one up fewer and a star more.
    fn up_star_with(
        &self,
        number: Dyadic,
        left: &[Value],
        right: &[Value],
    ) -> Option<(i32, usize)> {
        let parts = |g| self.as_up_star(g).filter(|_| self.stop(g, Hand::Left) == number);
        let first_nimbers = |options: &[Value]| {
            let among = |&g: &Value| parts(g).is_some_and(|(ups, n)| ups == 0 && n < options.len());
            options.iter().all(among).then_some(options.len())
        };
        let beyond = |g, sign: i32| {
            parts(g).filter(|(ups, _)| ups * sign >= 0).map(|(ups, n)| (ups + sign, n ^ 1))
        };
        match (first_nimbers(left), first_nimbers(right), left, right) {
            (Some(one), Some(other), ..) if one == other => Some((0, one)),
            (Some(2), Some(1), ..) => Some((1, 1)),
            (Some(1), Some(2), ..) => Some((-1, 1)),
            (Some(1), None, _, &[g]) => beyond(g, 1),
            (None, Some(1), &[g], _) => beyond(g, -1),
            _ => None,
        }
    }

    fn push(&mut self, form: Form) -> Value {
        self.forms.push(form);
        Value::from_index(self.forms.len() as u32 - 1)
    }

    /// The slot that holds the value which `matches`, or else the empty slot where it belongs.
    #[inline]
    fn find(&self, hash: u64, matches: impl Fn(Value) -> bool) -> usize {
        let mut slot = (hash >> (64 - self.index.len().trailing_zeros())) as usize;
        while self.index[slot] != Value::ZERO && !matches(self.index[slot]) {
            slot = (slot + 1) & (self.index.len() - 1);
        }
        slot
    }

    /// Makes room for one more form with so many options.
    #[inline]
    fn make_room(&mut self, options: usize) -> Result<(), Error> {
        if self.forms.len().max(self.pool.len() + options) >= 1 << 31 {
            return Err(Error::OutOfMemory);
        }
        self.allowance.make_room(&mut self.forms, 1)?;
        self.allowance.make_room(&mut self.pool, options)?;
        if 2 * self.forms.len() > self.index.len() { self.grow_index() } else { Ok(()) }
    }

    #[cold]
    fn grow_index(&mut self) -> Result<(), Error> {
        let slots = (2 * self.index.len()).max(256);
        self.allowance.reserve::<Value>(slots)?;
        let mut other = std::mem::replace(&mut self.index, vec![Value::ZERO; slots]);
        let filled = (1..self.forms.len() as u32).map(Value::from_index).try_for_each(|g| {
            let hash = match self.as_number(g) {
                Some(number) => hash_number(number),
                None => hash_options(self.options(g, Hand::Left), self.options(g, Hand::Right)),
            };
            let slot = self.find(hash, |_| false);
            self.index[slot] = g;
            self.allowance.step()
        });
        if filled.is_err() {
            std::mem::swap(&mut self.index, &mut other);
        }
        self.allowance.release::<Value>(other.len());
        filled
    }
}

impl Form {
    fn of_number(number: Dyadic) -> Self {
        Self {
            floor: Cut::above(number),
            ceiling: Cut::below(number),
            bounds: [0; 3],
            height: 0,
            all_small: number == Dyadic::ZERO,
            up_star: Some((0, NonZero::<u16>::MIN)),
            negative: Value::ZERO,
            verdicts: [0; 2],
        }
    }
}

fn hash_number(number: Dyadic) -> u64 {
    mix(mix(0, number.units() as u64), 0)
}

fn hash_options(left: &[Value], right: &[Value]) -> u64 {
    let start = mix(0, left.len() as u64);
    left.iter().chain(right).fold(start, |hash, option| mix(hash, option.index().into()))
}
