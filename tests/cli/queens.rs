//! `gridwright queens`
