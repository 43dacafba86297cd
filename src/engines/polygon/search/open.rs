//! The nodes that wait to be split.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::node::Node;
use crate::{Error, Result};

/// Past this many nodes, 32 MB, the search goes depth first, which takes next to no memory.
const MOST_RANKED: usize = 1 << 18;

#[derive(Default)]
pub struct Open {
    ranked: BinaryHeap<ByBound>,
    overflow: Vec<Node>,
}

impl Open {
    /// For the few nodes that one step adds.
    #[inline(always)]
    pub fn make_room(&mut self) -> Result<()> {
        const STEP: usize = 8;
        let is_full = self.ranked.len() + STEP > MOST_RANKED;
        let grown =
            if is_full { self.overflow.try_reserve(STEP) } else { self.ranked.try_reserve(STEP) };
        grown.map_err(|_| Error::too_large("not enough memory"))
    }

    #[inline(always)]
    pub fn push(&mut self, node: Node) {
        if self.ranked.len() < MOST_RANKED {
            self.ranked.push(ByBound(node));
        } else {
            self.overflow.push(node);
        }
    }

    /// The next node, while there may be one with a bound above `target`.
    #[inline(always)]
    pub fn pop(&mut self, target: f64) -> Option<Node> {
        let best = || self.ranked.pop().map(|ByBound(node)| node).filter(|it| it.bound > target);
        self.overflow.pop().or_else(best)
    }

    /// The greatest bound, or 0.
    pub fn bound(&self) -> f64 {
        let nodes = self.ranked.peek().map(|ByBound(node)| node).into_iter().chain(&self.overflow);
        nodes.map(|node| node.bound).fold(0.0, f64::max)
    }
}

struct ByBound(Node);

impl Ord for ByBound {
    fn cmp(&self, other: &Self) -> Ordering {
        // Positive floats are in the order of their bits.
        self.0.bound.to_bits().cmp(&other.0.bound.to_bits())
    }
}

impl PartialOrd for ByBound {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for ByBound {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for ByBound {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::polygon::plane::Frame;

    #[test]
    fn no_node_is_lost_past_the_cap() {
        let mut open = Open::default();
        let count = MOST_RANKED + 10;
        for nth in 1..=count {
            let sides = Default::default();
            let (bound, frame) = (nth as f64, Frame::at(0.0));
            open.push(Node {
                bound,
                frame,
                tan: 0.0,
                low: sides,
                high: sides,
                longest: [1.0; 2],
                part: 0,
                is_inside: true,
            });
        }
        assert_eq!((open.ranked.len(), open.bound()), (MOST_RANKED, count as f64));
        assert_eq!(std::iter::from_fn(|| open.pop(5.0)).count(), count - 5);
    }
}
