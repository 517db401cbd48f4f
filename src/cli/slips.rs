//! Slips on the command line that clap would pass, or would not explain.

use clap::Command;
use clap::error::{ContextKind, ContextValue, ErrorKind};

use crate::base::error::{Error, Result};
use crate::base::shell::quoted;
use crate::settings::Key;

/// Adds the remedy if a setting was typed without `--set`, as in `--theme print`.
pub(super) fn with_tip(mut error: clap::Error, program: &Command) -> clap::Error {
    let command = std::env::args_os().nth(1);
    let command = command.and_then(|name| program.find_subcommand(name));
    let takes_settings =
        command.is_some_and(|it| it.get_arguments().any(|it| it.get_long() == Some("set")));
    let typed = error.get(ContextKind::InvalidArg).map(ToString::to_string);
    let typed = typed.unwrap_or_default();
    let name = typed.trim_start_matches('-').split('=').next();
    if let Some(Ok(key)) = name.map(str::parse::<Key>)
        && takes_settings
        && error.kind() == ErrorKind::UnknownArgument
    {
        let tip = format!("`{key}` is a setting, so write --set {key}=VALUE");
        error.remove(ContextKind::SuggestedArg);
        error.remove(ContextKind::Usage);
        error.insert(
            ContextKind::Suggested,
            ContextValue::StyledStrs(vec![tip.into()]),
        );
    }
    error
}

/// cmd.exe passes single quotes on as text, so `--seed 'spring'` would give another draw.
pub(super) fn check_quotes() -> Result<()> {
    if !cfg!(windows) {
        return Ok(());
    }
    let words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let words = Vec::from_iter(words.skip(1));
    let quotation = |first: usize| {
        let (word, later) = (&words[first], &words[first + 1..]);
        let in_value = || Some(word.split_once("='")?.1).filter(|value| !value.ends_with('\''));
        let mut text = vec![word.strip_prefix('\'').or_else(in_value)?];
        text.extend(later.iter().map(String::as_str));
        let last = text.iter().position(|word| word.ends_with('\''))?;
        Some(text[..=last].join(" ").trim_end_matches('\'').to_owned())
    };
    match (0..words.len()).find_map(quotation) {
        Some(text) => Err(Error::usage(format!("'{text}' is in single quotes"))
            .note("cmd.exe does not know single quotes, and passes them on as text")
            .hint(format!("write {}", quoted(&text)))),
        None => Ok(()),
    }
}
