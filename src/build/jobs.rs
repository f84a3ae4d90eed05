//! Works out which books a run makes and what each is called, and builds them side by side.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use super::{Built, Output, Services};
use crate::diagnostic::Errors;
use crate::files;
use crate::spec::{Child, SpecFile};

/// One book to build.
pub struct Job<'a> {
    pub spec: &'a SpecFile,
    pub child: Option<&'a Child>,
    /// Its files' name, without an ending.
    stem: String,
}

/// One of several equal parts of a run.
#[derive(Clone, Copy)]
pub struct Shard {
    /// From 1.
    number: NonZeroUsize,
    of: NonZeroUsize,
}

pub struct Run<'a> {
    pub jobs: Vec<Job<'a>>,
}

impl<'a> Job<'a> {
    pub fn new(spec: &'a SpecFile, child: Option<&'a Child>) -> Self {
        let own = &spec.stem;
        Self {
            spec,
            child,
            stem: child.map_or(own.clone(), |child| format!("{own}-{}", files::slug(child.name()))),
        }
    }

    /// What to call it in a message.
    pub fn label(&self) -> String {
        let spec = format!("`{}`", self.spec.path.display());
        match self.child.map(Child::name) {
            Some("") => format!("{spec} for a row with no name"),
            Some(name) => format!("{spec} for {}", name.escape_debug()),
            None => spec,
        }
    }

    pub fn build(&self, output: &Output, services: Services) -> Result<Built, Errors> {
        super::surviving(&self.label(), || {
            let parse = || match services.cache {
                Some(_) => self.spec.parse_with_fingerprint(self.child),
                None => Ok((self.spec.parse(self.child)?, Vec::new())),
            };
            let (book, fingerprint) = services.stage("spec", parse)?;
            super::book(book, &fingerprint, output, &self.stem, services)
        })
    }
}

impl<'a> Run<'a> {
    /// Each spec once, or once for each child. Names are settled before the run is split, so that
    /// shards never write the same file.
    pub fn new(specs: &'a [SpecFile], children: Option<&'a [Child]>, shard: Option<Shard>) -> Self {
        let children: Vec<_> =
            children.map_or(vec![None], |children| children.iter().map(Some).collect());
        let mut taken = BTreeSet::new();
        let jobs =
            specs.iter().flat_map(|spec| children.iter().map(move |&child| Job::new(spec, child)));
        let named = jobs.map(|job| Job { stem: claim(&job.stem, &mut taken), ..job }).enumerate();
        let mine = named
            .filter(|(i, _)| shard.is_none_or(|shard| *i % shard.of + 1 == shard.number.get()));
        Self { jobs: mine.map(|(_, job)| job).collect() }
    }

    /// All pages of all books share `pool`. Only a few books are open at a time, so memory does
    /// not grow with their number. `done` hears of them in their order.
    pub fn build(
        &self,
        pool: &rayon::ThreadPool,
        output: &Output,
        services: Services,
        mut done: impl FnMut(&Job, Result<Built, Errors>),
    ) {
        let (next, (finished, results)) = (AtomicUsize::new(0), mpsc::channel());
        let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&i| i < self.jobs.len());
        let build = |i: usize| (i, pool.install(|| self.jobs[i].build(output, services)));
        std::thread::scope(|scope| {
            let drive = |_| {
                let (finished, jobs) = (finished.clone(), std::iter::from_fn(take));
                let work = move || jobs.map(build).for_each(|result| drop(finished.send(result)));
                std::thread::Builder::new().spawn_scoped(scope, work).ok()
            };
            // With fewer drivers than hoped for, the run is only slower.
            (0..pool.current_num_threads().min(self.jobs.len())).filter_map(drive).for_each(drop);
            drop(finished);
            let (mut early, mut due) = (BTreeMap::new(), 0);
            for (i, result) in results.into_iter().chain(std::iter::from_fn(take).map(build)) {
                early.insert(i, result);
                while let Some(result) = early.remove(&due) {
                    done(&self.jobs[due], result);
                    due += 1;
                }
            }
        });
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let parts = typed.split_once('/').and_then(|(number, of)| {
            Some(Self { number: number.parse().ok()?, of: of.parse().ok()? })
        });
        parts.filter(|shard| shard.number <= shard.of).ok_or("write it as I/N, from 1/N to N/N")
    }
}

/// `stem`, numbered if it would name another book's file, even on a disk that ignores letter case.
fn claim(stem: &str, taken: &mut BTreeSet<String>) -> String {
    let files = |stem: &str| {
        ["", "-cover", "-booklet", "-answers"].map(|suffix| stem.to_lowercase() + suffix)
    };
    let mut names =
        std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem}-{number}")));
    let free =
        names.find(|name| files(name).iter().all(|file| !taken.contains(file))).unwrap_or_default();
    taken.extend(files(&free));
    free
}
