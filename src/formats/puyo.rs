//! Puyo Puyo fields as text and as links.
