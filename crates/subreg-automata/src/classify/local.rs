//! The tests for SL, LT and LTT.
//!
//! A *context* is an image of the set of all states that some non-empty string takes back to
//! itself: it holds what a long enough window leaves open. The contexts stand for the idempotents
//! of the syntactic semigroup, and the strings that map one context into another for the products
//! between idempotents. So the classical identities can be checked without that semigroup:
//!
//! - SL: no context has two live states.
//! - LT: the maps of a context into itself commute and are idempotent (Brzozowski and Simon).
//! - LTT: nothing is permuted, and `xyz = zyx` whenever `x` and `z` map one context into another
//!   and `y` maps it back (Beauquier and Pin).

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    components::Components,
    effort::Effort,
    orbit::{Orbit, to_set},
};
use crate::{Error, numbering::Numbering, table::Table};

/// For each state of one context, the place in another of the state that it goes to.
type Map = Vec<u32>;

pub(super) fn is_strict(table: &Table<bool>, effort: &mut Effort) -> Result<bool, Error> {
    let most = 1 + usize::from(table.dead().is_some());
    let images = Orbit::of_all_states(table, effort)?;
    Ok(images.recurrent().iter().all(|sets| sets[0].len() <= most))
}

pub(super) fn is_testable(table: &Table<bool>, effort: &mut Effort) -> Result<bool, Error> {
    let Some(contexts) = contexts(table, effort)? else {
        return Ok(false);
    };
    for context in contexts.chunks(1) {
        let loops = maps(table, &context[0], context, effort)?.remove(&0);
        let generators = commuting_generators(&loops.unwrap_or_default(), effort)?;
        if !generators.is_some_and(|maps| maps.iter().all(|x| then(x, x) == *x)) {
            return Ok(false);
        }
    }
    Ok(true)
}

pub(super) fn is_threshold_testable(
    table: &Table<bool>,
    effort: &mut Effort,
) -> Result<bool, Error> {
    let Some(contexts) = contexts(table, effort)? else {
        return Ok(false);
    };
    // Once loops commute, the identity passes from `x` to any loop followed by `x`. So only the
    // maps that are not of that form are kept.
    let mut crossings = BTreeMap::new();
    for (source, context) in contexts.iter().enumerate() {
        let mut maps = maps(table, context, &contexts, effort)?;
        let loops = maps.remove(&source).unwrap_or_default();
        let Some(loops) = commuting_generators(&loops, effort)? else {
            return Ok(false);
        };
        for (target, maps) in maps {
            let mut span = Span::new();
            let mut kept = Vec::new();
            for map in maps {
                if let Some(from) = span.add(&map) {
                    span.close(from, &loops, effort)?;
                    kept.push(map);
                }
            }
            crossings.insert((source, target), kept);
        }
    }
    for (&(source, target), there) in &crossings {
        for y in crossings.get(&(target, source)).into_iter().flatten() {
            let trips: Vec<_> = there.iter().map(|x| (x, then(x, y))).collect();
            for (i, (x, xy)) in trips.iter().enumerate() {
                effort.spend(i * (x.len() + Effort::LOOK_UP))?;
                if trips[..i].iter().any(|(z, zy)| then(xy, z) != then(zy, x)) {
                    return Ok(false);
                }
            }
        }
    }
    Ok(true)
}

/// Enough contexts to stand for all. There are none if a context has two states that reach each
/// other, which rules out LTT; that is the case whenever something is permuted.
fn contexts(table: &Table<bool>, effort: &mut Effort) -> Result<Option<Vec<Vec<u32>>>, Error> {
    let images = Orbit::of_all_states(table, effort)?;
    let components = Components::of_table(table);
    let mut recurrent = images.recurrent();
    recurrent.sort_by_key(|sets| Reverse(sets[0].len()));
    let mut kept: Vec<Vec<u32>> = Vec::new();
    for sets in recurrent {
        let homes = sets[0].iter().map(|&state| components.of[state as usize]);
        if to_set(homes.collect(), |_| true).len() < sets[0].len() {
            return Ok(None);
        }
        // Contexts that reach each other satisfy the same identities, and a part of a context
        // satisfies those of the whole.
        effort.spend(sets.len() * kept.len() * Effort::LOOK_UP)?;
        let is_part = |set: &&[u32]| kept.iter().any(|whole| places(set, whole).is_some());
        if !sets.iter().any(is_part) {
            kept.push(sets[0].to_vec());
        }
    }
    Ok(Some(kept))
}

fn places(states: &[u32], context: &[u32]) -> Option<Map> {
    let place = |state| Some(context.binary_search(state).ok()? as u32);
    states.iter().map(place).collect()
}

/// The maps that strings make from `source` into each of `targets`. Those that merge the fewest
/// states come first, since the others tend to be their products.
fn maps(
    table: &Table<bool>,
    source: &[u32],
    targets: &[Vec<u32>],
    effort: &mut Effort,
) -> Result<BTreeMap<usize, Vec<Map>>, Error> {
    let mut lists = Orbit::explore(table, source.to_vec(), |list| list, effort)?.lists;
    lists.sort_by_cached_key(|list| Reverse(to_set(list.clone(), |_| true).len()));
    let mut maps = BTreeMap::<_, Vec<_>>::new();
    for list in lists {
        effort.spend(targets.len() * Effort::LOOK_UP)?;
        for (target, context) in targets.iter().enumerate() {
            if let Some(map) = places(&list, context) {
                effort.spend(map.len() * Effort::LOOK_UP)?;
                maps.entry(target).or_default().push(map);
            }
        }
    }
    Ok(maps)
}

fn then(first: &Map, second: &Map) -> Map {
    first.iter().map(|&place| second[place as usize]).collect()
}

/// Some of `loops` whose products give them all, unless two do not commute.
fn commuting_generators(loops: &[Map], effort: &mut Effort) -> Result<Option<Vec<Map>>, Error> {
    let (mut span, mut generators) = (Span::new(), Vec::new());
    for x in loops {
        if span.add(x).is_some() {
            effort.spend(generators.len() * (x.len() + Effort::LOOK_UP))?;
            if generators.iter().any(|y| then(x, y) != then(y, x)) {
                return Ok(None);
            }
            span.close(0, std::slice::from_ref(x), effort)?;
            generators.push(x.clone());
        }
    }
    Ok(Some(generators))
}

/// The maps that are known to be products of others.
struct Span(Numbering<Map>);

impl Span {
    fn new() -> Self {
        Self(Numbering::new())
    }

    /// The number that `map` gets, if it is new.
    fn add(&mut self, map: &Map) -> Option<usize> {
        let next = self.0.values().len();
        (self.0.number(map.clone()) as usize == next).then_some(next)
    }

    /// Puts `loops` in front of the maps numbered `from` and up, until that gives nothing new.
    fn close(&mut self, mut from: usize, loops: &[Map], effort: &mut Effort) -> Result<(), Error> {
        while let Some(map) = self.0.values().get(from).cloned()
            && effort.allows(from, from * map.len())
        {
            effort.spend(loops.len() * (map.len() + Effort::LOOK_UP))?;
            for first in loops {
                self.0.number(then(first, &map));
            }
            from += 1;
        }
        Ok(())
    }
}
