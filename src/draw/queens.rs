//! Queens on a board.
