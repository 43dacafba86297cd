//! Tells the sites' links apart, to read or to write them. Nothing is ever requested.

use super::error::{ParseError, Parsed, refuse};
use super::replay::{Move, Replay};
use super::url::{Address, split};
use super::{ips, nexus, puyop};
use crate::Hint;
use crate::formats::text::quote;

/// A simulator on the web whose links [`Replay::to_link`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Site {
    /// puyop.com. Its links are written with the moves before the first garbage drop.
    Puyop,
    /// ips.karou.jp. Its links hold every move.
    Ips,
    /// puyonexus.com. Its links hold no moves.
    Nexus,
}

impl Replay {
    /// A link to the field, with as many of the moves as the [`Site`] takes.
    pub fn to_link(&self, site: Site) -> String {
        match site {
            Site::Puyop => puyop::write(self),
            Site::Ips => ips::write(self),
            Site::Nexus => nexus::write(self.field()),
        }
    }

    /// How many moves [`Replay::to_link`] keeps.
    pub(crate) fn moves_kept(&self, site: Site) -> usize {
        let is_kept = |played: &&Move| {
            matches!((site, played), (Site::Ips, _) | (Site::Puyop, Move::Pair(..)))
        };
        self.moves.iter().take_while(is_kept).count()
    }
}

type Reader = fn(Address) -> Parsed<Replay>;

const HOSTS: [(&str, Reader); 6] = [
    ("puyop.com", puyop::read),
    ("ips.karou.jp", ips::read),
    ("ishikawapuyo.net", ips::read),
    ("puyonexus.com", nexus::read),
    ("puyonexus.net", nexus::read),
    ("inosendo.com", nexus::read),
];

pub fn is_link(text: &str) -> bool {
    let host = from_host(text);
    host.len() < text.len() || HOSTS.iter().any(|(name, _)| after(host, name).is_some())
}

pub fn read(link: &str) -> Parsed<'_, Replay> {
    if let Some(end) = link.find(char::is_whitespace) {
        let extra = link[end..].trim_start();
        let cause = format!("unexpected {} after the link", quote(extra));
        let hint = is_link(extra).then_some(Hint::new("batch", "{} reads a link a line"));
        return Err(ParseError::new(extra, cause).with_hint(hint));
    }
    let (place, query) = split(split(from_host(link), '#').0, '?');
    let (host, path) = split(place, '/');
    match HOSTS.iter().find(|(name, _)| name.eq_ignore_ascii_case(host)) {
        Some((_, read)) => read(Address { path: path.trim_matches('/'), query }),
        None => {
            let found = quote(host);
            refuse(host, format!("expected a puyop, ips or Puyo Nexus link; found one to {found}"))
        }
    }
}

fn from_host(link: &str) -> &str {
    let rest = after(link, "https://").or(after(link, "http://")).unwrap_or(link);
    after(rest, "www.").unwrap_or(rest)
}

/// What follows `prefix`, which may be in either case.
fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
