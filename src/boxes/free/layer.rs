//! What a rule makes of one picture, or of several that lie over each other.
//!
//! A stack has one rule, but a frame may not show which: one with no NaN can lie among others that
//! have NaN edges. So a frame gives its cells under each rule that its company could call for.

use std::collections::{BTreeMap, BTreeSet};

use crate::engines::mask::Mask;
use crate::{Note, Result};

/// Ends the words for a collar or padding that was sought in vain.
pub const NONE_FOUND: &str = "(none found)";

#[derive(Clone, Debug)]
pub struct Layer {
    /// What it gives by itself.
    pub alone: Reading,
    /// What it gives in some company, where that differs.
    pub among: BTreeMap<Company, Reading>,
    /// What it is to the others.
    pub company: Option<Company>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub mask: Mask,
    /// What made cells free in each picture, in words.
    pub rules: BTreeSet<String>,
    pub specks: Option<Specks>,
}

/// The kinds of frame that set the rule for a stack. A later one outranks an earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Company {
    Photos,
    Measured,
    Gaps,
}

/// What blocked cells inside the picture may be, if they were not meant as obstacles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Specks {
    NoData,
    Shadows,
}

impl Reading {
    pub fn new(mask: Mask, rule: String) -> Self {
        let rules = Some(rule).into_iter().filter(|rule| !rule.is_empty()).collect();
        Self { mask, rules, specks: None }
    }

    /// The rules in one line. It does not say that none was found where another picture had some.
    pub fn rule(&self) -> String {
        let is_found =
            |what| self.rules.iter().any(|it| it.contains(what) && !it.contains(NONE_FOUND));
        let is_belied = |rule: &str| {
            let is_missed = |what| rule.contains(what) && rule.contains(NONE_FOUND);
            ["collar", "padding"].into_iter().any(|what| is_missed(what) && is_found(what))
        };
        let rules = self.rules.iter().map(String::as_str).filter(|rule| !is_belied(rule));
        Vec::from_iter(rules).join("; ")
    }

    fn try_clone(&self) -> Result<Self> {
        Ok(Self { mask: self.mask.try_clone()?, rules: self.rules.clone(), ..*self })
    }

    fn merge(&mut self, other: &Self) -> Result<()> {
        self.rules.extend(other.rules.iter().cloned());
        self.specks = self.specks.max(other.specks);
        self.mask.intersect(&other.mask)
    }
}

impl Layer {
    pub fn new(alone: Reading) -> Self {
        Self { alone, among: BTreeMap::new(), company: None, notes: Vec::new() }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.alone.mask.width(), self.alone.mask.height())
    }

    pub fn change_masks(&mut self, mut change: impl FnMut(Mask) -> Result<Mask>) -> Result<()> {
        for Reading { mask, .. } in self.among.values_mut().chain([&mut self.alone]) {
            *mask = change(std::mem::replace(mask, Mask::blocked(0, 0)?))?;
        }
        Ok(())
    }

    /// Blocks the cells that a mask beside the samples blocks.
    pub fn keep_only(&mut self, valid: &Mask) -> Result<()> {
        self.change_masks(|mut mask| mask.intersect(valid).map(|()| mask))
    }

    /// Keeps the cells that are free in both. The notes are left to the caller.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        for company in other.among.keys() {
            if !self.among.contains_key(company) {
                self.among.insert(*company, self.alone.try_clone()?);
            }
        }
        for (company, reading) in &mut self.among {
            reading.merge(other.among.get(company).unwrap_or(&other.alone))?;
        }
        self.company = self.company.max(other.company);
        self.alone.merge(&other.alone)
    }

    /// The reading for the company that it has had.
    pub fn settled(&self) -> &Reading {
        self.company.and_then(|company| self.among.get(&company)).unwrap_or(&self.alone)
    }

    pub fn into_settled(mut self) -> Reading {
        self.company.and_then(|company| self.among.remove(&company)).unwrap_or(self.alone)
    }
}
