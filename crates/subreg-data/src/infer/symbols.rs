//! Finding how strings divide into symbols.

use std::collections::BTreeSet;

use subreg_core::{Alphabet, Tokenizer, normalize};

use crate::{Error, Reader, Symbols, encode::Splitting, error::quote, inventory::Inventory};

/// The marks that may join symbols, in order of precedence. White space comes after them.
const JOINERS: [char; 2] = [';', ','];
/// The most letters that one segment is likely to be spelled with.
pub(crate) const SEGMENT_LETTERS: usize = 3;

/// As much of a string as is needed to see how it divides.
pub(crate) fn clip(text: &str) -> &str {
    let end = (200..text.len()).find(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(text.len())]
}

/// How to split a file of which `strings` are a sample, unless that is `stated`.
pub(crate) fn splitting(
    reader: &Reader,
    stated: Option<Symbols>,
    strings: &[&str],
) -> Result<Splitting, Error> {
    if let (None, Some((tokenizer, alphabet))) = (stated, &reader.model) {
        let (own, inventory) = match tokenizer {
            Tokenizer::Separator(separator) => (Some(*separator), alphabet.clone()),
            Tokenizer::LongestMatch(segments) => (None, alphabet.union(segments)?),
            _ => (None, alphabet.clone()),
        };
        let joiners = own.into_iter().chain(JOINERS);
        return Ok(Splitting::Known(Inventory::new(
            inventory, joiners, strings,
        )));
    }
    let segments = reader.segments.as_ref();
    let symbols = stated.map_or_else(|| find(strings, segments), Ok)?;
    Ok(match (symbols, segments) {
        (Symbols::Characters, Some(segments)) if stated.is_none() => {
            Splitting::Known(Inventory::new(segments.clone(), JOINERS, &[]))
        }
        _ => Splitting::Plain(symbols),
    })
}

/// Weighs the strings that a separator divides against those that would then be one long symbol
/// which occurs nowhere else.
pub(crate) fn find(strings: &[&str], segments: Option<&Alphabet>) -> Result<Symbols, Error> {
    check_stars(strings)?;
    let candidates = JOINERS.map(Symbols::Separator).into_iter();
    for symbols in candidates.chain([Symbols::Spaces]) {
        let is_separator = |c: char| match symbols {
            Symbols::Separator(separator) => c == separator,
            _ => c.is_whitespace(),
        };
        let clipped = strings.iter().map(|text| clip(text));
        if !clipped.clone().any(|text| text.contains(is_separator)) {
            continue;
        }
        let (divided, whole): (BTreeSet<_>, BTreeSet<_>) =
            clipped.partition(|text| text.contains(is_separator));
        // A mark that starts a string, or follows itself, is a symbol.
        let is_symbol = |text: &&str| text.split(is_separator).rev().skip(1).any(str::is_empty);
        if symbols != Symbols::Spaces && divided.iter().any(is_symbol) {
            continue;
        }
        let pieces = divided.iter().flat_map(|text| text.split(is_separator));
        let pieces: hashbrown::HashSet<_> = pieces.map(str::trim).collect();
        let pieces: hashbrown::HashSet<_> = pieces.into_iter().map(normalize).collect();
        let is_piece = |text: &str| {
            pieces.contains(&normalize(text)) || segments.is_some_and(|s| s.get(text).is_some())
        };
        let lone: Vec<_> = (whole.into_iter())
            .filter(|text| !is_piece(text) && letters(text).len() > 1)
            .collect();
        let Some(example) = lone.first() else {
            return Ok(symbols);
        };
        let spaced_letters =
            symbols == Symbols::Spaces && pieces.iter().all(|piece| letters(piece).len() <= 1);
        let is_long = |text: &&str| letters(text).len() > SEGMENT_LETTERS;
        let is_spelled = |text: &&str| letters(text).iter().all(|letter| is_piece(letter));
        let outnumbered = lone.len() > divided.len();
        if lone.len() >= 4 * divided.len()
            || segments.is_some() && lone.iter().any(is_spelled)
            || spaced_letters && (outnumbered || lone.iter().any(is_long))
        {
            continue;
        }
        if outnumbered || spaced_letters && lone.iter().all(is_spelled) {
            let divided = quote(divided.first().unwrap_or(example));
            let example = quote(example);
            return Err(Error::ambiguous(
                format!(
                    "{divided} looks divided into symbols, but {example} could be one symbol or several"
                ),
                "--symbols (characters, spaces or a separator)",
            ));
        }
        return Ok(symbols);
    }
    Ok(Symbols::Characters)
}

/// Refuses a star that only ever starts a string: as a symbol, it would give the label away.
fn check_stars(strings: &[&str]) -> Result<(), Error> {
    let is_symbol = |text: &&str| *text == "*" || clip(text).trim_start_matches('*').contains('*');
    match strings.iter().find(|text| text.starts_with('*')) {
        Some(starred) if !strings.iter().any(is_symbol) => Err(Error::ambiguous(
            format!(
                "the star in {} could be a judgment or a symbol",
                quote(starred)
            ),
            "a column of labels and no stars, or keep it with --symbols (characters or spaces)",
        )),
        _ => Ok(()),
    }
}

pub(crate) fn letters(text: &str) -> Vec<String> {
    Tokenizer::Characters.split(text).unwrap_or_default()
}
