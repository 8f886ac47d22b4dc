//! The names that say what a column, a row or a sheet holds.

use crate::{Column, Reader, Role, Symbols};

/// For each role, its names in order of precedence. Those in one line rank alike.
const NAMES: [(Role, &str); 8] = [
    (Role::String, "string affixseq sequence symbols"),
    (
        Role::String,
        "word wordform form item text stimulus onset ipa transcription segments",
    ),
    (Role::String, "sentence"),
    (Role::Label, "label grammatical grammaticality"),
    (
        Role::Count,
        "count frequency frequencies freq weight occurrence tokencount tokenfreq \
         tokenfrequency wordcount wordfreq wordfrequency",
    ),
    (
        Role::Rating,
        "rating meanrating likert likertrating acceptability",
    ),
    (Role::Rating, "score judgment judgement response"),
    (
        Role::Subject,
        "subject subjectid subj participant participantid",
    ),
];

/// Names that show a row to be a header, though another column may be the one that is wanted.
const OTHER_NAMES: &str =
    "lemma lemmas lexeme lexemes nonword nonwords nonceword noncewords stimuli wordlist";

/// Names of a column that says which strings are good, and of one that says which are bad.
const GOOD: &str = "grammatical acceptable wellformed valid legal good ok accept accepted";
const BAD: &str = "ungrammatical ungrammaticality unacceptable unacceptability illformed invalid \
    illegal illicit unattested bad reject rejected starred";

/// A name as it is compared: in lower case, with only its letters and digits.
pub(crate) fn key(name: &str) -> String {
    let kept = name.chars().take(64).filter(|c| c.is_alphanumeric());
    kept.flat_map(char::to_lowercase).collect()
}

/// The role that `name` announces, and its rank: the lowest wins.
pub(crate) fn role(name: &str) -> Option<(Role, usize)> {
    if stated_symbols(name).is_some() {
        return Some((Role::String, 0));
    }
    if is_divided(name) {
        return None;
    }
    let key = key(name);
    let is_key = |name| key == name || key.strip_suffix('s') == Some(name);
    let has_key = |(_, names): &(Role, &'static str)| names.split(' ').any(is_key);
    let rank = NAMES.iter().position(has_key)?;
    Some((NAMES[rank].0, rank))
}

/// What a yes means in a column with this `name`, if it is a verdict such as `is_valid`.
pub(crate) fn verdict(name: &str) -> Option<bool> {
    let key = key(name);
    let key = key.strip_prefix("is").unwrap_or(&key);
    let (word, is_plain) = key.strip_prefix("not").map_or((key, true), |w| (w, false));
    let is_in = |names: &str| names.split(' ').any(|name| name == word);
    (is_in(GOOD) || is_in(BAD)).then(|| is_in(GOOD) == is_plain)
}

/// Whether `name` is given as often to the strings' IDs as to the strings.
pub(crate) fn may_head_ids(name: &str) -> bool {
    matches!(&*key(name), "item" | "items" | "stimulus" | "sentence")
}

/// Whether labels under `name` are no surprise.
pub(crate) fn may_head_labels(name: &str) -> bool {
    role(name).is_some()
        || verdict(name).is_some()
        || matches!(&*key(name), "" | "y" | "class" | "target" | "gold")
}

/// `t e x t` and `f;o;r;m` are strings.
fn is_divided(cell: &str) -> bool {
    cell.split([' ', ';', ',']).nth(2).is_some()
}

/// How the strings divide, if their column says so, as `string:spaces` does.
pub(crate) fn stated_symbols(name: &str) -> Option<Symbols> {
    name.strip_prefix("string:")?.parse().ok()
}

/// Whether `cell` is the name that a setting gives.
pub(crate) fn is_named(cell: &str, name: &str) -> bool {
    let fold = |text: &str| subreg_core::normalize(text.trim()).to_lowercase();
    cell.len() <= 4 * name.len() && fold(cell) == fold(name)
}

/// Whether `cell` is a name that we know, or that a setting gives.
pub(crate) fn is_known(reader: &Reader, cell: &str) -> bool {
    let is_given = |column: &Column| matches!(column, Column::Name(name) if is_named(cell, name));
    let is_other = || !is_divided(cell) && OTHER_NAMES.split(' ').any(|name| name == key(cell));
    cell.len() < 64 && (role(cell).is_some() || is_other())
        || reader.columns.iter().flatten().any(is_given)
}

/// Whether a sheet with this `name` describes the data.
pub(crate) fn is_notes(name: &str) -> bool {
    let names = "readme notes about info information description documentation legend metadata";
    names.split(' ').any(|notes| notes == key(name))
}

/// Whether `cell` is what a spreadsheet writes beside a sum.
pub(crate) fn is_total(cell: &str) -> bool {
    (["total", "grand total", "sum"].iter()).any(|name| name.eq_ignore_ascii_case(cell))
}
