//! Random grammars over the whole notation.

use anyhow::{Result, ensure};
use rand::{Rng, seq::SliceRandom};
use subreg::classes::Grammar;

use super::compile;

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMN";

/// The alphabet of one grammar, and the symbols and the tier that its patterns draw on.
struct Inventory {
    alphabet: Vec<String>,
    active: Vec<String>,
    /// The chance that a pattern is on the tier of the active symbols.
    tiered: f64,
}

/// A Boolean combination of one to four patterns.
pub(super) fn formula(symbols: usize, rng: &mut impl Rng) -> Result<Grammar> {
    let inventory = Inventory::new(symbols, rng);
    inventory.grammar(&inventory.combination(rng.random_range(1..=4), rng))
}

/// A list of three to twelve forbidden patterns.
pub(super) fn bans(symbols: usize, rng: &mut impl Rng) -> Result<Grammar> {
    let inventory = Inventory::new(symbols, rng);
    let count = rng.random_range(3..=12.min(2 * symbols));
    let lines = (0..count).map(|_| format!("!({})\n", inventory.pattern(2, rng)));
    inventory.grammar(&lines.collect::<String>())
}

/// An exclusive-or of patterns that, at this `length`, each say next to nothing alone.
pub(super) fn parity(symbols: usize, length: usize, rng: &mut impl Rng) -> Result<Grammar> {
    let inventory = Inventory::new(symbols, rng);
    let is_even = |pattern: &String| {
        let dfa = inventory
            .grammar(pattern)
            .and_then(|grammar| compile(&grammar));
        let all = length as f64 * (symbols as f64).log2();
        dfa.is_ok_and(|dfa| (0.42..0.58).contains(&(dfa.count(length).log2() - all).exp2()))
    };
    let even: Vec<_> = (0..200)
        .map(|_| inventory.pattern(1, rng))
        .filter(is_even)
        .take(2)
        .collect();
    ensure!(
        even.len() == 2,
        "too few patterns hold of half of all strings"
    );
    inventory.grammar(&exclusive(&even[0], &even[1]))
}

fn exclusive(a: &str, b: &str) -> String {
    format!("((({a}) & !({b})) | (!({a}) & ({b})))")
}

impl Inventory {
    fn new(symbols: usize, rng: &mut impl Rng) -> Self {
        let alphabet: Vec<_> = LETTERS.chars().take(symbols).map(String::from).collect();
        let mut active = alphabet.clone();
        active.shuffle(rng);
        active.truncate(rng.random_range(2..=symbols.min(10)));
        Self {
            alphabet,
            active,
            tiered: [0.0, 0.0, 0.5, 1.0][rng.random_range(0..4)],
        }
    }

    fn grammar(&self, lines: &str) -> Result<Grammar> {
        Ok(format!("alphabet: {}\n{lines}", self.alphabet.join(" ")).parse()?)
    }

    fn combination(&self, patterns: usize, rng: &mut impl Rng) -> String {
        if patterns == 1 {
            let sign = if rng.random() { "!" } else { "" };
            return format!("{sign}({})", self.pattern(1, rng));
        }
        let left = rng.random_range(1..patterns);
        let [a, b] = [left, patterns - left].map(|patterns| self.combination(patterns, rng));
        match rng.random_range(0..5) {
            0 | 1 => format!("({a} & {b})"),
            2 | 3 => format!("({a} | {b})"),
            _ => exclusive(&a, &b),
        }
    }

    fn pattern(&self, shortest: usize, rng: &mut impl Rng) -> String {
        let gaps = [0.0, 0.0, 0.0, 0.4, 1.0][rng.random_range(0..5)];
        let mut body = String::new();
        for at in 0..rng.random_range(shortest..=4) {
            if at > 0 {
                body += if rng.random_bool(gaps) { " .. " } else { " " };
            }
            body += &self.active[rng.random_range(0..self.active.len())];
        }
        let tier = match rng.random_bool(self.tiered) {
            true => format!("[{}]", self.active.join(" ")),
            false => String::new(),
        };
        match (rng.random_range(0..20), body.contains("..")) {
            (0..2, _) => format!("{tier}<^ {body}>"),
            (2..4, _) => format!("{tier}<{body} $>"),
            (4..7, false) => format!("{tier}<{body}> >= {}", rng.random_range(2..=4)),
            (7, false) if shortest == 1 => {
                format!("{tier}<{body}> % {} = 0", rng.random_range(2..=3))
            }
            _ => format!("{tier}<{body}>"),
        }
    }
}
