//! What the labels of AT&T text stand for.

use hashbrown::HashMap;
use subreg_core::{Alphabet, Symbol};

use super::lines::{Label, is_number, lines};
use crate::Error;

pub(super) const EPSILON: &str = "<eps>";
/// Epsilon in the text of OpenFST, Pynini, foma and HFST.
const EPSILONS: [&str; 4] = [EPSILON, "<epsilon>", "@0@", "@_EPSILON_SYMBOL_@"];
/// "Any other symbol" in foma and HFST, which an automaton over a fixed alphabet cannot say.
const WILDCARDS: [&str; 2] = ["@_IDENTITY_SYMBOL_@", "@_UNKNOWN_SYMBOL_@"];
/// HFST's spellings of the characters that separate columns, between `@_` and `_@`.
const ESCAPES: [(char, &str); 2] = [(' ', "SPACE"), ('\t', "TAB")];

/// An alphabet, and the symbol of each label in it. Epsilon has none.
pub(super) struct Meanings {
    pub(super) alphabet: Alphabet,
    pub(super) symbols: Vec<Option<Symbol>>,
}

/// The name that stands for the symbol `text`. A character that a reader would take for something
/// else is spelt by its code point, as in `@_U+3C_@eps>`.
pub(super) fn escape(text: &str) -> String {
    let is_reserved = EPSILONS.contains(&text) || WILDCARDS.contains(&text);
    let mut name = String::new();
    for (at, c) in text.char_indices() {
        let is_odd = c.is_control() || c == '@' && text.contains("@_") || is_reserved && at == 0;
        match ESCAPES.iter().find(|escape| escape.0 == c) {
            Some((_, escaped)) => name.extend(["@_", escaped, "_@"]),
            None if is_odd => name += &format!("@_U+{:X}_@", u32::from(c)),
            None => name.push(c),
        }
    }
    name
}

fn unescape(mut name: &str) -> String {
    let mut text = String::new();
    while let Some((plain, rest)) = name.split_once("@_") {
        let escape = rest.split_once("_@").and_then(|(inner, rest)| {
            let coded = || char::from_u32(u32::from_str_radix(inner.strip_prefix("U+")?, 16).ok()?);
            let named = ESCAPES.iter().find(|escape| escape.1 == inner);
            Some((named.map(|escape| escape.0).or_else(coded)?, rest))
        });
        text.push_str(plain);
        let c;
        (c, name) = escape.unwrap_or(('@', &name[plain.len() + 1..]));
        text.push(c);
    }
    text + name
}

/// Whether these could be OpenFST's own label numbers, among which 0 is epsilon.
pub(super) fn zero_is_ambiguous<'a>(mut names: impl Iterator<Item = &'a str> + Clone) -> bool {
    names.clone().all(is_number) && names.any(|name| name == "0")
}

/// Takes each label as the text of a symbol.
pub(super) fn by_name(labels: &[Label<'_>]) -> Result<Meanings, Error> {
    let ambiguous = zero_is_ambiguous(labels.iter().map(|label| label.name));
    let mut texts = Vec::new();
    for &Label { name, line } in labels {
        if ambiguous && name == "0" {
            let reason = "the label 0 could be epsilon or a symbol; print the automaton with its \
                          symbol table, or keep 0 as a symbol by adding a last line `0 0 <eps>`";
            let reason = reason.into();
            return Err(Error::Att { line, reason });
        }
        if WILDCARDS.contains(&name) {
            let reason = format!("{name} is not supported; give each symbol an arc of its own");
            return Err(Error::Att { line, reason });
        }
        texts.push((!EPSILONS.contains(&name)).then(|| unescape(name)));
    }
    let mut sorted: Vec<_> = texts.iter().flatten().collect();
    sorted.sort_by_cached_key(|text| subreg_core::normalize(text));
    let alphabet = Alphabet::from_symbols(sorted)?;
    let symbols = texts.iter().map(|t| alphabet.get(t.as_ref()?)).collect();
    Ok(Meanings { alphabet, symbols })
}

/// Looks each label up in a symbol table: as a name, or as a number if some label is no name and
/// all are numbers.
pub(super) fn by_table(labels: &[Label<'_>], table: &str) -> Result<Meanings, Error> {
    let mut alphabet = Alphabet::new();
    let (mut names, mut numbers) = (HashMap::new(), HashMap::new());
    for (line, text) in lines(table) {
        let fail = |reason: &str| {
            let reason = reason.into();
            Error::SymbolTable { line, reason }
        };
        let (name, number) = match text.split_ascii_whitespace().collect::<Vec<_>>()[..] {
            [] => continue,
            [name, number] if is_number(number) => (name, number.trim_start_matches('0')),
            _ => return Err(fail("a line is a symbol and then its number")),
        };
        let symbol = match number {
            "" => None,
            _ => Some(alphabet.intern(&unescape(name))?),
        };
        let earlier = [names.insert(name, symbol), numbers.insert(number, symbol)];
        if earlier.iter().flatten().any(|&other| other != symbol) {
            return Err(fail("the symbol or its number is taken; give each once"));
        }
    }
    let numbered = labels.iter().all(|label| is_number(label.name))
        && labels.iter().any(|label| !names.contains_key(label.name));
    let look_up = |&Label { name, line }: &Label<'_>| {
        let found = match numbered {
            true => numbers.get(name.trim_start_matches('0')),
            false => names.get(name),
        };
        found.copied().ok_or_else(|| {
            let reason = format!("`{name}` is not in the symbol table; add it there");
            Error::Att { line, reason }
        })
    };
    let symbols = labels.iter().map(look_up).collect::<Result<_, _>>()?;
    Ok(Meanings { alphabet, symbols })
}
