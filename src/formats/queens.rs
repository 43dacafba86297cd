//! Placements and puzzles.
