//! The class tests against the identities of the syntactic semigroup, taken literally.

use std::collections::{BTreeMap, BTreeSet};

use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};
use subreg_automata::{DEFAULT_BUDGET, Dfa, Error, Factor, LanguageClass, LanguageClass::*};
use subreg_core::{Alphabet, Symbol};

use crate::strategies::*;

/// The transformations that non-empty strings make of the states, with their products.
struct Semigroup {
    maps: Vec<Vec<usize>>,
    products: Vec<Vec<usize>>,
}

impl Semigroup {
    fn of(dfa: &Dfa) -> Option<Self> {
        let map = |s| Vec::from_iter((0..dfa.states()).map(|q| dfa.step(q, s).unwrap()));
        let letters: BTreeSet<_> = dfa.alphabet().symbols().map(map).collect();
        let then = |x: &[usize], y: &[usize]| Vec::from_iter(x.iter().map(|&q| y[q]));
        let mut maps = Vec::from_iter(letters.iter().cloned());
        let mut done = 0;
        while done < maps.len() {
            for product in letters
                .iter()
                .map(|y| then(&maps[done], y))
                .collect::<Vec<_>>()
            {
                if !maps.contains(&product) {
                    maps.push(product);
                }
            }
            done = Some(done + 1).filter(|_| maps.len() <= 60)?;
        }
        let number: BTreeMap<_, _> = maps.iter().zip(0..).collect();
        let row = |x: &Vec<_>| maps.iter().map(|y| number[&then(x, y)]).collect();
        let products = maps.iter().map(row).collect();
        Some(Self { maps, products })
    }

    fn product(&self, factors: &[usize]) -> usize {
        let times = |x: usize, y: usize| self.products[x][y];
        factors.iter().copied().reduce(times).unwrap()
    }

    fn omega(&self, x: usize) -> usize {
        let mut powers = std::iter::successors(Some(x), |&power| Some(self.products[power][x]));
        powers
            .find(|&power| self.products[power][power] == power)
            .unwrap()
    }

    fn between(&self, e: usize, f: usize) -> BTreeSet<usize> {
        (0..self.maps.len())
            .map(|x| self.product(&[e, x, f]))
            .collect()
    }

    fn satisfies(&self, class: LanguageClass, dfa: &Dfa) -> bool {
        let all: BTreeSet<_> = (0..self.maps.len()).collect();
        let idempotents: BTreeSet<_> = all.iter().map(|&x| self.omega(x)).collect();
        let p = |factors: &[usize]| self.product(factors);
        let live = |x: usize| {
            BTreeSet::from_iter(
                self.maps[x]
                    .iter()
                    .filter(|&&q| Some(q) != dfa.dead_state()),
            )
        };
        match class {
            Sl => idempotents.iter().all(|&e| live(e).len() <= 1),
            Sf => all.iter().all(|&x| p(&[self.omega(x), x]) == self.omega(x)),
            Pt => pairs(&all).all(|(x, y)| {
                let e = self.omega(p(&[x, y]));
                p(&[e, x]) == e && p(&[y, e]) == e
            }),
            Sp => (0..dfa.states()).all(|q| {
                let keeps = |q, p| !dfa.is_accepting(p) || dfa.is_accepting(q);
                let deleting = |(x, y): (usize, usize)| {
                    let (with, y) = (self.maps[x][q], &self.maps[y]);
                    keeps(q, with) && keeps(y[q], y[with])
                };
                pairs(&all).all(deleting)
            }),
            Lt => idempotents.iter().all(|&e| {
                pairs(&self.between(e, e)).all(|(x, y)| p(&[x, x]) == x && p(&[x, y]) == p(&[y, x]))
            }),
            Ltt => {
                self.satisfies(Sf, dfa)
                    && pairs(&idempotents).all(|(e, f)| {
                        let back = self.between(f, e);
                        let swaps = |(x, z)| back.iter().all(|&y| p(&[x, y, z]) == p(&[z, y, x]));
                        pairs(&self.between(e, f)).all(swaps)
                    })
            }
            _ => tiers(dfa).any(|on_tier| Self::of(&on_tier).unwrap().satisfies(Sl, &on_tier)),
        }
    }
}

fn pairs(set: &BTreeSet<usize>) -> impl Iterator<Item = (usize, usize)> {
    set.iter().flat_map(|&x| set.iter().map(move |&y| (x, y)))
}

/// The language on each tier whose other symbols change nothing.
fn tiers(dfa: &Dfa) -> impl Iterator<Item = Dfa> {
    (0..1 << dfa.alphabet().len()).filter_map(|mask| {
        let (on, off): (Vec<_>, Vec<_>) = dfa
            .alphabet()
            .symbols()
            .partition(|s| mask >> s.index() & 1 == 1);
        let is_neutral = |&s: &Symbol| (0..dfa.states()).all(|q| dfa.step(q, s) == Some(q));
        let texts = on.iter().filter_map(|&s| dfa.alphabet().text(s));
        off.iter()
            .all(is_neutral)
            .then(|| dfa.over(&Alphabet::from_symbols(texts).unwrap()))
    })
}

