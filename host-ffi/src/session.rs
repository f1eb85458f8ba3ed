//! What a `taquin_host` stands for, and what every call does on its way in: it checks the handle, notices a fork and
//! catches a panic.

use crate::family::Family;
use host::{Clock, Error, Host, OwnedTable, Searcher, Settings};
use std::ffi::CString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, TryLockError};
use std::time::Duration;
use taquin::status::{
    Refusal, Result, TAQUIN_BAD_ARGUMENT, TAQUIN_BAD_HANDLE, TAQUIN_BAD_POINTER, TAQUIN_INTERNAL_ERROR,
    TAQUIN_MEMORY_TOO_SMALL, TAQUIN_PAUSED, TAQUIN_WRONG_STATE, taquin_status,
};
use taquin_core::Label;

const KIND: usize = u32::from_le_bytes(*b"host") as usize;

/// A solver with its memory, threads, clock and tables.
pub struct taquin_host(());

/// What a `taquin_host` pointer points to.
#[repr(C)]
pub(crate) struct Handle {
    /// The kind mixed with the address, as in libtaquin's handles.
    seal: usize,
    pub(crate) cancel: Arc<AtomicBool>,
    /// As it was made, so that it can be shared during a call.
    pub(crate) family: Arc<Family>,
    pub(crate) session: Mutex<Session>,
}

/// A part of a long call: it works until the clock pauses, and gives the call's status.
type Step = Box<dyn FnMut(&mut Session, &mut Clock) -> Result<taquin_status>>;

pub(crate) struct Session {
    pub(crate) family: Arc<Family>,
    /// The first has the started board, and the others serve batches.
    pub(crate) searchers: Vec<Searcher>,
    /// The time between two pauses.
    pause: Duration,
    paused: Option<(Step, Clock)>,
    pub(crate) last: LastCall,
    pub(crate) warning: Option<CString>,
}

/// What the last call has done, and what its outputs point to.
#[derive(Default)]
pub(crate) struct LastCall {
    pub(crate) nodes_before: u64,
    pub(crate) done: usize,
    pub(crate) building_permille: u32,
    pub(crate) moves: Vec<host::Move>,
    pub(crate) boards: Vec<Label>,
    pub(crate) distances: Vec<u32>,
    pub(crate) table: Option<OwnedTable>,
}

impl Handle {
    pub(crate) fn create(family: Arc<Family>, mut settings: Settings, pause: Duration) -> *mut taquin_host {
        settings.tables = Arc::clone(&family.tables);
        let cancel = Arc::clone(&settings.cancel);
        let session = Session {
            family: Arc::clone(&family),
            searchers: vec![Searcher::new(Host::new(settings))],
            pause,
            paused: None,
            last: LastCall::default(),
            warning: None,
        };
        let mut handle = Box::new(Self { seal: 0, cancel, family, session: Mutex::new(session) });
        handle.seal = (&raw const *handle).addr() ^ KIND;
        Box::into_raw(handle).cast()
    }

    pub(crate) unsafe fn find<'a>(host: *const taquin_host) -> Result<&'a Self> {
        let handle = host.cast::<Self>();
        if handle.is_null() {
            Err(Refusal(TAQUIN_BAD_POINTER))
        } else if handle.is_aligned() && handle.cast::<usize>().read() == handle.addr() ^ KIND {
            Ok(&*handle)
        } else {
            Err(Refusal(TAQUIN_BAD_HANDLE))
        }
    }

    /// A host that is in a call, or that a panic has left in doubt, is leaked.
    pub(crate) unsafe fn destroy(host: *mut taquin_host) -> Result<taquin_status> {
        Self::find(host)?.enter(|_| Ok(0))?;
        host.cast::<usize>().write_volatile(0);
        drop(Box::from_raw(host.cast::<Self>()));
        Ok(0)
    }

