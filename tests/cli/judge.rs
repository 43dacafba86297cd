//! `gridwright judge`
