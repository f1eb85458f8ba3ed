//! What hosts that were made from one another share, within one process.

use host::{Cache, Tables, lock};
use std::collections::VecDeque;
use std::ffi::CString;
use std::path::PathBuf;
use std::process;
use std::sync::{Arc, Mutex, Weak};

/// A caller that never reads the warnings must not make them pile up.
const MOST_WARNINGS: usize = 16;

/// Which folder has the cache.
pub(crate) enum Folder {
    None,
    Given(PathBuf),
    OfUser,
}

#[derive(Default)]
struct Warnings(Mutex<VecDeque<CString>>);

impl Warnings {
    fn add(&self, warning: String) {
        let mut warnings = lock(&self.0);
        if warnings.len() < MOST_WARNINGS {
            warnings.extend(CString::new(warning));
        }
    }
}

pub(crate) struct Family {
    process: u32,
    pub(crate) tables: Arc<Tables>,
    warnings: Arc<Warnings>,
    /// What stands for this family in a forked child. Only children lock it.
    in_child: Mutex<Weak<Family>>,
}

impl Family {
    pub(crate) fn new(folder: Folder) -> Arc<Self> {
        let warnings = Arc::<Warnings>::default();
        let cache = match folder {
            Folder::None => None,
            Folder::Given(path) => Some(Cache::new(path)),
            Folder::OfUser => Cache::of_user().unwrap_or_else(|cause| {
                warnings.add(format!("tables cannot be cached: {cause}"));
                None
            }),
        };
        Self::with(warnings, |warn| {
            Tables::new(cache.map(|mut cache| {
                cache.warn = warn;
                cache
            }))
        })
    }

    fn with(warnings: Arc<Warnings>, tables: impl FnOnce(host::Warn) -> Tables) -> Arc<Self> {
        let heard = Arc::clone(&warnings);
        let tables = Arc::new(tables(Arc::new(move |warning| heard.add(warning))));
        Arc::new(Self { process: process::id(), tables, warnings, in_child: Mutex::default() })
    }

    /// Whether it was made before a fork, so that its locks may be held by threads that are gone.
    pub(crate) fn is_inherited(&self) -> bool {
        self.process != process::id()
    }

    /// Itself, or in a forked child the family that has its tables.
    pub(crate) fn here(self: &Arc<Self>) -> Arc<Self> {
        if !self.is_inherited() {
            return Arc::clone(self);
        }
        let mut in_child = lock(&self.in_child);
        if let Some(family) = in_child.upgrade() {
            return family.here();
        }
        let family = Self::with(Arc::default(), |warn| self.tables.for_child(warn));
        *in_child = Arc::downgrade(&family);
        family
    }

    pub(crate) fn next_warning(&self) -> Option<CString> {
        lock(&self.warnings.0).pop_front()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // The tables would wait for a writer that is not in this process.
        if self.is_inherited() {
            std::mem::forget(Arc::clone(&self.tables));
        }
    }
}