#[test]
fn classes_match_the_identities() {
    let (mut runner, strategy) = (TestRunner::deterministic(), dfa());
    let mut kinds = BTreeSet::new();
    for _ in 0..4000 {
        let dfa = strategy.new_tree(&mut runner).unwrap().current();
        let Some(semigroup) = Semigroup::of(&dfa) else {
            continue;
        };
        let mut expected = Vec::new();
        for &class in LanguageClass::ALL {
            let holds = semigroup.satisfies(class, &dfa);
            assert_eq!(
                dfa.is_in(class, DEFAULT_BUDGET),
                Ok(holds),
                "{class} {dfa:?}"
            );
            assert_ne!(dfa.is_in(class, 3), Ok(!holds), "{class} {dfa:?}");
            expected.extend(holds.then_some(class));
        }
        assert_eq!(dfa.classes(DEFAULT_BUDGET).unwrap(), expected);
        kinds.insert(expected);
    }
    assert!(kinds.len() >= 14, "{kinds:?}");
}

/// Whether an accepted string has `factor`, by compiling the claim.
fn occurs(dfa: &Dfa, class: LanguageClass, factor: &[&str]) -> bool {
    let text = factor.join(if class == Sp { " .. " } else { " " });
    let having = match factor {
        [] | ["^"] | ["$"] => language("a b c", "true"),
        _ => language("a b c", &format!("<{text}>")),
    };
    !dfa.intersection(&having, DEFAULT_BUDGET)
        .unwrap()
        .is_empty()
}

fn written(factor: &Factor) -> Vec<&str> {
    let symbols = factor.symbols.iter().map(String::as_str);
    let start = factor.start.then_some("^").into_iter();
    start
        .chain(symbols)
        .chain(factor.end.then_some("$"))
        .collect()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn forbidden_factors_are_minimal_and_define_the_language(dfa in dfa()) {
        for class in [Sl, Sp, Tsl] {
            let forbidden = dfa.forbidden(class, DEFAULT_BUDGET).unwrap();
            prop_assert_eq!(Ok(forbidden.is_some()), dfa.is_in(class, DEFAULT_BUDGET));
            let Some(forbidden) = forbidden else { continue };
            let tier = forbidden.tier().map(|tier| Alphabet::from_symbols(tier).unwrap());
            let on_tier = dfa.over(tier.as_ref().unwrap_or(dfa.alphabet()));
            let factors = forbidden.factors(DEFAULT_BUDGET).unwrap();
            let factors: Vec<_> = factors.iter().map(written).collect();
            prop_assert_eq!(forbidden.count(), factors.len() as u128);
            prop_assert_eq!(forbidden.k(), factors.last().map_or(0, Vec::len).max(1));

            for factor in &factors {
                prop_assert!(!occurs(&on_tier, class, factor));
                let removable = |&at: &usize| class == Sp || at == 0 || at + 1 == factor.len();
                for at in (0..factor.len()).filter(removable) {
                    prop_assert!(occurs(&on_tier, class, &[&factor[..at], &factor[at + 1..]].concat()));
                }
            }
            for word in strings(dfa.alphabet(), 5).iter() {
                let seen = word.texts().filter(|text| on_tier.alphabet().get(text).is_some());
                let padded: Vec<_> = ["^"].into_iter().chain(seen).chain(["$"]).collect();
                let has = |factor: &Vec<&str>| {
                    let mut rest = padded.iter();
                    match class {
                        Sp => factor.iter().all(|symbol| rest.any(|next| next == symbol)),
                        _ => (0..padded.len()).any(|at| padded[at..].starts_with(factor)),
                    }
                };
                prop_assert_eq!(dfa.accepts(word), !factors.iter().any(has));
            }
        }
    }
}

#[test]
fn textbook_languages_have_their_classes() {
    let cases: [(&str, &[_]); 8] = [
        ("!<a b> & !<c $>", &[Sl, Tsl, Lt, Ltt, Sf]),
        ("!<a .. b .. c>", &[Sp, Pt, Sf]),
        ("![a b]<a a>", &[Tsl, Sf]),
        ("<a b> | <^ c>", &[Lt, Ltt, Sf]),
        ("<a .. b> & !<c .. a .. c>", &[Pt, Sf]),
        ("<a b> >= 2", &[Ltt, Sf]),
        ("<a b .. b c>", &[Sf]),
        ("<a b> % 2 = 0", &[]),
    ];
    for (formula, classes) in cases {
        assert_eq!(
            language("a b c d", formula)
                .classes(DEFAULT_BUDGET)
                .unwrap(),
            classes,
            "{formula}"
        );
    }
}

#[test]
fn a_budget_gives_an_error_and_never_a_guess() {
    let dfa = language("a b c", "<a a b> & <b c c> & <c a b>");
    assert!(matches!(
        dfa.is_in(Lt, 5),
        Err(Error::Budget { budget: 5, .. })
    ));
    let forbidden = language("a b c", "!<a a> & !<b b>")
        .forbidden(Sl, 100)
        .unwrap()
        .unwrap();
    assert!(matches!(forbidden.factors(1), Err(Error::Budget { .. })));
}
