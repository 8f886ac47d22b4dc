//! Deciding which column holds what: by setting, then by name, then by content.

use super::Columns;
use crate::{
    Column, Error, ErrorKind, Reader, Role,
    error::quote,
    infer::{
        Row, index, names,
        profile::{FEW, Kind, Profile},
    },
    limits::COLUMNS,
};

pub(crate) fn assign(
    reader: &Reader,
    header: Option<&Row<'_>>,
    rows: &[Row<'_>],
    strings_only: bool,
) -> Result<Columns, Error> {
    let names: Vec<String> = header.map_or(Vec::new(), |row| {
        row.cells.iter().map(|name| name.to_string()).collect()
    });
    let mut widths: Vec<_> = rows.iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    let width = names.len().max(widths[widths.len() / 2]);
    COLUMNS.check(width)?;
    let lines: Vec<_> = rows.iter().map(|row| row.line).collect();
    let profile = |column| Profile::new(rows.iter().map(|row| row.cell(column)).collect(), &lines);
    let mut choice = Choice {
        reader,
        profiles: (0..width).map(profile).collect(),
        columns: Columns {
            names,
            width,
            ..Columns::default()
        },
    };
    if header.is_some_and(|header| index::is_unnamed(header, rows)) {
        choice.profiles[0].kind = Kind::RowNumbers;
    }
    choice.by_setting()?;
    choice.strings()?;
    if strings_only {
        choice.columns.by_role[1..].fill(None);
    } else {
        choice.by_name()?;
        choice.labels()?;
        choice.numbers()?;
        choice.judgments()?;
    }
    choice.columns.unused = choice.free(|_, profile| profile.kind != Kind::Empty);
    Ok(choice.columns)
}

struct Choice<'a> {
    reader: &'a Reader,
    profiles: Vec<Profile<'a>>,
    columns: Columns,
}

