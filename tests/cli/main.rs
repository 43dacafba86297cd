//! The binary, driven as a user drives it. `GRIDWRIGHT_BIN` names another build to test.

mod docs;
mod everywhere;
mod run;
mod solve;
