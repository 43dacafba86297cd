//! The readers, which gridwright keeps private, compiled again for the fuzz targets.
//!
//! From the repository's root, after `cargo install cargo-fuzz`:
//! `cargo +nightly fuzz run --fuzz-dir .fuzz --sanitizer none TARGET -- -max_total_time=600`.
//! Small valid files in `.fuzz/corpus/TARGET/` give it a start.

#![allow(dead_code, unexpected_cfgs, unused_imports)]

#[path = "../../src/formats"]
pub mod formats {
    pub mod board;
    pub mod mask;
    pub mod puyo;
    pub mod text;
}

#[path = "../../src/cascade/mod.rs"]
pub mod cascade;
#[path = "../../src/error.rs"]
mod error;
#[path = "../../src/mask/mod.rs"]
pub mod mask;
#[path = "../../src/puyo/mod.rs"]
pub mod puyo;
#[path = "../../src/simd.rs"]
mod simd;

pub use error::{Error, ErrorKind};
pub use simd::simd_level;

type Result<T, E = Error> = std::result::Result<T, E>;
