//! One self-contained HTML page on a model and how it does on some data.
//!
//! ```
//! use subreg::{prelude::*, report::Report};
//!
//! let rows = [("ab", true), ("aab", false), ("b", true), ("baa", false)];
//! let data = Dataset::labelled(rows, Tokenizer::Characters)?;
//! let model = Trainer::new().learner(Learner::Logistic).class(Sl::new(2)).train(&data)?;
//! let html = Report::new(&model).data(&data).to_html()?;
//! assert!(html.contains("Confusion matrix") && html.contains("&lt;a a&gt;"));
//! # Ok::<(), subreg::Error>(())
//! ```

mod page;
mod path;

use subreg_core::{Corpus, Dataset};
use subreg_learn::{Evaluation, Model};

use self::page::Page;
pub use self::path::{PathPoint, RegularisationPath};
use crate::{Error, figures};

/// How many predicates, and how many errors, are shown.
const TOP: usize = 20;
const ERRORS: usize = 10;
/// A larger tier's pairs would not be legible.
const HEAT_MAP_SYMBOLS: usize = 64;

/// What goes on the page. It has no script, and loads nothing.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    model: &'a Model,
    title: &'a str,
    data: Option<&'a Dataset>,
    ratings: Option<(&'a Corpus, &'a [f64])>,
}

impl<'a> Report<'a> {
    /// A page with the model's grammar or strongest predicates, and a heat map of each tier of a
    /// graded model.
    pub fn new(model: &'a Model) -> Self {
        Self {
            model,
            title: "subreg report",
            data: None,
            ratings: None,
        }
    }

    /// Sets the page's title.
    #[must_use]
    pub fn title(self, title: &'a str) -> Self {
        Self { title, ..self }
    }

    /// Adds the confusion matrix, the margins, the regularisation path and the worst errors. For
    /// strings without labels, adds those that score lowest.
    #[must_use]
    pub fn data(self, data: &'a Dataset) -> Self {
        let data = Some(data);
        Self { data, ..self }
    }

    /// Adds a plot of the model's scores against a rating of each of `words`.
    #[must_use]
    pub fn ratings(self, words: &'a Corpus, ratings: &'a [f64]) -> Self {
        let ratings = Some((words, ratings));
        Self { ratings, ..self }
    }

    /// Draws the page.
    pub fn to_html(&self) -> Result<String, Error> {
        let mut page = Page::new(self.title);
        self.describe(&mut page)?;
        if let Some((words, ratings)) = self.ratings {
            self.correlate(&mut page, words, ratings)?;
        }
        match self.data {
            Some(data) if data.labels().is_some() => {
                let evaluation = self.model.evaluate(data)?;
                summarise(&mut page, &evaluation)?;
                self.regularise(&mut page, data)?;
                let wrong = evaluation.errors.len();
                page.heading("Worst errors");
                page.paragraph(&format!(
                    "{wrong} of the {} rows are decided wrongly.",
                    data.len()
                ));
                self.explain(&mut page, data, evaluation.errors)?;
            }
            Some(data) => {
                let scores = self.model.scores(data.corpus())?;
                let mut rows: Vec<_> = (0..data.len()).collect();
                rows.sort_by(|&a, &b| scores[a].total_cmp(&scores[b]));
                page.heading("Lowest scores");
                self.explain(&mut page, data, rows)?;
            }
            None => {}
        }
        Ok(page.finish())
    }

    fn describe(&self, page: &mut Page) -> Result<(), Error> {
        let strongest = self.model.strongest(TOP);
        if strongest.is_empty() {
            page.heading("Grammar");
            page.code(&self.model.to_string());
        } else {
            page.heading("Top predicates");
            if let Some(training) = self.model.training() {
                page.paragraph(&format!("Learned by {training}."));
            }
            page.figures([figures::weights(&strongest)?]);
        }
        for tier in self
            .model
            .phonotactics()
            .iter()
            .flat_map(|model| model.tiers())
        {
            page.heading(&format!("Pairs on the tier {}", tier.name));
            if tier.labels.len() > HEAT_MAP_SYMBOLS {
                page.paragraph(&format!(
                    "Its {} symbols are too many to draw.",
                    tier.labels.len()
                ));
                continue;
            }
            page.paragraph("Centred weights. A negative pair is rarer than chance would have it.");
            let labels: Vec<_> = tier.labels.iter().map(String::as_str).collect();
            page.figures([figures::heat_map(&labels, |a, b| tier.pairs[a][b])?]);
        }
        Ok(())
    }

    fn correlate(&self, page: &mut Page, words: &Corpus, ratings: &[f64]) -> Result<(), Error> {
        let found = self.model.correlate(words, ratings)?;
        page.heading("Scores against ratings");
        page.measures(&[
            ("Spearman", found.spearman),
            ("Kendall", found.kendall),
            ("Pearson", found.pearson),
        ]);
        page.figures([figures::scatter("score", "mean rating", &found.points)?]);
        Ok(())
    }

    fn regularise(&self, page: &mut Page, data: &Dataset) -> Result<(), Error> {
        let Some(path) = RegularisationPath::of(self.model, data)? else {
            return Ok(());
        };
        page.heading("Regularisation path");
        page.paragraph(
            "Logistic regression over the model's predicates, fitted again at each C to four fifths \
             of these strings and tried on the rest.",
        );
        page.figures(path.figures()?);
        Ok(())
    }

    /// Explains the first few distinct strings of `rows`.
    fn explain(&self, page: &mut Page, data: &Dataset, rows: Vec<usize>) -> Result<(), Error> {
        let mut shown = Vec::new();
        for word in rows.into_iter().filter_map(|row| data.corpus().get(row)) {
            if shown.len() == ERRORS {
                break;
            } else if !shown.contains(&word.symbols()) {
                shown.push(word.symbols());
                page.code(&self.model.explain_word(word, 5)?.to_string());
            }
        }
        Ok(())
    }
}

fn summarise(page: &mut Page, evaluation: &Evaluation) -> Result<(), Error> {
    let confusion = &evaluation.confusion;
    page.heading("Confusion matrix and margins");
    page.measures(&[
        ("accuracy", Some(confusion.accuracy())),
        ("precision", Some(confusion.precision())),
        ("recall", Some(confusion.recall())),
        ("F1", Some(confusion.f1())),
        ("AUC", evaluation.auc),
    ]);
    page.figures([
        figures::confusion_matrix(confusion)?,
        figures::margins(&evaluation.margins)?,
    ]);
    Ok(())
}
