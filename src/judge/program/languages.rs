//! How a source file of each language is built and started.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::source::{self, Tokens};
use crate::{Error, Result};

const NO_MAIN: &str = "there is no main function: the judge needs a whole program, which reads \
                       the input and prints the answer";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
    JavaScript,
}

/// One word of a command.
#[derive(Clone)]
pub enum Word {
    Plain(String),
    /// A name within the folder of the build.
    Built(String),
    /// The first of these programs that is installed.
    Tool(&'static [&'static str]),
}

#[derive(Default)]
pub struct Recipe {
    /// Names and contents, the learner's source first.
    pub files: Vec<(String, Vec<u8>)>,
    /// Commands to try, until one succeeds.
    pub builds: Vec<Vec<Word>>,
    pub run: Vec<Word>,
    /// A driver calls `solution(board)` and writes the result to a file.
    pub driven: bool,
}

const PYTHON: &[&str] = &["python3", "python", "pypy3"];

impl Language {
    pub fn of(path: &Path) -> Result<Self> {
        let ending = path.extension().unwrap_or_default().to_string_lossy();
        Ok(match ending.to_lowercase().as_str() {
            "c" if ending == "c" => Self::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "py" => Self::Python,
            "rs" => Self::Rust,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            _ => {
                return Err(Error::invalid(
                    "a source file's name ends in .c, .cpp, .java, .py, .rs or .js; \
                     run anything else with -- COMMAND",
                ));
            }
        })
    }

    /// With `function`, a `solution(board)` is called if there is one. The error is for the learner.
    pub fn recipe(self, bytes: &[u8], function: bool) -> Result<Recipe, &'static str> {
        let text = source::decode(bytes);
        let (recipe, has_main) = match self {
            Self::C => c(&text, function, "c", &["gcc", "cc", "clang"], &["gnu11", "gnu2x"]),
            Self::Cpp => {
                c(&text, function, "cpp", &["g++", "c++", "clang++"], &["gnu++17", "gnu++20"])
            }
            Self::Java => java(&text, function),
            Self::Rust => rust(&text, function),
            Self::Python => (python(&text, function), true),
            Self::JavaScript => (javascript(&text, function), true),
        };
        match (recipe.driven || has_main, function) {
            (true, _) => Ok(recipe),
            (false, false) => Err(NO_MAIN),
            (false, true) => Err("there is neither a main function nor a solution(board)"),
        }
    }
}

fn c(
    text: &str,
    function: bool,
    ending: &str,
    compilers: &'static [&'static str],
    standards: &[&str],
) -> (Recipe, bool) {
    let tokens = Tokens::new(text);
    let (driver, parameter) = match ending {
        "c" => (include_str!("drivers/driver.c"), ["*", "*"]),
        _ => (include_str!("drivers/driver.cpp"), ["<", "vector"]),
    };
    let takes_board = |list: &[&str]| {
        let list: Vec<_> = list.iter().filter(|token| !["std", ":"].contains(token)).collect();
        list.windows(2).any(|pair| pair == parameter.each_ref())
    };
    let driven = function && tokens.solution_parameters().any(takes_board);
    let mut files = vec![(format!("main.{ending}"), text.into())];
    files.extend(driven.then(|| (format!("driver.{ending}"), driver.into())));
    let unit = &files[files.len() - 1].0;
    let build = |standard| {
        command(
            compilers,
            &format!("-std={standard} -O2 -DONLINE_JUDGE -o @main.exe @{unit} -lm -pthread"),
        )
    };
    let builds = standards.iter().map(build).collect();
    (Recipe { files, builds, run: words("@main.exe"), driven }, tokens.contains(&["main"]))
}

fn java(text: &str, function: bool) -> (Recipe, bool) {
    let tokens = Tokens::new(text);
    let main = tokens.java_class_with(|code| code.starts_with(&["void", "main", "("]));
    let solution = tokens.java_class_with(|code| {
        matches!(
            code,
            ["solution", "(", "int", "[", "]", "[", "]", _, ")", ..]
                | ["solution", "(", "final", "int", "[", "]", "[", "]", _, ")", ..]
                | ["solution", "(", "int", _, "[", "]", "[", "]", ")", ..]
        )
    });
    let solution = solution.filter(|_| function);
    let name = format!("{}.java", tokens.java_public_type().unwrap_or("Main"));
    let mut files = vec![(name, text.into())];
    let mut start = main.clone().unwrap_or_default();
    if let Some(class) = &solution {
        files.push(("GridwrightDriver.java".into(), include_str!("drivers/Driver.java").into()));
        start = format!("GridwrightDriver {class}");
    }
    let units: String = files.iter().map(|(name, _)| format!(" @{name}")).collect();
    let quick_start = "-XX:+UseSerialGC -XX:-UsePerfData";
    let recipe = Recipe {
        builds: vec![command(
            &["javac"],
            &format!("-J-XX:-UsePerfData -encoding UTF-8 -d @.{units}"),
        )],
        run: command(&["java"], &format!("{quick_start} -Xss64m -DONLINE_JUDGE=1 -cp @. {start}")),
        driven: solution.is_some(),
        files,
    };
    (recipe, main.is_some())
}

