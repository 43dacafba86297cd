//! `gridwright cascade`
