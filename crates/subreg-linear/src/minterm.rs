//! Minterm linearization: every union of cells is a halfspace over one-hot truth vectors.

use subreg_core::{Formula, Predicate, Rows, limits::Limit};

use crate::{Cells, Error, LinearModel, Problem};

/// Predicates whose 2ⁿ truth vectors may all be listed.
pub const DENSE_PREDICATES: Limit = Limit {
    max: 20,
    of: "predicates in a dense minterm map",
    remedy: "use only the cells that some strings reach",
};

/// The minterm map Φ in full: each row becomes one of 2ⁿ columns, that whose binary digits it
/// lists. n is at most [`DENSE_PREDICATES`]; [`Cells::one_hot`] has no such limit.
///
/// ```
/// use subreg_core::Rows;
///
/// let image = subreg_linear::dense_minterms(&Rows::from_lists(3, [[0, 2]])?)?;
/// assert_eq!(image, Rows::from_lists(8, [[0b101]])?);
/// # Ok::<(), subreg_linear::Error>(())
/// ```
pub fn dense_minterms(rows: &Rows) -> Result<Rows, Error> {
    DENSE_PREDICATES.check(rows.columns())?;
    let place = |row: &[u32]| [row.iter().map(|column| 1 << column).sum()];
    Ok(Rows::from_lists(
        1 << rows.columns(),
        rows.iter().map(place),
    )?)
}

/// The hyperplane over Φ with weight 1 on each accepted cell, 0 on all others, and bias −½.
///
/// It separates any labelling that does not split a cell, even one such as exclusive or:
///
/// ```
/// use subreg_core::Rows;
/// use subreg_linear::{MintermSeparator, Problem};
///
/// let rows = Rows::from_lists(2, [&[][..], &[0], &[1], &[0, 1]])?;
/// let xor = MintermSeparator::fit(&Problem::new(&rows, &[false, true, true, false])?).separator;
/// assert_eq!((xor.score(&[1]), xor.score(&[0, 1])), (0.5, -0.5));
/// assert_eq!(MintermSeparator::from_cells(xor.accepted().rows()), xor);
/// # Ok::<(), subreg_linear::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MintermSeparator {
    accepted: Cells,
}

/// A [`MintermSeparator`] learned from data, and how well the data suit one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MintermFit {
    /// It accepts the cells in which the accepted rows outweigh the rejected ones. It knows nothing
    /// of a cell that it has not seen, and rejects it.
    pub separator: MintermSeparator,
    /// How many cells the rows reach.
    pub cells: usize,
    /// For each cell that holds both labels, its first accepted and first rejected row. No model
    /// over these predicates gets both right.
    pub conflicts: Vec<(usize, usize)>,
}

impl MintermSeparator {
    /// The size of every score.
    pub const FUNCTIONAL_MARGIN: f64 = 0.5;

    /// Accepts exactly these truth vectors.
    pub fn from_cells(accepted: &Rows) -> Self {
        Self {
            accepted: Cells::of(accepted),
        }
    }

    /// Accepts the truth vectors that satisfy `formula`, such as a grammar's, whether or not any
    /// string has them. Its distinct atoms are returned as the columns, in order, and may number
    /// up to [`DENSE_PREDICATES`].
    ///
    /// ```
    /// use subreg_classes::Grammar;
    /// use subreg_core::{Corpus, Tokenizer};
    /// use subreg_linear::{MintermSeparator, truth_vectors};
    ///
    /// let grammar: Grammar = "alphabet: a b\n <a a> | !<b>".parse()?;
    /// let (separator, atoms) = MintermSeparator::from_formula(grammar.formula())?;
    /// let rows = truth_vectors(atoms, &Corpus::parse(["aab", "ab"], &Tokenizer::Characters)?)?;
    /// assert!(rows.iter().map(|row| separator.accepts(row)).eq([true, false]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_formula<P: Predicate>(formula: &Formula<P>) -> Result<(Self, Vec<&P>), Error> {
        let (mut atoms, mut places) = (Vec::new(), hashbrown::HashMap::new());
        let numbered = formula.map(&mut |atom| {
            *places.entry(atom.name()).or_insert_with(|| {
                atoms.push(atom);
                atoms.len() - 1
            })
        });
        let n = atoms.len();
        DENSE_PREDICATES.check(n)?;
        let satisfies = |bits: &u32| numbered.eval(&mut |&place| bits >> place & 1 == 1);
        let row = |bits: u32| Vec::from_iter((0..n as u32).filter(|place| bits >> place & 1 == 1));
        let accepted = Rows::from_lists(n, (0..1 << n).filter(satisfies).map(row))?;
        Ok((Self::from_cells(&accepted), atoms))
    }

    /// Gives each cell its weightier label, which no model over these predicates can better.
    pub fn fit(problem: &Problem<'_>) -> MintermFit {
        let examples = problem.examples();
        let tallies = examples.tallies();
        let accepted = tallies.iter().filter(|tally| tally.balance > 0.0);
        let both = |[rejected, accepted]: [Option<usize>; 2]| accepted.zip(rejected);
        MintermFit {
            separator: Self {
                accepted: Cells::among(examples.rows, accepted.filter_map(|t| t.firsts[1])),
            },
            cells: tallies.len(),
            conflicts: tallies
                .iter()
                .filter_map(|tally| both(tally.firsts))
                .collect(),
        }
    }

    /// The set S of accepted cells.
    pub fn accepted(&self) -> &Cells {
        &self.accepted
    }

    /// Whether the cell of `row`, whose columns must ascend, is accepted. It does not allocate.
    #[inline]
    pub fn accepts(&self, row: &[u32]) -> bool {
        self.accepted.find(row).is_some()
    }

    /// ½ in an accepted cell, and −½ in any other.
    #[inline]
    pub fn score(&self, row: &[u32]) -> f64 {
        f64::from(u8::from(self.accepts(row))) - Self::FUNCTIONAL_MARGIN
    }

    /// ‖w‖, which is √|S|.
    pub fn norm(&self) -> f64 {
        (self.accepted.len() as f64).sqrt()
    }

    /// Every string's distance from the hyperplane, 1/(2√|S|). `None` if S is empty.
    pub fn geometric_margin(&self) -> Option<f64> {
        (!self.accepted.is_empty()).then(|| Self::FUNCTIONAL_MARGIN / self.norm())
    }

    /// The weights over the columns of [`Cells::one_hot`].
    pub fn over(&self, cells: &Cells) -> LinearModel {
        let weight = |cell| f64::from(u8::from(self.accepts(cell)));
        LinearModel {
            weights: cells.rows().iter().map(weight).collect(),
            bias: -Self::FUNCTIONAL_MARGIN,
        }
    }

    /// The weights over the columns of [`dense_minterms`].
    pub fn dense(&self) -> Result<LinearModel, Error> {
        let image = dense_minterms(self.accepted.rows())?;
        let mut weights = vec![0.0; image.columns()];
        crate::kernel::scatter(image.indices(), 1.0, &mut weights);
        LinearModel::new(weights, -Self::FUNCTIONAL_MARGIN)
    }
}