impl Choice<'_> {
    /// The columns with no role yet that pass `test`.
    fn free(&self, test: impl Fn(usize, &Profile<'_>) -> bool) -> Vec<usize> {
        let all = 0..self.columns.width;
        all.filter(|&c| !self.columns.by_role.contains(&Some(c)) && test(c, &self.profiles[c]))
            .collect()
    }

    fn is_open(&self, role: Role) -> bool {
        self.reader.column(role).is_none() && self.columns.get(role).is_none()
    }

    fn announced(&self, column: usize) -> Option<(Role, usize)> {
        names::role(self.columns.names.get(column)?)
    }

    /// The free columns with the best of the names for `role`.
    fn named(&self, role: Role) -> Vec<usize> {
        let rank = |column| Some(self.announced(column).filter(|name| name.0 == role)?.1);
        let named = self.free(|column, profile| {
            let fits = || match role {
                Role::Rating => profile.kind != Kind::Text && profile.kind != Kind::Labels,
                Role::String => !self.names_the_strings(column),
                _ => true,
            };
            rank(column).is_some()
                && fits()
                && (profile.kind != Kind::Empty || role == Role::String)
        });
        let best = named.iter().filter_map(|&column| rank(column)).min();
        named.into_iter().filter(|&c| rank(c) == best).collect()
    }

    /// Whether `column` only has the IDs of strings that are in another.
    fn names_the_strings(&self, column: usize) -> bool {
        let (own, name) = (&self.profiles[column], &self.columns.names[column]);
        let has_strings = |other, profile: &Profile<'_>| {
            let is_named = matches!(self.announced(other), Some((Role::String, _)));
            profile.kind == Kind::Text && (is_named || !profile.is_category()) && !profile.are_ids()
        };
        (own.kind == Kind::RowNumbers || names::may_head_ids(name) && own.are_ids())
            && !self.free(has_strings).is_empty()
    }

    /// Gives `role` to the candidate, if there is just one.
    fn give(&mut self, role: Role, candidates: &[usize]) -> Result<(), Error> {
        if candidates.len() > 1 {
            let which = self.columns.describe_all(candidates);
            let cause = format!("columns {which} could each hold the {role}s");
            return Err(Error::ambiguous(cause, role.flag()));
        }
        self.columns.by_role[role as usize] = candidates.first().copied();
        Ok(())
    }

    fn by_setting(&mut self) -> Result<(), Error> {
        for role in Role::ALL {
            let (found, wanted) = match self.reader.column(role) {
                None | Some(Column::None) => continue,
                Some(Column::Number(n)) => (self.free(|c, _| c + 1 == *n), n.to_string()),
                Some(Column::Name(name)) => {
                    let cells = &self.columns.names;
                    let is_it = |c: usize| cells.get(c).is_some_and(|x| names::is_named(x, name));
                    (self.free(|column, _| is_it(column)), quote(name))
                }
            };
            if found.is_empty() {
                let free = self.free(|_, _| true);
                return Err(Error::setting(match free.is_empty() {
                    true => format!("no column is left for {}; check --delimiter", role.flag()),
                    false => format!(
                        "{} cannot be {wanted}; choose from {}, or check --delimiter",
                        role.flag(),
                        self.columns.describe_all(&free)
                    ),
                }));
            }
            self.give(role, &found)?;
        }
        Ok(())
    }

    fn strings(&mut self) -> Result<(), Error> {
        if self.is_open(Role::String) {
            let unnamed = |kinds: &[Kind]| {
                self.free(|c, profile| self.announced(c).is_none() && kinds.contains(&profile.kind))
            };
            let mut candidates = self.named(Role::String);
            for kinds in [
                &[Kind::Text][..],
                &[Kind::Numbers],
                &[Kind::RowNumbers],
                &[Kind::Empty, Kind::Labels],
            ] {
                if candidates.is_empty() {
                    candidates = unnamed(kinds);
                }
            }
            let signs: [&dyn Fn(&Profile<'_>) -> bool; 5] = [
                &|profile| self.columns.width > 2 || profile.kind == Kind::Empty,
                &|profile| profile.kind != Kind::Empty,
                &|profile| profile.mostly(|cell| self.reader.can_spell(cell)),
                &|profile| profile.is_segmented(),
                &|profile| !profile.is_category() && !profile.are_ids(),
            ];
            for sign in signs {
                if candidates.len() > 1 && candidates.iter().any(|&c| sign(&self.profiles[c])) {
                    candidates.retain(|&column| sign(&self.profiles[column]));
                }
            }
            self.give(Role::String, &candidates)?;
            self.check_filled()?;
        }
        let column = self.columns.get(Role::String);
        self.columns.string = column.ok_or(ErrorKind::NoColumn(Role::String))?;
        Ok(())
    }

    /// Refuses a column of strings with nothing in it, as a failed export leaves.
    fn check_filled(&self) -> Result<(), Error> {
        match self.columns.get(Role::String) {
            Some(column) if self.profiles[column].is_blank() && !self.columns.is_stated(column) => {
                Err(Error::malformed(format!(
                    "column {} has no strings in it; fill it, or name one with --string-column",
                    self.columns.describe(column)
                )))
            }
            _ => Ok(()),
        }
    }

    fn by_name(&mut self) -> Result<(), Error> {
        for role in [Role::Label, Role::Count, Role::Rating, Role::Subject] {
            if self.is_open(role) {
                self.give(role, &self.named(role))?;
            }
        }
        Ok(())
    }

    fn labels(&mut self) -> Result<(), Error> {
        if self.is_open(Role::Label) {
            let candidates = self.free(|column, profile| {
                let role = self.announced(column).map(|name| name.0);
                profile.kind == Kind::Labels
                    && matches!(role, None | Some(Role::Rating))
                    && !(self.has_other_name(column) && profile.are_codes())
            });
            self.columns.labels_guessed = self.reader.column(Role::Count) != Some(&Column::None);
            self.give(Role::Label, &candidates)?;
            // Words and their counts are whole as they are, and a yes may be to anything.
            if let [column] = candidates[..]
                && self.columns.get(Role::Count).is_some()
                && self.has_other_name(column)
                && !self.profiles[column].are_verdicts()
            {
                let column = self.columns.describe(column);
                let cause = format!("column {column} may or may not say which strings are good");
                return Err(Error::ambiguous(
                    cause,
                    "--label-column (its name, or none)",
                ));
            }
        }
        Ok(())
    }

    /// Whether `column` has a name, and not one that labels go by.
    fn has_other_name(&self, column: usize) -> bool {
        (self.columns.names.get(column)).is_some_and(|name| !names::may_head_labels(name))
    }

    /// Sees that a column which is named as a judgment is neither passed over nor read backwards.
    fn judgments(&mut self) -> Result<(), Error> {
        let verdict = |column| names::verdict(self.columns.names.get::<usize>(column)?);
        let is_named = |column| match self.announced(column) {
            Some((role, _)) => matches!(role, Role::Label | Role::Rating),
            None => verdict(column).is_some(),
        };
        if let Some(column) = self.columns.get(Role::Label) {
            self.columns.labels_starred = self.profiles[column].are_stars();
            if verdict(column) == Some(false) && !self.columns.labels_starred {
                return Err(Error::malformed(format!(
                    "the name of column {} reverses its labels; call it `label` and write 1 for the good strings, or pass --label-column none",
                    self.columns.describe(column)
                )));
            }
        } else if self.is_open(Role::Label) && self.reader.column(Role::Rating).is_none() {
            let rating = self.columns.get(Role::Rating);
            // Training takes no notice of ratings, and two values are hardly a scale.
            let is_binary = |&column: &usize| {
                let profile = &self.profiles[column];
                self.reader.model.is_none() && profile.distinct() == 2 && profile.is_category()
            };
            let named = self.free(|c, p| rating.is_none() && is_named(c) && p.distinct() <= FEW);
            let filled = (named.iter().copied()).find(|&c| self.profiles[c].kind != Kind::Empty);
            if let Some(column) = filled.or(rating.filter(is_binary)) {
                return Err(Error::malformed(format!(
                    "column {} has judgments that are not known as labels; {}, or pass --label-column none",
                    self.columns.describe(column),
                    Role::Label.spelling()
                )));
            }
            // The sample may have missed a few stars.
            self.columns.labels_starred = !named.is_empty();
            self.columns.by_role[Role::Label as usize] = named.first().copied();
        }
        Ok(())
    }

    /// Gives a role to the one column of numbers, unless it has a name that may mean anything.
    fn numbers(&mut self) -> Result<(), Error> {
        let mut candidates = self.free(|column, profile| {
            profile.kind == Kind::Numbers
                && !matches!(self.announced(column), Some((Role::String, _)))
        });
        if candidates.len() > 1 {
            candidates.retain(|&column| self.profiles[column].distinct() > 2);
        }
        let [column] = candidates[..] else {
            return Ok(());
        };
        let numbers: Vec<_> = self.profiles[column].numbers().collect();
        let is_scoring = self.reader.model.is_some();
        if self.is_open(Role::Label) && numbers.iter().all(|&n| n == 1.0 || n == 2.0) {
            let column = self.columns.describe(column);
            let cause =
                format!("column {column} has only 1 and 2, so it could be labels or counts");
            return Err(Error::ambiguous(
                cause,
                "--count-column or --label-column none, or recode labels as 1 and 0",
            ));
        }
        let are_ratings = numbers.iter().any(|&n| n < 0.0)
            || match self.columns.get(Role::Label) {
                Some(_) => numbers.iter().any(|n| n.fract() != 0.0),
                None => is_scoring,
            };
        let role = if are_ratings {
            Role::Rating
        } else {
            Role::Count
        };
        let is_settled = !self.is_open(Role::Count) || !self.is_open(Role::Rating);
        let name = self.columns.names.get(column).map(|name| names::key(name));
        let is_all_that_is_said = || {
            self.is_open(Role::Label)
                && self.free(|_, profile| profile.kind != Kind::Empty) == [column]
        };
        match name.as_deref() {
            _ if is_settled => Ok(()),
            None => self.give(role, &[column]),
            Some("n") => self.give(Role::Count, &[column]),
            Some(name) if role == Role::Count && !name.ends_with("id") && is_all_that_is_said() => {
                let column = self.columns.describe(column);
                let cause = format!("the numbers in column {column} may or may not be counts");
                Err(Error::ambiguous(
                    cause,
                    "--count-column (its name, or none)",
                ))
            }
            Some(_) => Ok(()),
        }
    }
}
