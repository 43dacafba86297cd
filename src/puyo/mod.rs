//! Puyo Puyo by the rules of Tsu: chains, scores, moves, garbage and puzzles.
//!
//! A field has 6 columns and 13 rows. Columns count from 0 at the left and rows from 0 at the
//! floor. Row 12 is hidden: its puyos fall, but nothing pops there. Groups of four or more pop, and
//! take the garbage beside them along. Floating puyos fall before anything else happens.
//!
//! ```
//! use gridwright::puyo::Field;
//!
//! // . . B . . .
//! // . . B B Y B
//! // R R R R B B
//! let mut field = Field::from_bytes(&[
//!     0, 0, 3, 0, 0, 0,
//!     0, 0, 3, 3, 4, 3,
//!     1, 1, 1, 1, 3, 3,
//! ])?;
//! let chain = field.simulate();
//! assert_eq!((chain.chains, chain.score), (2, 700));
//! # Ok::<(), gridwright::Error>(())
//! ```

mod batch;
mod cells;
mod columns;
mod field;
mod goal;
mod moves;
mod notation;
mod packed;
mod reach;
mod score;
mod simulate;
mod solve;

#[cfg(feature = "formats")]
pub use crate::formats::puyo::{Replay, Site, Turn};
pub use batch::simulate_many;
#[cfg(feature = "formats")]
pub(crate) use field::LETTERS;
pub use field::{Color, Field, Puyo};
pub use goal::Goal;
#[cfg(feature = "formats")]
pub(crate) use goal::{Kind, Measure, Target};
pub use moves::{Move, Pair, Placement, Rotation, Trigger};
pub use score::{Chain, Nuisance};
pub use simulate::Step;
pub use solve::{Solution, Solutions, Solver};
