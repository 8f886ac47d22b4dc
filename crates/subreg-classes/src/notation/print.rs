use std::{borrow::Cow, fmt::Write};

use super::Item;
use crate::Count;

/// A symbol as the notation writes it: in double quotes if it would collide with the syntax.
///
/// ```
/// use subreg_classes::quote;
///
/// assert_eq!(quote("t͡ʃ"), "t͡ʃ");
/// assert_eq!(quote("^"), r#""^""#);
/// assert_eq!(quote("\""), r#""\"""#);
/// ```
pub fn quote(symbol: &str) -> Cow<'_, str> {
    if symbol.contains('#') || is_list(symbol) {
        return Cow::Owned(quoted(symbol));
    }
    quote_in_brackets(symbol)
}

/// Whether `symbol` would pass for a list, or a part of one, on the alphabet's line.
pub(super) fn is_list(symbol: &str) -> bool {
    symbol.len() > 1 && symbol.contains([',', ';'])
}

/// Like [`quote`], for a pattern or a tier. No comment can start there, so `#` needs no quotes.
#[inline]
pub(crate) fn quote_in_brackets(symbol: &str) -> Cow<'_, str> {
    if !symbol.is_empty() && symbol.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Cow::Borrowed(symbol);
    }
    let reserved = |c: char| {
        !c.is_ascii_alphanumeric()
            && (c.is_whitespace() || c.is_control() || "<>[]()\"\\^$!&|%=".contains(c))
    };
    let has_gap = symbol.as_bytes().windows(2).any(|pair| pair == b"..");
    if symbol.is_empty() || has_gap || symbol.contains(reserved) {
        Cow::Owned(quoted(symbol))
    } else {
        Cow::Borrowed(symbol)
    }
}

fn quoted(symbol: &str) -> String {
    let mut text = String::from('"');
    for c in symbol.chars() {
        match c {
            '"' | '\\' => text.extend(['\\', c]),
            _ if c.is_control() => text.extend(c.escape_unicode()),
            _ => text.push(c),
        }
    }
    text + "\""
}

/// How `item` is written in a pattern.
pub(crate) fn spell(item: Item<'_>) -> Cow<'_, str> {
    match item {
        Item::Start => "^".into(),
        Item::End => "$".into(),
        Item::Gap => "..".into(),
        Item::Symbol(Cow::Borrowed(text)) => quote_in_brackets(text),
        Item::Symbol(Cow::Owned(text)) => quote_in_brackets(&text).into_owned().into(),
    }
}

/// Appends all of a pattern that follows its tier, given how its items are [spelled](spell).
pub(crate) fn write_pattern(
    items: impl Iterator<Item: AsRef<str>>,
    count: Count,
    out: &mut String,
) {
    for (i, item) in items.enumerate() {
        out.push(if i == 0 { '<' } else { ' ' });
        out.push_str(item.as_ref());
    }
    out.push('>');
    // Writing to a `String` cannot fail.
    let _ = match count {
        Count::PRESENT => Ok(()),
        Count::AtLeast(least) => write!(out, " >= {least}"),
        Count::Modulo { modulus, remainder } => write!(out, " % {modulus} = {remainder}"),
    };
}
