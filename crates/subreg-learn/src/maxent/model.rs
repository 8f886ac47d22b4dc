//! The fitted model.

use subreg_classes::{Class, Sl, Tier, Tsl, quote};
use subreg_core::Alphabet;

use super::{
    Frequencies, SavedPhonotactics,
    centre::centre,
    lattice::Lattice,
    layer::{self, EDGE, Layer},
    lengths::{HEADROOM, Lengths},
    lexicon::Inventory,
    limits, natural,
    saved::require,
    score::Unseen,
};
use crate::Error;

/// A probability distribution over strings, as [`Maxent`](crate::Maxent) learns it. That page has
/// an example.
#[derive(Clone, Debug)]
pub struct Phonotactics {
    pub(super) saved: SavedPhonotactics,
    pub(super) inventory: Inventory,
    /// The local table, then each tier's.
    pub(super) tables: Vec<Table>,
    pub(super) lattice: Lattice,
    pub(super) lengths: Lengths,
    /// By symbol: its log-probability within its unit.
    pub(super) emissions: Vec<f64>,
    pub(super) unseen: Unseen,
}

/// A layer with a number of each kind for each cell.
#[derive(Clone, Debug)]
pub(super) struct Table {
    pub(super) layer: Layer,
    pub(super) weights: Vec<f64>,
    pub(super) centred: Vec<f64>,
    /// Occurrences that the model expects in a lexicon like its own.
    pub(super) expected: Vec<f64>,
}

/// One tier of a [`Phonotactics`] model.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TierSummary {
    /// Its attested symbols.
    pub tier: Tier,
    /// The natural class that it is, such as `[+syll]`, or else its symbols: `[a e i]`.
    pub name: String,
    /// The length of its grams.
    pub k: usize,
    /// What the rows and columns of `pairs` stand for.
    pub labels: Vec<String>,
    /// The centred weight of each symbol (row) followed by each (column), as a
    /// [`Constraint`](crate::Constraint) has it. Trigrams are averaged over their first symbol.
    pub pairs: Vec<Vec<f64>>,
}

impl TryFrom<SavedPhonotactics> for Phonotactics {
    type Error = Error;

    fn try_from(saved: SavedPhonotactics) -> Result<Self, Error> {
        let (inventory, layers) = saved.validate()?;
        let longest = saved.lengths.len() - 1;
        let lattice = Lattice::new(&layers, longest, &limits::STEPS)?;
        let potentials = lattice.potentials(&saved.weights);
        let forward = lattice.forward(&potentials, longest + HEADROOM);
        let expected = lattice.expected(&potentials, &forward, &saved.lengths);
        let lengths = Lengths::new(&saved.lengths, &forward.log_sums);

        let table = |(cells, layer): (std::ops::Range<usize>, Layer)| {
            let (weights, expected) = (&saved.weights[cells.clone()], &expected[cells]);
            Table {
                centred: centre(&layer, weights, expected),
                weights: weights.to_vec(),
                expected: expected.to_vec(),
                layer,
            }
        };
        let tables: Vec<_> = layer::ranges(&layers)
            .into_iter()
            .zip(layers)
            .map(table)
            .collect();
        let mut centred = tables.iter().flat_map(|table| &table.centred);
        let finite = lengths.is_finite() && centred.all(|weight| weight.is_finite());
        require(finite, "its weights are too extreme to normalise")?;

        let total = |symbols: &Vec<usize>| symbols.iter().map(|&s| saved.counts[s]).sum();
        let totals: Vec<f64> = inventory.symbols_of.iter().map(total).collect();
        let shares = saved.counts.iter().zip(&inventory.unit_of);
        let emissions: Vec<_> = shares.map(|(count, &u)| (count / totals[u]).ln()).collect();
        Ok(Self {
            unseen: Unseen::new(&tables, &emissions, totals.iter().sum()),
            saved,
            inventory,
            tables,
            lattice,
            lengths,
            emissions,
        })
    }
}

impl From<&Phonotactics> for SavedPhonotactics {
    fn from(model: &Phonotactics) -> Self {
        model.saved.clone()
    }
}

