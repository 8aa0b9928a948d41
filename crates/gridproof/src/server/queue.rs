//! A bounded queue in front of a few solvers, which work off the server's thread.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use play::calls::Refusal;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{Limits, Monitor, Solver};

/// The most requests in a queue, at work or waiting.
const PLACES: usize = 32;

/// Requests get a solver in the order in which they came.
pub struct Queue {
    places: Arc<Semaphore>,
    turns: Arc<Semaphore>,
    idle: Arc<Mutex<Vec<Solver>>>,
    limits: Limits,
}

/// A request's use of a solver. Dropping it lets in the next.
pub struct Turn {
    solver: Option<Solver>,
    idle: Arc<Mutex<Vec<Solver>>>,
    _permits: [OwnedSemaphorePermit; 2],
}

/// Cancels a search when it is dropped, as it is when the connection closes.
#[derive(Default)]
pub struct CancelOnDrop(pub Monitor);

impl Queue {
    pub fn new(solvers: usize, limits: &Limits) -> Self {
        Self {
            places: Semaphore::new(PLACES).into(),
            turns: Semaphore::new(solvers).into(),
            idle: Mutex::new((0..solvers).map(|_| Solver::new(limits)).collect()).into(),
            limits: limits.clone(),
        }
    }

    /// Waits for a solver, unless the queue is full.
    pub async fn enter(&self) -> Result<Turn, Refusal> {
        let cause = "too many questions are waiting; try again when some are answered";
        let place =
            self.places.clone().try_acquire_owned().or(Err(Refusal::new(429, "queue", cause)))?;
        let turn = self.turns.clone().acquire_owned().await.expect("it is never closed");
        let solver = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        Ok(Turn { solver, idle: self.idle.clone(), _permits: [place, turn] })
    }

    /// The limits of one request.
    pub fn limits(&self, time: Duration, monitor: &Monitor) -> Limits {
        self.limits.clone().time(time).monitor(monitor)
    }
}

impl Turn {
    pub const fn solver(&mut self) -> &mut Solver {
        self.solver.as_mut().expect("each turn has a solver")
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).extend(self.solver.take());
    }
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
