//! Just enough reading of source code to know how to build and call it.

/// Source as editors save it: UTF-8, UTF-16 with a byte-order mark, or else CP949.
pub fn decode(bytes: &[u8]) -> String {
    let is_utf8 = str::from_utf8(bytes).is_ok();
    let guess = if is_utf8 { encoding_rs::UTF_8 } else { encoding_rs::EUC_KR };
    guess.decode(bytes).0.into_owned()
}

/// The words and punctuation of a C-like language, without comments and quoted text.
pub struct Tokens<'a>(Vec<&'a str>);

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str) -> Self {
        let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
        let (mut tokens, mut rest) = (Vec::new(), source);
        while let Some(first) = rest.chars().next() {
            let past = |end: &str| rest[2..].find(end).map_or(rest.len(), |at| 2 + at + end.len());
            let (len, is_code) = match first {
                '/' if rest.starts_with("//") => (past("\n"), false),
                '/' if rest.starts_with("/*") => (past("*/"), false),
                '"' | '\'' => (quoted_len(rest, first).unwrap_or(1), false),
                _ if is_word(first) => (rest.find(|c| !is_word(c)).unwrap_or(rest.len()), true),
                _ => (first.len_utf8(), !first.is_whitespace()),
            };
            tokens.extend(is_code.then(|| &rest[..len]));
            rest = &rest[len..];
        }
        Self(tokens)
    }

    pub fn contains(&self, run: &[&str]) -> bool {
        self.0.windows(run.len()).any(|window| window == run)
    }

    /// What stands between the brackets, for each `solution(…)`.
    pub fn solution_parameters(&self) -> impl Iterator<Item = &[&'a str]> {
        let after =
            (0..self.0.len()).filter_map(|at| self.0[at..].strip_prefix(&["solution", "("]));
        after.filter_map(|rest| rest.split(|&token| token == ")").next())
    }

    /// The top-level public type, after which a Java file must be named.
    pub fn java_public_type(&self) -> Option<&'a str> {
        let mut depth = 0;
        let mut public = false;
        for (at, &token) in self.0.iter().enumerate() {
            depth += i32::from(token == "{") - i32::from(token == "}");
            public |= depth == 0 && token == "public";
            if let Some(name) = self.type_declared_at(at).filter(|_| public) {
                return Some(name);
            }
        }
        None
    }

    /// The binary name of the Java class that declares the method which `starts` recognises.
    /// Of several, the public one.
    pub fn java_class_with(&self, starts: fn(&[&str]) -> bool) -> Option<String> {
        let (mut blocks, mut declared, mut classes) = (Vec::new(), None, Vec::new());
        for (at, &token) in self.0.iter().enumerate() {
            match token {
                "{" => blocks.push(declared.take()),
                "}" => _ = blocks.pop(),
                _ if starts(&self.0[at..]) && blocks.iter().all(Option::is_some) => {
                    classes.push(blocks.iter().flatten().copied().collect::<Vec<_>>().join("$"));
                }
                _ => declared = self.type_declared_at(at).or(declared),
            }
        }
        let public = classes.iter().find(|class| Some(class.as_str()) == self.java_public_type());
        let class = public.or(classes.first()).filter(|class| !class.is_empty())?;
        Some(match self.0.strip_prefix(&["package"]) {
            Some(rest) => format!("{}.{class}", rest.split(|&token| token == ";").next()?.concat()),
            None => class.clone(),
        })
    }

    fn type_declared_at(&self, at: usize) -> Option<&'a str> {
        match self.0[at..] {
            ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..] => {
                name.starts_with(|c: char| !c.is_ascii_punctuation() || c == '_').then_some(name)
            }
            _ => None,
        }
    }
}

/// The length of the quoted text that `rest` starts with, if it closes on this line.
fn quoted_len(rest: &str, quote: char) -> Option<usize> {
    let mut escaped = false;
    let (end, _) = rest.lines().next()?.char_indices().skip(1).find(|&(_, c)| {
        let closes = c == quote && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    })?;
    Some(end + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_strings_are_not_code() {
        let tokens = Tokens::new("a /* b */ \"c\\\" d\" '\"' e // f\n g<'h> /*");
        assert_eq!(tokens.0, ["a", "e", "g", "<", "h", ">"]);
    }

    #[test]
    fn java_names_come_from_the_declarations() {
        let tokens = Tokens::new(
            "// public class Old\npackage a.b; class Pair { public class Inner {} }\n\
             public final class Outer { static class App { static void main() {} } }",
        );
        assert_eq!(tokens.java_public_type(), Some("Outer"));
        let main = tokens.java_class_with(|code| code.starts_with(&["void", "main"]));
        assert_eq!(main.as_deref(), Some("a.b.Outer$App"));
    }
}
