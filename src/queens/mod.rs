//! N queens on an N × N board, none attacking another.
//!
//! A placement gives each row's column, counted from 0.
//!
//! ```
//! use gridwright::queens;
//!
//! // . Q . .
//! // . . . Q
//! // Q . . .
//! // . . Q .
//! let columns: Vec<u32> = queens::place(4)?.unwrap().collect();
//! assert_eq!(columns, [1, 3, 0, 2]);
//! assert_eq!(queens::check(&columns)?, None);
//! # Ok::<(), gridwright::Error>(())
//! ```

mod batch;
mod check;
mod complete;
mod count;
mod list;
mod local;
mod place;

#[cfg(feature = "formats")]
pub use crate::files::checkpoint::Tracker;
pub use check::{Conflict, Line, check, check_until};
pub use complete::Puzzle;
pub use count::{Count, MAX_COUNT_N, Scheme, count};
pub use list::{Solutions, solutions};
pub use local::{place_random, place_random_until};
pub use place::{Construction, place};

use crate::{Error, Result};

/// The largest board that can be placed, checked or completed.
pub const MAX_N: u32 = 1_000_000_000;

/// Refuses a board size outside `1..=max`.
pub(crate) fn size(n: u64, max: u32) -> Result<u32> {
    match u32::try_from(n) {
        Ok(0) => Err(Error::invalid("N must be at least 1")),
        Ok(n) if n <= max => Ok(n),
        _ => Err(Error::too_large(format!("N = {n} is past the limit of {max}"))),
    }
}