impl Phonotactics {
    /// The symbols of the attested words.
    pub fn alphabet(&self) -> &Alphabet {
        &self.inventory.alphabet
    }

    /// Its `sl` class, then a `tsl` class for each tier.
    pub fn classes(&self) -> Vec<Class> {
        let local = Sl::new(self.tables[0].layer.k).into();
        let tiers = self.tables[1..].iter().map(|table| &table.layer);
        let tiers = tiers.map(|layer| Tsl::new(layer.k, self.tier(layer)).into());
        std::iter::once(local).chain(tiers).collect()
    }

    /// Its tiers: those that were given, then those discovered, strongest first.
    pub fn tiers(&self) -> Vec<TierSummary> {
        let summarise = |table: &Table| {
            let digits = 1..table.layer.base();
            let row = |first| {
                digits
                    .clone()
                    .map(|second| table.pair(first, second))
                    .collect()
            };
            TierSummary {
                tier: self.tier(&table.layer),
                name: self.tier_name(&table.layer),
                k: table.layer.k,
                labels: table
                    .layer
                    .members
                    .iter()
                    .map(|&unit| self.label(unit))
                    .collect(),
                pairs: digits.clone().map(row).collect(),
            }
        };
        self.tables[1..].iter().map(summarise).collect()
    }

    /// What a word's frequency counted for.
    pub fn frequencies(&self) -> Frequencies {
        self.saved.frequencies
    }

    /// The strength of the L2 penalty.
    pub fn penalty(&self) -> f64 {
        self.saved.penalty
    }

    /// Whether the solver met its tolerance. If not, the weights are the best that it found.
    pub fn converged(&self) -> bool {
        self.saved.converged
    }

    /// How many iterations the solver took.
    pub fn iterations(&self) -> usize {
        self.saved.iterations
    }

    /// How many rare symbols of a large alphabet share their weights. They are printed as `[rare]`.
    pub fn pooled_symbols(&self) -> usize {
        let sizes = self.inventory.symbols_of.iter().map(Vec::len);
        sizes.filter(|&size| size > 1).sum()
    }

    fn tier(&self, layer: &Layer) -> Tier {
        Tier::new(
            layer
                .members
                .iter()
                .flat_map(|&unit| self.inventory.texts(unit)),
        )
    }

    pub(super) fn tier_name(&self, layer: &Layer) -> String {
        let classes = natural::with_pairs(&self.saved.classes);
        match classes.iter().find(|class| class.units == layer.members) {
            Some(class) => format!("[{}]", class.name),
            None => self.tier(layer).to_string(),
        }
    }

    fn label(&self, unit: usize) -> String {
        let mut texts = self.inventory.texts(unit);
        match (texts.next(), texts.next()) {
            (Some(only), None) => only.into(),
            _ => "[rare]".into(),
        }
    }

    /// How `digit` of `layer` is written in a pattern, where the boundary is `edge`.
    pub(super) fn spell(&self, layer: &Layer, digit: usize, edge: &str) -> String {
        if digit == EDGE {
            return edge.into();
        }
        let unit = layer.members[digit - 1];
        match self.inventory.symbols_of[unit].len() {
            1 => quote(&self.label(unit)).into(),
            _ => self.label(unit),
        }
    }
}

impl Table {
    /// The count of `cell` that would be expected if its centred weight were 0.
    pub(super) fn chance(&self, cell: usize) -> f64 {
        self.expected[cell] * (-self.centred[cell]).exp()
    }

    /// The centred weight of the grams that end in two digits.
    fn pair(&self, first: usize, second: usize) -> f64 {
        let base = self.layer.base();
        let cell = (first * base + second) % self.layer.cells();
        let cells = (cell..self.layer.cells()).step_by(base * base);
        let expected: f64 = cells.clone().map(|cell| self.expected[cell]).sum();
        let ratio = expected / cells.map(|cell| self.chance(cell)).sum::<f64>();
        // No attested length has room for the pair.
        if ratio.is_normal() {
            ratio.ln()
        } else {
            self.centred[cell]
        }
    }
}