fn rust(text: &str, function: bool) -> (Recipe, bool) {
    let tokens = Tokens::new(text);
    let board = tokens.solution_parameters().find(|list| function && list.contains(&"Vec"));
    let source = board.map_or(text.into(), |list| {
        let borrow = if list.contains(&"&") { "&mut " } else { "" };
        let driver = include_str!("drivers/driver.rs.txt").replace("BORROW ", borrow);
        text.replace("fn main(", "fn unused_main(") + &driver
    });
    let build =
        |edition| command(&["rustc"], &format!("--edition {edition} -O -o @main.exe @main.rs"));
    let recipe = Recipe {
        files: vec![("main.rs".into(), source.into())],
        builds: vec![build(2021), build(2024)],
        run: words("@main.exe"),
        driven: board.is_some(),
    };
    (recipe, tokens.contains(&["fn", "main"]))
}

fn python(text: &str, function: bool) -> Recipe {
    let definitions = text.lines().filter_map(|line| line.strip_prefix("def "));
    let is_function =
        definitions.map(Tokens::new).any(|line| line.solution_parameters().any(takes_one));
    let is_method = text.lines().any(|line| line.starts_with("class Solution"))
        && text.contains("def solution(");
    let driven = function && (is_function || is_method);
    // The copy is UTF-8, whatever a comment in its first two lines declares.
    let lines = text.split_inclusive('\n').zip(0..).map(|(line, number)| {
        let declares = number < 2 && line.trim_start().starts_with('#') && line.contains("coding");
        if declares { "\n" } else { line }
    });
    let mut files = vec![("main.py".into(), lines.collect::<String>().into())];
    files.extend(driven.then(|| ("driver.py".into(), include_str!("drivers/driver.py").into())));
    let options = if needs_site(text) { "" } else { "-S" };
    Recipe {
        builds: vec![command(PYTHON, "-m py_compile @main.py")],
        run: command(PYTHON, &format!("{options} @{}", files[files.len() - 1].0)),
        driven,
        files,
    }
}

/// Whether a program might use what Python's `site` sets up: `exit`, `quit` and installed packages.
/// Setting them up can take three quarters of a small test's time.
fn needs_site(text: &str) -> bool {
    const STANDARD: &str =
        "array bisect collections copy functools heapq io itertools json math os re sys typing";
    let is_standard = |module: &str| STANDARD.split(' ').any(|known| known == module.trim());
    let imports_standard = |line: &str| match line.trim().split_once(' ') {
        Some(("import", modules)) => modules.split(',').all(is_standard),
        Some(("from", rest)) => !rest.contains(';') && rest.split(' ').take(1).all(is_standard),
        _ => false,
    };
    let text = text.replace("sys.exit", "");
    text.lines().filter(|line| !line.trim_start().starts_with('#')).any(|line| {
        let imports_other = line.contains("import") && !imports_standard(line);
        imports_other || line.contains("exit") || line.contains("quit")
    })
}

fn javascript(text: &str, function: bool) -> Recipe {
    const NODE: &[&str] = &["node", "nodejs"];
    let tokens = Tokens::new(text);
    let declared =
        tokens.contains(&["function", "solution"]) && tokens.solution_parameters().any(takes_one);
    let assigned = tokens.contains(&["solution", "="]) && !tokens.contains(&["solution", "(", ")"]);
    let driven = function && (declared || assigned);
    let is_module =
        text.lines().any(|line| line.starts_with("import ") || line.starts_with("export "));
    let name = if is_module { "main.mjs" } else { "main.cjs" };
    let driver = if driven { include_str!("drivers/driver.js") } else { "" };
    Recipe {
        files: vec![(name.into(), format!("{text}\n{driver}").into())],
        builds: vec![command(NODE, &format!("--check @{name}"))],
        run: command(NODE, &format!("@{name}")),
        driven,
    }
}

/// Whether a parameter list of Python or JavaScript needs exactly one argument.
fn takes_one(list: &[&str]) -> bool {
    let mut further = list.split(|&token| token == ",").skip(1);
    !list.is_empty() && further.all(|parameter| parameter.is_empty() || parameter.contains(&"="))
}

fn command(tool: &'static [&'static str], arguments: &str) -> Vec<Word> {
    [vec![Word::Tool(tool)], words(arguments)].concat()
}

/// `@` marks a name in the folder of the build.
fn words(line: &str) -> Vec<Word> {
    let word = |word: &str| match word.strip_prefix('@') {
        Some(name) => Word::Built(name.into()),
        None => Word::Plain(word.into()),
    };
    line.split_whitespace().map(word).collect()
}

impl Word {
    pub fn resolve(&self, build: &Path) -> Result<OsString> {
        Ok(match self {
            Self::Plain(word) => word.into(),
            Self::Built(name) => build.join(name).into(),
            Self::Tool(names) => find_tool(names)?.into(),
        })
    }
}

fn find_tool(names: &[&str]) -> Result<PathBuf> {
    let found = names.iter().find_map(|name| which::which(name).ok()).ok_or_else(|| {
        Error::invalid(format!("{} is not on the PATH; install it, or use -- COMMAND", names[0]))
    })?;
    Ok(std::path::absolute(found)?)
}
