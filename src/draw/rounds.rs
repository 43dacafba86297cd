//! The rounds of a cascade.
