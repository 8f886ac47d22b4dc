//! Phonological features, from which natural classes are built.

use std::collections::HashSet;

use crate::{Alphabet, Error, Symbol};

/// What a [`FeatureTable`] says of one segment and one feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FeatureValue {
    /// `+`
    Plus,
    /// `-`
    Minus,
    /// `0`: the feature does not apply.
    Zero,
}

/// A value for each segment and each phonological feature.
///
/// Segments are sorted by their text, and features keep the order in which they were given.
///
/// ```
/// use subreg_core::{FeatureTable, FeatureValue::{Minus, Plus}};
///
/// let table = FeatureTable::new(["back", "high"], [("u", [Plus, Plus]), ("e", [Minus, Minus])])?;
/// let u = table.segments().get("u").unwrap();
/// assert_eq!(table.values(u), Some(&[Plus, Plus][..]));
/// # Ok::<(), subreg_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FeatureTable {
    segments: Alphabet,
    features: Vec<String>,
    values: Vec<Vec<FeatureValue>>,
}

impl FeatureTable {
    /// A table of `segments`, each with one value for each of `features`.
    ///
    /// There must be a segment and a feature, and no name may be empty or repeated.
    pub fn new<S: AsRef<str>, V: Into<Vec<FeatureValue>>>(
        features: impl IntoIterator<Item: Into<String>>,
        segments: impl IntoIterator<Item = (S, V)>,
    ) -> Result<Self, Error> {
        let refuse = |reason: String| Err(Error::FeatureTable(reason));
        let features: Vec<String> = features.into_iter().map(Into::into).collect();
        let mut seen = HashSet::new();
        if let Some(name) = features.iter().find(|f| f.is_empty() || !seen.insert(*f)) {
            return refuse(format!("feature `{name}` needs a name of its own"));
        }
        let mut rows: Vec<(String, Vec<_>)> = segments
            .into_iter()
            .map(|(text, values)| (crate::normalize(text.as_ref()).into(), values.into()))
            .collect();
        rows.sort_unstable();
        if rows.is_empty() || features.is_empty() {
            return refuse("it needs at least one segment and one feature".into());
        }
        if let Some(pair) = rows.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return refuse(format!("segment `{}` is listed twice; keep one", pair[0].0));
        }
        if let Some((text, values)) = rows.iter().find(|row| row.1.len() != features.len()) {
            let (found, expected) = (values.len(), features.len());
            return refuse(format!(
                "segment `{text}` has {found} values for {expected} features; give one for each"
            ));
        }
        let (texts, values): (Vec<_>, _) = rows.into_iter().unzip();
        Ok(Self {
            segments: Alphabet::from_symbols(texts)?,
            features,
            values,
        })
    }

    /// The segments. Their numbers are this table's own: look a word's symbols up by their text.
    pub fn segments(&self) -> &Alphabet {
        &self.segments
    }

    /// The features' names.
    pub fn features(&self) -> &[String] {
        &self.features
    }

    /// The value of each feature for `segment`, if it is one of [`segments`](Self::segments).
    pub fn values(&self, segment: Symbol) -> Option<&[FeatureValue]> {
        self.values.get(segment.index()).map(Vec::as_slice)
    }
}

#[cfg(test)]
mod tests {
    use super::{FeatureValue::*, *};

    #[test]
    fn malformed_tables_are_refused_by_name() {
        let refusal = |features: &[&str], segments: &[(&str, &[FeatureValue])]| {
            let table = FeatureTable::new(features.iter().copied(), segments.iter().copied());
            table.unwrap_err().to_string()
        };
        assert!(refusal(&["f", "f"], &[("a", &[Plus, Zero])]).contains("`f`"));
        assert!(refusal(&["f"], &[("é", &[Plus]), ("e\u{301}", &[Minus])]).contains("twice"));
        assert!(refusal(&["f"], &[("a", &[])]).contains("0 values for 1"));
        assert!(refusal(&["f"], &[]).contains("at least one"));
    }
}
