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
/// HFST's spellings of the characters that separate columns.
const ESCAPES: [(&str, &str); 2] = [(" ", "@_SPACE_@"), ("\t", "@_TAB_@")];

/// An alphabet, and the symbol of each label in it. Epsilon has none.
pub(super) struct Meanings {
    pub(super) alphabet: Alphabet,
    pub(super) symbols: Vec<Option<Symbol>>,
}

/// The name that stands for the symbol `text`.
pub(super) fn escape(text: &str) -> Result<String, Error> {
    let replace = |name: String, (plain, escaped): &(&str, &str)| name.replace(plain, escaped);
    let name = ESCAPES.iter().fold(text.to_owned(), replace);
    let reserved = EPSILONS.contains(&text) || WILDCARDS.contains(&text);
    if reserved || name.contains(['\n', '\r', '\x0c', '\0']) || unescape(&name) != text {
        return Err(Error::Unwritable(text.into()));
    }
    Ok(name)
}

fn unescape(name: &str) -> String {
    let replace = |text: String, (plain, escaped): &(&str, &str)| text.replace(escaped, plain);
    ESCAPES.iter().fold(name.to_owned(), replace)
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
            let reason = "the label 0 could be epsilon or a symbol; give the symbol table, or \
                          write epsilon as <eps>, or keep 0 as a symbol with a last line `0 0 <eps>`";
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
