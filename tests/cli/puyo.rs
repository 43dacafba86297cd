//! `gridwright puyo`
