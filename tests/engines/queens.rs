use gridwright::ErrorKind;
use gridwright::queens::{self, Line};

use crate::all_cells;

/// The first attacking pair, by trying every pair.
fn plain_conflict(columns: &[u32]) -> Option<([u32; 2], Line)> {
    let pairs = (0..columns.len() as u32).flat_map(|b| (0..b).map(move |a| [a, b]));
    pairs.into_iter().find_map(|[a, b]| match columns[a as usize].abs_diff(columns[b as usize]) {
        0 => Some(([a, b], Line::Column)),
        across => (across == b - a).then_some(([a, b], Line::Diagonal)),
    })
}

#[test]
fn check_agrees_on_every_tiny_placement() {
    for n in 1..=6 {
        for columns in all_cells(n, n as u8) {
            let columns: Vec<u32> = columns.into_iter().map(u32::from).collect();
            let found = queens::check(&columns).unwrap().map(|found| (found.rows, found.kind));
            assert_eq!(found, plain_conflict(&columns), "{columns:?}");
        }
    }
}

#[test]
fn the_construction_is_valid() {
    for n in (4..=2000).chain([1, 8, 26, 213, 2012, 99_991, 99_999]) {
        let columns: Vec<_> = queens::place(n).unwrap().unwrap().collect();
        assert_eq!((columns.len(), queens::check(&columns)), (n as usize, Ok(None)), "N = {n}");
    }
    assert!(queens::place(2).unwrap().is_none() && queens::place(3).unwrap().is_none());
}

#[test]
fn bad_sizes_are_refused() {
    assert_eq!(queens::place(0).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(queens::place(u32::MAX).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(queens::check(&[]).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(queens::check(&[0, 2]).unwrap_err().kind(), ErrorKind::Invalid);
}
