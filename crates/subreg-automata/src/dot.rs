//! Graphviz's DOT language.

use std::{collections::BTreeMap, fmt::Write};

use crate::Dfa;

/// How many characters a line of a label has, unless one symbol is longer.
const LINE: usize = 16;
/// How many symbols a label names.
const SYMBOLS: usize = 100;
/// An edge is labelled by the symbols that it lacks only if it has more than so many.
const FEW: usize = 6;

impl Dfa {
    /// Draws the automaton without its dead state, numbered as in [`to_att`](Self::to_att).
    ///
    /// Parallel edges are one. An edge for most of a large alphabet is labelled *all but* the
    /// other symbols, and a label counts the symbols past its first hundred.
    ///
    /// ```
    /// use subreg_automata::{DEFAULT_BUDGET, Dfa};
    ///
    /// let dfa = Dfa::from_att("0 1 a\n0 1 <b>\n1\n", DEFAULT_BUDGET)?;
    /// assert!(dfa.to_dot().contains("0 -> 1 [label=<&lt;b&gt; a>]"));
    /// # Ok::<(), subreg_automata::Error>(())
    /// ```
    pub fn to_dot(&self) -> String {
        let mut dot = String::from(concat!(
            "digraph {\n",
            "  rankdir=LR\n",
            "  nodesep=0.5\n",
            "  node [shape=circle, fontname=\"sans-serif\"]\n",
            "  edge [fontname=\"sans-serif\", arrowsize=0.7]\n",
            "  start [shape=none, label=\"\", width=0]\n",
            "  start -> 0\n",
        ));
        let numbers = self.live_numbers();
        let (texts, classes) = (
            Vec::from_iter(self.alphabet().texts()),
            self.symbol_classes(),
        );
        // Writing to a string cannot fail.
        for (state, source) in (0..).zip(&numbers) {
            let Some(source) = source else { continue };
            if *self.table().output(state) {
                let _ = writeln!(dot, "  {source} [shape=doublecircle]");
            }
            let mut edges = BTreeMap::<_, Vec<_>>::new();
            for (&target, class) in self.table().row(state).iter().zip(&classes) {
                if let Some(target) = numbers[target as usize] {
                    edges
                        .entry(target)
                        .or_default()
                        .extend(class.iter().map(|s| s.index()));
                }
            }
            for (target, mut symbols) in edges {
                symbols.sort_unstable();
                let label = label(&symbols, &texts);
                let _ = writeln!(dot, "  {source} -> {target} [label=<{label}>]");
            }
        }
        dot + "}\n"
    }
}

/// Our own words are in italics, so that no symbol can be taken for them.
fn label(symbols: &[usize], texts: &[&str]) -> String {
    if symbols.len() <= FEW || 3 * symbols.len() < 2 * texts.len() {
        return list(symbols, texts);
    }
    let others = (0..texts.len()).filter(|symbol| symbols.binary_search(symbol).is_err());
    match others.collect::<Vec<_>>()[..] {
        [] => "<i>any</i>".into(),
        ref others => format!("<i>all but</i><br/>{}", list(others, texts)),
    }
}

fn list(symbols: &[usize], texts: &[&str]) -> String {
    let (mut list, mut used) = (String::new(), 0);
    for text in symbols.iter().take(SYMBOLS).map(|&symbol| texts[symbol]) {
        let width = text.chars().count();
        match used {
            0 => {}
            _ if used + width <= LINE => list.push(' '),
            _ => (list, used) = (list + "<br/>", 0),
        }
        used += width + 1;
        escape(text, &mut list);
    }
    match symbols.len().saturating_sub(SYMBOLS) {
        0 => list,
        more => format!("{list}<br/><i>and {more} more</i>"),
    }
}

fn escape(text: &str, out: &mut String) {
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            ']' => out.push_str("&#93;"),
            // Graphviz expands `\N`, `\G` and the like even in these labels.
            '\\' => out.push_str("\\\\"),
            ' ' => out.push('␣'),
            _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => {
                let _ = write!(out, "<i>U+{:04X}</i>", u32::from(c));
            }
            _ => out.push(c),
        }
    }
}
