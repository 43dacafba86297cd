//! An outcome, in words for the learner or as JSON.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use serde_json::{Value, json};

use super::outcome::{Finding, Outcome};
use crate::draw::style::styled;
use crate::problems::{Failure, Shrinking, Stop, Test, Verdict, plural};

const BOLD: Style = Style::new().bold();
const RED: Style = AnsiColor::Red.on_default().bold();
const GREEN: Style = AnsiColor::Green.on_default().bold();

const LINES_SHOWN: usize = 24;
const COLUMNS_SHOWN: usize = 100;
/// Of an output that was cut off by a limit, JSON holds this many characters.
const CUT_OUTPUT_KEPT: usize = 4096;

pub struct Report<'a> {
    pub file: &'a str,
    pub outcome: &'a Outcome,
    pub tests: &'a [Test],
    /// The command that runs the failure again.
    pub rerun: Option<&'a str>,
}

impl Report<'_> {
    pub fn json(&self) -> Value {
        let file = self.file;
        let verdict = self.outcome.verdict();
        let mut report = match &self.outcome.finding {
            Finding::Accepted => {
                json!({"file": file, "verdict": verdict, "tests": self.tests.len()})
            }
            Finding::CompileError(said) => json!({
                "file": file, "verdict": verdict, "tests": 0,
                "input": null, "expected": null, "actual": null, "stderr": said,
            }),
            Finding::Failed { test, failure, shrinking } => {
                let kept = if failure.verdict == Verdict::OutputLimit {
                    CUT_OUTPUT_KEPT
                } else {
                    usize::MAX
                };
                json!({
                    "file": file, "verdict": verdict, "tests": test + 1,
                    "input": failure.input, "expected": failure.expected,
                    "actual": failure.actual.chars().take(kept).collect::<String>(),
                    "stderr": failure.stderr, "reason": failure.fault.reason,
                    "test": self.tests[*test].name, "minimal": shrinking.stop == Stop::Minimal,
                    "rerun": self.rerun,
                })
            }
        };
        report["seconds"] = self.outcome.slowest.map_or(0.0, |(_, it)| it.as_secs_f64()).into();
        report["memory"] = self.outcome.memory.into();
        report
    }

    /// The slowest test and the peak memory.
    fn usage(&self) -> String {
        let (test, time) = self.outcome.slowest.unwrap_or_default();
        let memory = self.outcome.megabytes().map(|peak| format!("; {peak} MB at the peak"));
        let name = &self.tests[test].name;
        format!("the slowest, {name}, in {:.2} s{}", time.as_secs_f64(), memory.unwrap_or_default())
    }

    pub fn text(&self, colour: bool) -> String {
        let style = if matches!(self.outcome.finding, Finding::Accepted) { GREEN } else { RED };
        let verdict = styled(self.outcome.verdict().replace('-', " "), style, colour);
        let details = match &self.outcome.finding {
            Finding::Accepted => {
                format!(" ({}; {})\n", plural(self.tests.len(), "test"), self.usage())
            }
            Finding::CompileError(said) => format!("\n{}", excerpt(said, Focus::Prose(0), colour)),
            Finding::Failed { test, failure, shrinking } => {
                let name = &self.tests[*test].name;
                let count = self.tests.len();
                format!(
                    " on test {name} ({} of {count})\n{}",
                    test + 1,
                    self.failure(failure, shrinking, colour)
                )
            }
        };
        format!("{}: {verdict}{details}", printable(self.file))
    }

    fn failure(&self, failure: &Failure, shrinking: &Shrinking, colour: bool) -> String {
        let mut text = format!("  {}\n", failure.fault.reason);
        if let Some(hint) = hint(failure, shrinking) {
            text += &format!("  {hint}\n");
        }
        let runs = plural(shrinking.runs, "run");
        let input = match (shrinking.stop, shrinking.steps) {
            (Stop::Minimal, 0) => "Input (no single step makes it smaller)".into(),
            (Stop::Minimal, _) => {
                format!("Input (shrunk in {runs}; no single step makes it smaller)")
            }
            (Stop::OutOfRuns, _) => format!("Input (shrinking stopped after {runs})"),
            (Stop::MerelySlow, _) => "Input".into(),
        };
        let place = failure.fault.place;
        let mut section = |title: &str, body: String| {
            text += &format!("\n{}\n{body}", styled(title, BOLD, colour));
        };
        section(&input, excerpt(&failure.input, Focus::Near(0, 0), colour));
        let (line, column) = place.unwrap_or_default();
        section("Expected", excerpt(&failure.expected, Focus::Near(line, column), colour));
        let focus = if place.is_some() { Focus::Mark(line, column) } else { Focus::Near(0, 0) };
        section("Actual", excerpt(&failure.actual, focus, colour));
        if !failure.stderr.trim().is_empty() {
            // Java names the exception first; the others name it last.
            let line = failure.stderr.lines().position(|line| line.starts_with("Exception in"));
            section(
                "Standard error",
                excerpt(&failure.stderr, Focus::Prose(line.unwrap_or(usize::MAX)), colour),
            );
        }
        section("Tests so far", format!("  {}\n", self.usage()));
        if let Some(rerun) = self.rerun {
            section("Run this case again", format!("  {}\n", printable(rerun)));
        }
        text
    }
}

