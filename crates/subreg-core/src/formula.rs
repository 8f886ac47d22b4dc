use std::{fmt, ops};

/// A Boolean combination of atoms, which are usually predicates.
///
/// Build one with `!`, `&` and `|`. It displays with the same operators.
///
/// ```
/// use subreg_core::Formula::Atom;
///
/// let formula = !Atom("p") & (Atom("q") | Atom("r"));
/// assert_eq!(formula.to_string(), "!p & (q | r)");
/// assert!(formula.eval(&mut |&atom| atom == "r"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Formula<A> {
    /// True when the atom is.
    Atom(A),
    /// True when the part is not.
    Not(Box<Self>),
    /// True when every part is, so always if there are none.
    And(Vec<Self>),
    /// True when some part is, so never if there are none.
    Or(Vec<Self>),
}

impl<A> Formula<A> {
    /// The formula that always holds.
    pub const TRUE: Self = Self::And(Vec::new());
    /// The formula that never holds.
    pub const FALSE: Self = Self::Or(Vec::new());

    /// The conjunction of `parts`, flattened.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match part {
                Self::And(inner) if flat.is_empty() => flat = inner,
                Self::And(inner) => flat.extend(inner),
                other => flat.push(other),
            }
        }
        <[Self; 1]>::try_from(flat).map_or_else(Self::And, |[only]| only)
    }

    /// The disjunction of `parts`, flattened.
    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match part {
                Self::Or(inner) if flat.is_empty() => flat = inner,
                Self::Or(inner) => flat.extend(inner),
                other => flat.push(other),
            }
        }
        <[Self; 1]>::try_from(flat).map_or_else(Self::Or, |[only]| only)
    }

    /// The parts that must all hold: those of a conjunction, or else the formula itself.
    pub fn conjuncts(&self) -> &[Self] {
        match self {
            Self::And(parts) => parts,
            other => std::slice::from_ref(other),
        }
    }

    /// The formula's value, given that of each atom that it needs.
    pub fn eval<'a>(&'a self, holds: &mut impl FnMut(&'a A) -> bool) -> bool {
        match self {
            Self::Atom(atom) => holds(atom),
            Self::Not(part) => !part.eval(holds),
            Self::And(parts) => parts.iter().all(|part| part.eval(holds)),
            Self::Or(parts) => parts.iter().any(|part| part.eval(holds)),
        }
    }

    /// The same formula with each atom replaced.
    pub fn map<'a, B>(&'a self, replace: &mut impl FnMut(&'a A) -> B) -> Formula<B> {
        match self {
            Self::Atom(atom) => Formula::Atom(replace(atom)),
            Self::Not(part) => Formula::Not(Box::new(part.map(replace))),
            Self::And(parts) => Formula::And(parts.iter().map(|p| p.map(replace)).collect()),
            Self::Or(parts) => Formula::Or(parts.iter().map(|p| p.map(replace)).collect()),
        }
    }

    /// The atoms from left to right, repeats included.
    pub fn atoms(&self) -> Vec<&A> {
        let mut atoms = Vec::new();
        self.map(&mut |atom| atoms.push(atom));
        atoms
    }
}

impl<A> ops::Not for Formula<A> {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Not(part) => *part,
            Self::And(parts) if parts.is_empty() => Self::FALSE,
            Self::Or(parts) if parts.is_empty() => Self::TRUE,
            other => Self::Not(Box::new(other)),
        }
    }
}

impl<A> ops::BitAnd for Formula<A> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self::all([self, other])
    }
}

impl<A> ops::BitOr for Formula<A> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::any([self, other])
    }
}

impl<A: fmt::Display> fmt::Display for Formula<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (parts, operator, empty) = match self {
            Self::Atom(atom) => return write!(f, "{atom}"),
            Self::Not(part) => {
                // `!<a> >= 2` would leave a reader unsure of what is negated.
                let text = part.to_string();
                let bare =
                    matches!(**part, Self::Atom(_)) && (text.ends_with('>') || !text.contains(' '));
                return if bare {
                    write!(f, "!{text}")
                } else {
                    write!(f, "!({text})")
                };
            }
            Self::And(parts) => (parts, " & ", "true"),
            Self::Or(parts) => (parts, " | ", "false"),
        };
        if parts.is_empty() {
            return f.write_str(empty);
        }
        for (i, part) in parts.iter().enumerate() {
            f.write_str(if i == 0 { "" } else { operator })?;
            match part {
                Self::And(inner) | Self::Or(inner) if !inner.is_empty() => write!(f, "({part})")?,
                _ => write!(f, "{part}")?,
            }
        }
        Ok(())
    }
}
