//! A bounded queue in front of a few desks, at which work is done off the server's thread.

use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use axum::http::StatusCode;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    task,
};

use super::Refusal;

/// The most requests in a lane, at work or waiting.
const PLACES: usize = 32;

/// Each desk has a `T` to work with. Requests are seated in the order in which they came.
pub struct Lane<T> {
    places: Arc<Semaphore>,
    vacancies: Arc<Semaphore>,
    tools: Arc<Mutex<Vec<T>>>,
}

/// A request's turn. Dropping it lets in the next.
pub struct Desk<T> {
    tool: Option<T>,
    home: Arc<Mutex<Vec<T>>>,
    _permits: [OwnedSemaphorePermit; 2],
}

/// Stands for whoever wants a result: once it is dropped, the work is cancelled.
#[derive(Default)]
pub struct Interest(Arc<AtomicBool>);

impl<T: Send + 'static> Lane<T> {
    pub fn new<const DESKS: usize>(tools: [T; DESKS]) -> Self {
        Self {
            places: Semaphore::new(PLACES).into(),
            vacancies: Semaphore::new(DESKS).into(),
            tools: Mutex::new(tools.into()).into(),
        }
    }

    /// Waits for a desk, unless the queue is full.
    pub async fn enter(&self) -> Result<Desk<T>, Refusal> {
        let cause = "too many questions are waiting; try again when some are answered";
        let full = |_| Refusal::new(StatusCode::TOO_MANY_REQUESTS, "queue", cause);
        let place = self.places.clone().try_acquire_owned().map_err(full)?;
        let vacancy = self.vacancies.clone().acquire_owned().await.expect("it is never closed");
        let tool = self.tools.lock().unwrap_or_else(PoisonError::into_inner).pop();
        Ok(Desk { tool, home: self.tools.clone(), _permits: [place, vacancy] })
    }
}

impl<T: Send + 'static> Desk<T> {
    /// Starts `work`, which is given the flag that dropping `interest` sets.
    pub fn start<R: Send + 'static>(
        mut self,
        interest: &Interest,
        work: impl FnOnce(&mut T, Arc<AtomicBool>) -> R + Send + 'static,
    ) -> task::JoinHandle<R> {
        let cancelled = interest.0.clone();
        task::spawn_blocking(move || {
            work(self.tool.as_mut().expect("a desk has a tool"), cancelled)
        })
    }

    /// Does `work`, which is cancelled if the request goes away.
    pub async fn finish<R: Send + 'static>(
        self,
        work: impl FnOnce(&mut T, Arc<AtomicBool>) -> Result<R, Refusal> + Send + 'static,
    ) -> Result<R, Refusal> {
        let interest = Interest::default();
        let failed = |fault| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "server", fault);
        self.start(&interest, work).await.map_err(failed)?
    }
}

impl<T> Drop for Desk<T> {
    fn drop(&mut self) {
        self.home.lock().unwrap_or_else(PoisonError::into_inner).extend(self.tool.take());
    }
}

impl Drop for Interest {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
