//! Declared options as flags. What was typed becomes lines of TOML, for the spec's own reader.

use std::cell::RefCell;
use std::path::Path;

use clap::{Arg, ArgMatches, Command};
use toml_edit::Value;

use super::usage;
use crate::options::{Accepts, Key, Reader, Table};

/// Adds a flag for each key that `command` does not already give a meaning of its own.
pub fn add(command: Command, keys: Vec<Key>) -> Command {
    keys.into_iter().fold(command, |command, key| {
        let long = &*key.name.replace('_', "-").leak();
        if command
            .get_arguments()
            .any(|arg| arg.get_id() == key.name || arg.get_long() == Some(long))
        {
            return command;
        }
        command.arg(flag(key).long(long))
    })
}

/// The lines for those of `keys` that were given.
pub fn toml(matches: &ArgMatches, keys: &[Key]) -> String {
    let given = keys.iter().filter_map(|key| matches.try_get_one::<String>(id(key.name)).ok()?);
    given.map(String::as_str).collect()
}

/// Clap keeps names for as long as the program runs.
pub fn id(key: &str) -> &'static str {
    format!("key {key}").leak()
}

/// The manual's links keep only their words.
fn without_links(markdown: &str) -> String {
    let unlinked = || {
        let (before, after) = markdown.split_once("](")?;
        let ((start, words), (_, rest)) = (before.rsplit_once('[')?, after.split_once(')')?);
        Some([start, words, &without_links(rest)].concat())
    };
    unlinked().unwrap_or_else(|| markdown.into())
}

fn flag(key: Key) -> Arg {
    let help = without_links(&key.explained()).replace('`', "");
    let arg = Arg::new(id(key.name)).help(help).hide_possible_values(true);
    let arg = match &key.accepts {
        Accepts::Flag => arg.num_args(0..=1).default_missing_value("true").value_name("BOOL"),
        Accepts::Count(_) | Accepts::Number(..) => arg.allow_negative_numbers(true).value_name("N"),
        _ => arg.value_name(&*key.name.to_uppercase().leak()),
    };
    arg.value_parser(FlagParser(key))
}

#[derive(Clone)]
struct FlagParser(Key);

impl clap::builder::TypedValueParser for FlagParser {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        typed: &std::ffi::OsStr,
    ) -> Result<String, clap::Error> {
        let key = self.0.clone();
        (move |typed: &str| line(&key, typed)).parse_ref(command, arg, typed)
    }

    /// For a shell's completions.
    fn possible_values(
        &self,
    ) -> Option<Box<dyn Iterator<Item = clap::builder::PossibleValue> + '_>> {
        let item = if let Accepts::List(item) = &self.0.accepts { item } else { &self.0.accepts };
        let (Accepts::Choice(names) | Accepts::Suggested(names)) = item else { return None };
        Some(Box::new(names.iter().map(|name| (&*name.clone().leak()).into())))
    }
}

/// A bad value is wrong usage. A file is left for later, since a bad one is not.
fn line(key: &Key, typed: &str) -> Result<String, String> {
    let value = value(&key.accepts, typed);
    let line = format!("{} = {value}\n", key.name);
    let errors = RefCell::default();
    if !key.accepts.opens_files() || value.is_integer() {
        let check = |top: &Table| top.get(key.name).map(|field| (key.check)(field));
        Reader::new(String::new(), line.clone(), Path::new(""), &errors).peek(check);
    }
    match errors.into_inner().first() {
        Some(mistake) => Err(usage(mistake.problem().clone())),
        None => Ok(line),
    }
}

/// Text needs no quotes, and a list of it no brackets. Anything else is typed as in a spec.
fn value(accepts: &Accepts, typed: &str) -> Value {
    let as_toml = typed.trim().parse::<Value>().ok();
    match accepts {
        Accepts::Count(_) | Accepts::Number(..) => {
            as_toml.or_else(|| Some(typed.parse::<f64>().ok()?.into())).unwrap_or(typed.into())
        }
        Accepts::List(_) => (as_toml.filter(Value::is_array))
            .unwrap_or_else(|| typed.split(',').map(str::trim).collect()),
        Accepts::Flag | Accepts::CountAmong(_) | Accepts::Numbers(..) | Accepts::Either(_) => {
            as_toml.unwrap_or(typed.into())
        }
        _ => typed.into(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn help_has_no_links() {
        let help = super::without_links("[x, y] or [a theme](themes.md) (any), [this](a.md#b).");
        assert_eq!(help, "[x, y] or a theme (any), this.");
    }
}