fn hint(failure: &Failure, shrinking: &Shrinking) -> Option<&'static str> {
    match failure.verdict {
        Verdict::WrongAnswer if failure.actual.trim().is_empty() => Some(
            "nothing was printed: is there a main part that reads the input and calls your function?",
        ),
        Verdict::TimeLimit if shrinking.stop == Stop::MerelySlow => {
            Some("it is slow, not stuck: smaller inputs finish; --time-limit gives it longer")
        }
        Verdict::TimeLimit => Some("if it is only slow, --time-limit gives it longer"),
        _ => None,
    }
}

/// Which part of a long text to show. Lines and columns count from 0.
#[derive(Clone, Copy)]
enum Focus {
    Near(usize, usize),
    /// As `Near`, with a caret under the place.
    Mark(usize, usize),
    /// Whole lines, around this one.
    Prose(usize),
}

/// The start of a text, for an error message.
pub fn indented(text: &str) -> String {
    excerpt(text, Focus::Near(0, 0), false).trim_end().into()
}

fn excerpt(text: &str, focus: Focus, colour: bool) -> String {
    let lines: Vec<_> = text.trim_end().lines().collect();
    if lines.is_empty() {
        return "  (nothing)\n".into();
    }
    let (line, column, width) = match focus {
        Focus::Near(line, column) | Focus::Mark(line, column) => (line, column, COLUMNS_SHOWN),
        Focus::Prose(line) => (line, 0, 4 * COLUMNS_SHOWN),
    };
    let first = line.saturating_sub(LINES_SHOWN / 2).min(lines.len().saturating_sub(LINES_SHOWN));
    let left = if column < width { 0 } else { column - width / 2 };
    let gap = |count| {
        if count > 0 { format!("  … {}\n", plural(count, "more line")) } else { String::new() }
    };
    let mut shown = gap(first);
    for (number, whole) in lines.iter().enumerate().skip(first).take(LINES_SHOWN) {
        let part = printable(&whole.chars().skip(left).take(width).collect::<String>());
        let before = if left > 0 { " …" } else { "  " };
        let after = if whole.chars().nth(left + width).is_some() { "…" } else { "" };
        let _ = writeln!(shown, "{before}{part}{after}");
        if matches!(focus, Focus::Mark(..)) && number == line {
            let _ = writeln!(shown, "  {}{}", " ".repeat(column - left), styled("^", RED, colour));
        }
    }
    if matches!(focus, Focus::Mark(..)) && line >= lines.len() {
        let _ = writeln!(shown, "  {}", styled("^ the output ends here", RED, colour));
    }
    shown + &gap(lines.len().saturating_sub(first + LINES_SHOWN))
}

/// A program's output must not steer the terminal.
fn printable(text: &str) -> String {
    text.replace('\t', " ").replace(char::is_control, "\u{fffd}")
}