    /// Gives `body` the session, as it was left.
    pub(crate) fn enter(&self, body: impl FnOnce(&mut Session) -> Result<taquin_status>) -> Result<taquin_status> {
        let mut session = self.session.try_lock().map_err(|refusal| match refusal {
            TryLockError::WouldBlock => Refusal(TAQUIN_WRONG_STATE),
            TryLockError::Poisoned(_) => Refusal(TAQUIN_INTERNAL_ERROR),
        })?;
        if session.family.is_inherited() {
            session.move_to_child();
        }
        body(&mut session)
    }
}

/// Runs the body of a C function.
pub(crate) fn guarded(body: impl FnOnce() -> Result<taquin_status>) -> taquin_status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(status) | Err(Refusal(status))) => status,
        Err(_) => TAQUIN_INTERNAL_ERROR,
    }
}

/// Gives `body` the session for a new call, which ends a paused one and any cancel.
pub(crate) unsafe fn begin(
    host: *mut taquin_host,
    body: impl FnOnce(&mut Session) -> Result<taquin_status>,
) -> Result<taquin_status> {
    let handle = Handle::find(host)?;
    handle.enter(|session| {
        handle.cancel.store(false, Relaxed);
        session.paused = None;
        session.searchers.iter_mut().for_each(Searcher::abandon);
        session.last = LastCall { nodes_before: session.searcher().cost().nodes, ..LastCall::default() };
        body(session)
    })
}

impl Session {
    pub(crate) fn searcher(&mut self) -> &mut Searcher {
        &mut self.searchers[0]
    }

    pub(crate) fn host(&self) -> Arc<Host> {
        Arc::clone(self.searchers[0].host())
    }

    /// Makes the first step of a long call.
    pub(crate) fn run(
        &mut self,
        clock: Clock,
        step: impl FnMut(&mut Session, &mut Clock) -> Result<taquin_status> + 'static,
    ) -> Result<taquin_status> {
        self.paused = Some((Box::new(step), clock));
        self.resume()
    }

    pub(crate) fn resume(&mut self) -> Result<taquin_status> {
        let (mut step, clock) = self.paused.take().ok_or(Refusal(TAQUIN_WRONG_STATE))?;
        let mut clock = clock.pausing_at(clock.elapsed().saturating_add(self.pause));
        let status = step(self, &mut clock)?;
        if status == TAQUIN_PAUSED {
            self.paused = Some((step, clock));
        }
        Ok(status)
    }

    fn move_to_child(&mut self) {
        self.family = self.family.here();
        let host = Host::new(Settings { tables: Arc::clone(&self.family.tables), ..self.host().settings().clone() });
        self.searchers.iter_mut().for_each(|searcher| searcher.move_to_child(Arc::clone(&host)));
        // A paused build has the parent's threads.
        std::mem::forget(self.paused.take());
    }
}

/// Starts the clock of a time limit. One too long for a `Duration` is none.
pub(crate) fn clock_for(seconds: f64) -> Result<Clock> {
    if seconds.is_nan() || seconds < 0.0 {
        return Err(Refusal(TAQUIN_BAD_ARGUMENT));
    }
    Ok(Clock::start(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)))
}

/// The status of one of the host's errors.
pub(crate) fn refusal(error: Error) -> Refusal {
    match error {
        Error::Core(error) => error.into(),
        Error::Memory { .. } | Error::Buffer { .. } => Refusal(TAQUIN_MEMORY_TOO_SMALL),
        // No C call names a file to read.
        Error::Io(_) => Refusal(TAQUIN_INTERNAL_ERROR),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::family::Folder;

    #[test]
    fn a_panic_is_an_internal_error_and_its_host_answers_no_more() {
        let host = Handle::create(Family::new(Folder::None), Settings::default(), Duration::MAX);
        assert_eq!(guarded(|| unsafe { begin(host, |_| Ok(0)) }), 0);
        assert_eq!(guarded(|| unsafe { begin(host, |_| panic!("a planted bug")) }), TAQUIN_INTERNAL_ERROR);
        assert_eq!(guarded(|| unsafe { begin(host, |_| Ok(0)) }), TAQUIN_INTERNAL_ERROR);
        unsafe { crate::solve::taquin_host_free(host) };
    }
}
