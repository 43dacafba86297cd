//! Work on several threads, whose results come in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::pace::Stop;

/// How long the calling thread waits for a result before it asks again whether to stop.
const PATIENCE: Duration = Duration::from_millis(50);
/// Threads wait once so many results do, which would otherwise fill the memory.
const BACKLOG: usize = 64;

pub fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Does `work` for each index below `count`, and gives `deliver` the results in order, on the
/// calling thread. Once `deliver` breaks, each thread ends with the work that it has in hand.
#[cfg(any(test, feature = "problems"))]
pub fn in_order<R: Send, B>(
    count: usize,
    threads: NonZeroUsize,
    work: impl Fn(usize) -> R + Sync,
    deliver: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    in_order_until(count, threads, &mut || false, |index, _| work(index), deliver)
}

/// As [`in_order`], for work that can be cut short. Only the calling thread asks `stop`, and
/// `work` hears its answer through a function of its own, which is also true after a break.
pub fn in_order_until<R: Send, B>(
    count: usize,
    threads: NonZeroUsize,
    stop: Stop,
    work: impl Fn(usize, Stop) -> R + Sync,
    mut deliver: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Relaxed)).filter(|&index| index < count);
    let threads = threads.get().min(count);
    if threads > 1 {
        let is_off = AtomicBool::new(false);
        let work = |index| (index, work(index, &mut || is_off.load(Relaxed)));
        thread::scope(|scope| {
            let (sender, results) = mpsc::sync_channel(BACKLOG);
            for sender in std::iter::repeat_n(sender, threads) {
                let worker =
                    move || std::iter::from_fn(take).all(|it| sender.send(work(it)).is_ok());
                // If no thread starts, the work is done below.
                let _ = thread::Builder::new().spawn_scoped(scope, worker);
            }
            let watch = &mut || is_off.store(is_off.load(Relaxed) || stop(), Relaxed);
            let delivered = reorder(results, watch, &mut deliver);
            is_off.store(true, Relaxed);
            delivered
        })?;
    }
    std::iter::from_fn(take).try_for_each(|index| deliver(work(index, stop)))
}

/// Delivers numbered results in order until the last sender is gone, and calls `watch` meanwhile.
fn reorder<R, B>(
    results: mpsc::Receiver<(usize, R)>,
    watch: &mut dyn FnMut(),
    mut deliver: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let mut early = BTreeMap::new();
    let mut due = 0;
    loop {
        match results.recv_timeout(PATIENCE) {
            Ok((index, result)) => drop(early.insert(index, result)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return ControlFlow::Continue(()),
        }
        watch();
        while let Some(result) = early.remove(&due) {
            deliver(result)?;
            due += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_until_the_break() {
        for threads in [1, 2, 7].map(|threads| NonZeroUsize::new(threads).unwrap()) {
            for count in [0, 1, 2, 500] {
                let work = |index| {
                    (0..index % 5).for_each(|_| thread::yield_now());
                    index
                };
                let mut seen = Vec::new();
                let ended = in_order(count, threads, work, |index| {
                    seen.push(index);
                    if index == 300 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                });
                assert_eq!(seen, Vec::from_iter(0..count.min(301)));
                assert_eq!(ended.is_break(), count == 500);
            }
        }
    }

    #[test]
    fn work_on_every_thread_hears_the_stop() {
        for threads in [1, 3].map(|threads| NonZeroUsize::new(threads).unwrap()) {
            let mut questions = 0..;
            let stop = &mut || questions.next() > Some(1);
            let work = |index, stop: Stop| {
                while !stop() {
                    thread::yield_now();
                }
                index
            };
            assert_eq!(
                in_order_until(9, threads, stop, work, ControlFlow::Break),
                ControlFlow::Break(0)
            );
        }
    }
}
