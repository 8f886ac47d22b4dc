//! Symbols that differ only in ways that are hard to see.

use hashbrown::HashMap;
use subreg_core::Alphabet;

/// Characters that are typed for one another, and what stands for them all.
const CONFUSED: [(&str, &str); 27] = [
    ("ɡ", "g"),
    ("ː꞉", ":"),
    ("ʼ’ˈ′", "'"),
    ("εє", "ɛ"),
    ("ǝә", "ə"),
    ("ɑαа", "a"),
    ("γɤ", "ɣ"),
    ("φф", "ɸ"),
    ("ß", "β"),
    ("ѳɵ", "θ"),
    ("∫", "ʃ"),
    ("ӡ", "ʒ"),
    ("?ɂ", "ʔ"),
    ("ǃ", "!"),
    ("ʰ", "h"),
    ("ʲј", "j"),
    ("ʷ", "w"),
    ("ıɪі", "i"),
    ("е", "e"),
    ("оο", "o"),
    ("с", "c"),
    ("χх", "x"),
    ("ʧ", "tʃ"),
    ("ʤ", "dʒ"),
    ("ʦ", "ts"),
    ("ʣ", "dz"),
    ("\u{361}\u{35c}", ""),
];

/// Names `symbols`, which `known` lacks, each with any of `known` that looks like it.
///
/// ```
/// let known = subreg_core::Alphabet::from_symbols(["a", "ɡ"])?;
/// let lacked = subreg_data::describe_missing(["g", "u"], &known);
/// assert_eq!(lacked, "`g` (U+0067) but has `ɡ` (U+0261), `u`");
/// # Ok::<(), subreg_core::Error>(())
/// ```
pub fn describe_missing<'a>(
    symbols: impl IntoIterator<Item = &'a str>,
    known: &Alphabet,
) -> String {
    crate::error::missing(&look_alike(symbols.into_iter(), known))
}

/// Each of `symbols`, with one of `known` that looks like it, if any does.
pub(crate) fn look_alike<'a>(
    symbols: impl Iterator<Item = &'a str>,
    known: &Alphabet,
) -> Vec<(String, Option<String>)> {
    let by_look: HashMap<_, _> = known.texts().map(|text| (look(text), text)).collect();
    let alike = |text| by_look.get(&look(text)).map(|&alike| alike.into());
    symbols.map(|text| (text.into(), alike(text))).collect()
}

fn look(text: &str) -> String {
    let mut look = String::new();
    for c in text.chars().flat_map(char::to_lowercase) {
        match CONFUSED.iter().find(|(confused, _)| confused.contains(c)) {
            Some((_, plain)) => look.push_str(plain),
            None => look.push(c),
        }
    }
    look
}
