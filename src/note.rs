//! What the library has to say besides its answer, in a form that each front end can word.

use std::fmt;

/// An option that would mend an [`Error`](crate::Error), or settle what a [`Note`] is about.
///
/// The command spells it as a flag and Python as a keyword. A program that has no such option
/// leaves the hint out.
///
/// ```
/// # #[cfg(feature = "formats")] {
/// let error = gridwright::mask::Reader::new().max_cells(1).read(&b"1 1"[..]).unwrap_err();
/// let advice = error.hint().unwrap().words(|option, _| Some(format!("the setting {option}")));
/// assert_eq!(advice.unwrap(), "the setting max-cells lifts it");
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    option: &'static str,
    value: Option<&'static str>,
    /// Another option that would serve.
    other: Option<&'static str>,
    /// `{}` stands for the option.
    advice: &'static str,
}

impl Hint {
    /// The option's name as the command has it, without the dashes in front.
    pub fn option(&self) -> &'static str {
        self.option
    }

    /// The advice as a clause, if `spell` knows an option that it names.
    ///
    /// `spell` is given an option's name and the value to give it. A switch has no value, nor has
    /// an option whose value is the user's choice.
    pub fn words(&self, spell: impl Fn(&str, Option<&str>) -> Option<String>) -> Option<String> {
        let other = self.other.and_then(|other| spell(other, None));
        let options: Vec<_> = spell(self.option, self.value).into_iter().chain(other).collect();
        (!options.is_empty()).then(|| self.advice.replace("{}", &options.join(" or ")))
    }
}

#[cfg_attr(not(feature = "formats"), allow(dead_code, reason = "the engines have no options"))]
impl Hint {
    pub(crate) const fn new(option: &'static str, advice: &'static str) -> Self {
        Self { option, value: None, other: None, advice }
    }

    pub(crate) const fn set(
        option: &'static str,
        value: &'static str,
        advice: &'static str,
    ) -> Self {
        Self { option, value: Some(value), other: None, advice }
    }

    pub(crate) const fn or(self, other: &'static str) -> Self {
        Self { other: Some(other), ..self }
    }
}

/// Something that the user should know, such as a guess that was made. Displays without its hint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub(crate) text: String,
    hint: Option<Hint>,
}

impl Note {
    /// The option that would settle it.
    pub fn hint(&self) -> Option<Hint> {
        self.hint
    }

    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), hint: None }
    }

    pub(crate) fn with_hint(self, hint: impl Into<Option<Hint>>) -> Self {
        Self { hint: hint.into(), ..self }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
