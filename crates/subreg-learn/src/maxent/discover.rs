//! Finding tiers: sets of symbols that predict one another across the symbols in between.

mod evidence;
mod skeleton;

use rayon::prelude::*;

use self::{
    evidence::{Evidence, Sample},
    skeleton::Skeleton,
};
use super::{
    lattice::Lattice,
    layer::Layer,
    lexicon::Lexicon,
    limits,
    natural::{self, NaturalClass},
};
use crate::{Error, Progress};

const MOST_TIERS: usize = 4;
/// Symbols that the search reads, and that its results are polished and judged on.
const SEARCHED: usize = 30_000;
const JUDGED: usize = 300_000;
/// Starting points of each kind.
const SEEDS: usize = 6;
/// The least [`Evidence::strength`] of a tier. Any large lexicon has weaker, real dependencies.
const STRENGTH: f64 = 0.2;

/// Whether each unit is on a tier.
type Members = Vec<bool>;

/// Appends to `layers` each tier that explains something which those before it do not.
pub(super) fn add_tiers(
    lexicon: &Lexicon,
    classes: &[NaturalClass],
    k: usize,
    layers: &mut Vec<Layer>,
    report: &dyn Fn(Progress),
) -> Result<(), Error> {
    let skeleton = Skeleton::new(lexicon);
    let units = lexicon.inventory.units();
    let members = |class: NaturalClass| (0..units).map(|u| class.units.contains(&u)).collect();
    let classes: Vec<Members> = natural::with_pairs(classes)
        .into_iter()
        .map(members)
        .collect();
    for done in layers.len() - 1..MOST_TIERS {
        let (stage, total) = ("finding tiers", MOST_TIERS);
        report(Progress { stage, done, total });
        let sample = |symbols| Sample::new(lexicon, &skeleton, &layers[1..], symbols);
        let (searched, judged) = rayon::join(|| sample(SEARCHED), || sample(JUDGED));
        let Some(tier) = best_tier(&searched, &judged, &skeleton, &classes) else {
            break;
        };
        layers.push(Layer::new(k, &tier)?);
        if Lattice::new(layers, lexicon.longest(), &limits::CHOSEN_STEPS).is_err() {
            layers.pop();
            break;
        }
    }
    Ok(())
}

fn best_tier(
    searched: &Sample,
    judged: &Sample,
    skeleton: &Skeleton,
    classes: &[Members],
) -> Option<Members> {
    let mut classes: Vec<_> = classes
        .par_iter()
        .map(|c| (searched.weigh(c).nats, c))
        .collect();
    classes.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut seeds = skeleton.kinds();
    seeds.extend(
        classes
            .into_iter()
            .take(SEEDS)
            .map(|(_, class)| class.clone()),
    );
    seeds.extend(judged.telling_pairs(SEEDS));

    let rough = seeds
        .into_par_iter()
        .map(|seed| climb(searched, seed, |_, _| 0.0));
    let mut rough: Vec<_> = rough.collect();
    rough.sort_unstable();
    rough.dedup();
    let polish = |tier: Members| {
        // Polishing is the costly step, and most languages have nothing to polish.
        judged.weigh(&tier).is_a_tier(&tier).then_some(())?;
        let tier = climb(judged, tier, |tier, unit| skeleton.affinity(tier, unit));
        let evidence = judged.weigh(&tier);
        evidence.is_a_tier(&tier).then_some((evidence.nats, tier))
    };
    let polished: Vec<_> = rough.into_par_iter().filter_map(polish).collect();
    let best = polished.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, tier)| tier)
}

/// Adds and drops one unit at a time while the evidence, plus the log `odds` that the unit belongs
/// with the others, rises.
fn climb(sample: &Sample, mut tier: Members, odds: impl Fn(&[bool], usize) -> f64) -> Members {
    const SWEEPS: usize = 6;
    let units = sample.candidates();
    let (mut nats, mut unchanged) = (sample.weigh(&tier).nats, 0);
    for &unit in units.iter().cycle().take(SWEEPS * units.len()) {
        let sign = if tier[unit] { -1.0 } else { 1.0 };
        let bonus = sign * odds(&tier, unit);
        tier[unit] ^= true;
        let trial = sample.weigh(&tier).nats;
        if trial + bonus > nats {
            (nats, unchanged) = (trial, 0);
        } else {
            tier[unit] ^= true;
        }
        unchanged += 1;
        if unchanged == units.len() {
            break;
        }
    }
    tier
}

impl Evidence {
    /// Whether the effect is strong, and more than the search could have found by chance.
    fn is_a_tier(&self, tier: &[bool]) -> bool {
        let members = tier.iter().filter(|&&on| on).count();
        let ln_choices: f64 = (0..members)
            .map(|i| ((tier.len() - i) as f64 / (i + 1) as f64).ln())
            .sum();
        self.strength >= STRENGTH && self.nats > ln_choices + (100.0 * tier.len() as f64).ln()
    }
}
