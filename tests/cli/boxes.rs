//! `gridwright boxes`
