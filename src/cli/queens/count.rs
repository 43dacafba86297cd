//! `gridwright queens count`

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::HumanDuration;

use super::Style;
use crate::cli::interrupt::on_interrupt;
use crate::cli::{Exit, output};
use crate::files::checkpoint;
use crate::queens::{Count, MAX_COUNT_N, size};
use crate::{ErrorKind, Result};

const SECOND: Duration = Duration::from_secs(1);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Count the solutions, on all cores
#[derive(clap::Args)]
pub struct Args {
    /// The size of the board, up to 32
    n: u64,
    /// Count solutions that rotations and reflections turn into each other as one
    #[arg(long)]
    unique: bool,
    /// Save the state here every second, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Do only part I of M, and print its record for `queens merge`
    #[arg(long, value_name = "I/M", value_parser = shard)]
    shard: Option<(u32, u32)>,
}

fn shard(text: &str) -> Result<(u32, u32), &'static str> {
    match text.split_once('/').map(|(index, shards)| (index.parse(), shards.parse())) {
        Some((Ok(index @ 1..), Ok(shards))) if index <= shards => Ok((index - 1, shards)),
        _ => Err("expected I/M with I from 1 to M, such as 3/100"),
    }
}

pub fn run(args: &Args, style: Style, out: &mut dyn Write) -> Result<Exit> {
    let n = size(args.n, MAX_COUNT_N)?;
    let (index, shards) = args.shard.unwrap_or((0, 1));
    let mut count =
        if args.unique { Count::unique(n) } else { Count::all(n) }?.shard(index, shards)?;
    let path = args.checkpoint.as_deref();
    let save = |count: &Count| path.map_or(Ok(()), |path| checkpoint::save(count, path));
    if let Some(path) = path {
        if let Some(saved) = checkpoint::load(&count, path)? {
            output::note(format!("going on from {:.1}%", 100.0 * saved.progress()));
            count = saved;
        }
        on_interrupt(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
    }

    if !count.is_finished() {
        save(&count)?;
        let ended = watch(&mut count, &save);
        save(&count)?;
        if ended.as_ref().is_err_and(|error| error.kind() == ErrorKind::Stopped) {
            output::note(format!(
                "stopped at {:.1}%; the same command goes on from there",
                100.0 * count.progress()
            ));
            return Ok(Exit::Interrupted);
        }
        ended?;
    }
    match count.solutions().filter(|_| args.shard.is_none()) {
        Some(solutions) => style.write_count(out, n, solutions),
        None => Ok(writeln!(out, "{count}").map(|()| Exit::Answered)?),
    }
}

/// Runs the count with a progress bar, and saves it every second.
fn watch(count: &mut Count, save: &dyn Fn(&Count) -> Result<()>) -> Result<()> {
    const TICKS: f64 = 1e6;
    let bar = output::progress(TICKS as u64, "{wide_bar} {percent:>3}%  {msg}");
    let (start, from) = (Instant::now(), count.progress());
    let (mut seconds, mut saved) = (0, Ok(()));
    let ended = count.run(NonZeroUsize::new(rayon::current_num_threads()), |count| {
        let (elapsed, progress) = (start.elapsed(), count.progress());
        let left = elapsed.as_secs_f64() * (1.0 - progress) / (progress - from);
        let left = HumanDuration(Duration::try_from_secs_f64(left.min(1e18)).unwrap_or(SECOND));
        bar.set_position((progress * TICKS) as u64);
        bar.set_message(format!("about {left} left"));
        if elapsed.as_secs() > seconds {
            if seconds == 0 && left.0 > DAY {
                bar.suspend(|| output::note(format!("this will take about {left}; --checkpoint lets it stop and go on, and --shard spreads it over machines")));
            }
            (seconds, saved) = (elapsed.as_secs(), save(count));
        }
        saved.is_err() || INTERRUPTED.load(Ordering::Relaxed)
    });
    saved.and(ended)
}
