//! ```text
//! grammar = "alphabet:" symbol* (newline formula)*
//! formula = term ("|" term)*
//! term    = factor ("&" factor)*
//! factor  = "!" factor | "(" formula ")" | "true" | "false" | "@" symbol | pattern
//! pattern = ("[" "!"? symbol* "]")? "<" item* ">" (">=" n | "%" n "=" n)?
//! item    = "^" | "$" | ".." | symbol
//! ```

use std::borrow::Cow;

use subreg_core::{Alphabet, Formula, Registry};
use winnow::{
    ModalResult, Parser,
    ascii::{Caseless, digit1, hex_digit1},
    combinator::{alt, delimited, opt, peek, preceded, repeat, separated},
    error::{ErrMode, ParserError},
    token::{none_of, one_of, take_while},
};

use super::{Item, print::is_list};
use crate::{Atom, Count, Error, Grammar, Pattern, Tier, limits};

/// What went wrong, and how many bytes of the line were left.
#[derive(Debug)]
struct Fault {
    left: usize,
    message: Cow<'static, str>,
}

type Parsed<T> = ModalResult<T, Fault>;

impl ParserError<&str> for Fault {
    type Inner = Self;

    fn from_input(input: &&str) -> Self {
        Self {
            left: input.len(),
            message: "this was not expected".into(),
        }
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

fn fault(at: &str, message: impl ToString) -> ErrMode<Fault> {
    ErrMode::Cut(Fault {
        left: at.trim_start().len(),
        message: message.to_string().into(),
    })
}

/// Runs `parser` after any spaces, and reports that `what` was expected if it does not apply.
fn expect<'a, T>(
    what: &'static str,
    mut parser: impl Parser<&'a str, T, ErrMode<Fault>>,
) -> impl Parser<&'a str, T, ErrMode<Fault>> {
    move |input: &mut &'a str| {
        *input = input.trim_start();
        let at = *input;
        let parsed = opt(parser.by_ref()).parse_next(input)?;
        parsed.ok_or_else(|| fault(at, format!("expected {what}")))
    }
}

fn spaced<'a, T>(
    parser: impl Parser<&'a str, T, ErrMode<Fault>>,
) -> impl Parser<&'a str, T, ErrMode<Fault>> {
    preceded(take_while(0.., char::is_whitespace), parser)
}

fn quoted(input: &mut &str) -> Parsed<String> {
    let code_point = delimited("u{", hex_digit1, '}')
        .verify_map(|hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?));
    let escape = expect(r#"\", \\ or \u{…}"#, alt((one_of(['"', '\\']), code_point)));
    let character = alt((preceded('\\', escape), none_of('"')));
    delimited('"', repeat(0.., character), expect("a closing `\"`", '"')).parse_next(input)
}

/// A symbol in quotes, or one that runs up to a space, a gap or a character that `stops` it.
fn word<'a>(input: &mut &'a str, stops: impl Fn(u8) -> bool) -> Parsed<Cow<'a, str>> {
    if input.starts_with('"') {
        return quoted(input).map(Cow::Owned);
    }
    let ends_at = |&(i, c): &(usize, char)| {
        c.is_whitespace() || c.is_ascii() && stops(c as u8) || input[i..].starts_with("..")
    };
    // Letters and digits end no symbol, and most symbols have nothing else.
    let plain = input.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let mut others = input[plain..].char_indices().map(|(i, c)| (plain + i, c));
    let len = others.find(ends_at).map_or(input.len(), |(i, _)| i);
    if len == 0 {
        return Err(ErrMode::Backtrack(Fault::from_input(input)));
    }
    let text;
    (text, *input) = input.split_at(len);
    Ok(Cow::Borrowed(text))
}

fn is_delimiter(byte: u8) -> bool {
    matches!(byte, b'<' | b'>' | b'[' | b']' | b'"' | b'^' | b'$')
}

fn symbol<'a>(input: &mut &'a str) -> Parsed<Cow<'a, str>> {
    word(input, is_delimiter)
}

#[inline]
fn item<'a>(input: &mut &'a str) -> Parsed<Item<'a>> {
    let (item, len) = match input.as_bytes() {
        [b'^', ..] => (Item::Start, 1),
        [b'$', ..] => (Item::End, 1),
        [b'.', b'.', ..] => (Item::Gap, 2),
        _ => return symbol(input).map(Item::Symbol),
    };
    *input = &input[len..];
    Ok(item)
}

/// The next item of a printed pattern, with no [`Pattern`] built: a model has many to read.
#[inline]
pub(crate) fn take_item<'a>(input: &mut &'a str) -> Option<Item<'a>> {
    *input = input.strip_prefix(' ').unwrap_or(input);
    item(input).ok()
}

fn tier_contents(input: &mut &str) -> Parsed<Tier> {
    let complement = opt(spaced('!')).parse_next(input)?.is_some();
    let symbols: Vec<_> = repeat(0.., spaced(symbol)).parse_next(input)?;
    Ok(if complement {
        Tier::all_but(symbols)
    } else {
        Tier::new(symbols)
    })
}

fn number(input: &mut &str) -> Parsed<u32> {
    expect("a whole number below 2^32", digit1.parse_to()).parse_next(input)
}

fn count(input: &mut &str) -> Parsed<Count> {
    let modulo = (number, expect("`=`", '='), number)
        .map(|(modulus, _, remainder)| Count::Modulo { modulus, remainder });
    let at_least = number.map(Count::AtLeast);
    spaced(alt((preceded(">=", at_least), preceded('%', modulo)))).parse_next(input)
}

fn pattern(input: &mut &str) -> Parsed<Pattern> {
    let at = *input;
    let close = expect("a symbol or `]`", ']');
    let tier = opt(spaced(delimited('[', tier_contents, close))).parse_next(input)?;
    let items: Vec<_> = delimited(
        expect("a pattern, such as `<a b>`", '<'),
        repeat(0.., spaced(item)),
        expect("a symbol or `>`", '>'),
    )
    .parse_next(input)?;
    let count = opt(count).parse_next(input)?.unwrap_or(Count::PRESENT);
    let plain = Pattern::from_items(&items).and_then(|pattern| pattern.counted(count));
    plain
        .and_then(|pattern| tier.into_iter().try_fold(pattern, Pattern::on_tier))
        .map_err(|error| fault(at, error))
}

/// What the names in a formula refer to.
#[derive(Clone, Copy)]
struct Scope<'a> {
    alphabet: &'a Alphabet,
    registry: &'a Registry,
    depth: usize,
}

impl Scope<'_> {
    fn formula(self, input: &mut &str) -> Parsed<Formula<Atom>> {
        let term = separated(1.., |i: &mut &str| self.factor(i), spaced('&'));
        let terms = separated(1.., term.map(|all: Vec<_>| Formula::all(all)), spaced('|'));
        terms.map(|any: Vec<_>| Formula::any(any)).parse_next(input)
    }

    fn factor(mut self, input: &mut &str) -> Parsed<Formula<Atom>> {
        *input = input.trim_start();
        let at = *input;
        // `!(` is two levels here and one in the formula.
        let nested = limits::NESTING.check(self.depth / 2);
        nested.map_err(|error| fault(at, error))?;
        self.depth += 1;
        let close = expect("`&`, `|` or `)`", ')');
        alt((
            preceded('!', |i: &mut &str| self.factor(i)).map(|part| !part),
            delimited('(', |i: &mut &str| self.formula(i), close),
            Caseless("true").value(Formula::TRUE),
            Caseless("false").value(Formula::FALSE),
            (|i: &mut &str| self.atom(i)).map(Formula::Atom),
        ))
        .parse_next(input)
    }

    fn atom(self, input: &mut &str) -> Parsed<Atom> {
        let at = *input;
        let name = |i: &mut &str| {
            word(i, |byte| is_delimiter(byte) || b"()&|#".contains(&byte)).map(Cow::into_owned)
        };
        let atom = match opt(preceded('@', expect("a name", name))).parse_next(input)? {
            Some(name) => {
                let predicate = self.registry.predicate(&name, self.alphabet);
                predicate.map(Atom::Custom).ok_or(Error::Unregistered(name))
            }
            None => Ok(Atom::Pattern(pattern(input)?)),
        };
        atom.and_then(|atom| atom.check(self.alphabet).map(|()| atom))
            .map_err(|error| fault(at, error))
    }
}

fn alphabet<'a>(input: &mut &'a str) -> Parsed<Alphabet> {
    let keyword = (Caseless("alphabet"), spaced(':'));
    expect("a first line such as `alphabet: a b c`", keyword).parse_next(input)?;
    let at = *input;
    let symbol = |input: &mut &'a str| {
        let at = *input;
        let text = word(input, |byte| is_delimiter(byte) || byte == b'#')?;
        if is_list(&text) && !at.starts_with('"') {
            let message = "put only spaces between symbols, or quote one that has `,` or `;` in it";
            return Err(fault(at, message));
        }
        Ok(text)
    };
    let symbols: Vec<_> = repeat(0.., spaced(symbol)).parse_next(input)?;
    // A comment that is empty, or only single characters, is more likely the rest of the alphabet.
    let is_single = |word: &str| word.chars().count() == 1;
    if input.trim_start().starts_with('#') && input.split_whitespace().all(is_single) {
        let message = "`#` could be a symbol or a comment here; write \"#\", or give the comment its own line";
        return Err(fault(input, message));
    }
    Alphabet::from_symbols(symbols).map_err(|error| fault(at, error))
}

fn is_blank(line: &str) -> bool {
    matches!(line.trim_start().chars().next(), None | Some('#'))
}

/// Runs `parser` on all of a line but its comment. `more` is what could have come next.
fn whole_line<'a, T>(
    (number, line): (usize, &'a str),
    more: &str,
    parser: impl FnOnce(&mut &'a str) -> Parsed<T>,
) -> Result<T, Error> {
    let mut rest = line;
    let fault = match parser(&mut rest) {
        Ok(parsed) if is_blank(rest) => return Ok(parsed),
        Ok(_) => fault(rest, format!("expected {more}")),
        Err(fault) => fault,
    };
    let Fault { left, message } = fault
        .into_inner()
        .unwrap_or_else(|_| Fault::from_input(&""));
    let (before, after) = line.split_at(line.len() - left);
    let column = before.chars().count();
    let shown: String = before.chars().skip(column.saturating_sub(40)).collect();
    let after: String = after.chars().take(40).collect();
    Err(Error::Syntax {
        line: number,
        column: column + 1,
        message: message.into(),
        excerpt: format!("{shown}{after}\n  {}^", " ".repeat(column.min(40))).replace('\t', " "),
    })
}

const AFTER_FORMULA: &str = "`&`, `|`, a count such as `>= 2`, or the end of the line";

pub(crate) fn parse_pattern(text: &str) -> Result<Pattern, Error> {
    whole_line((1, text), "the end of the pattern", pattern)
}

pub(crate) fn parse_patterns(text: &str) -> Result<Vec<Pattern>, Error> {
    let next = preceded(spaced(peek('<')), pattern);
    whole_line((1, text), "a pattern", |i| repeat(0.., next).parse_next(i))
}

pub(crate) fn parse_tier(text: &str) -> Option<Tier> {
    tier_contents.parse(text.trim()).ok()
}

pub(crate) fn parse_formula(
    line: (usize, &str),
    alphabet: &Alphabet,
    registry: &Registry,
) -> Result<Formula<Atom>, Error> {
    let scope = Scope {
        alphabet,
        registry,
        depth: 0,
    };
    whole_line(line, AFTER_FORMULA, |input| scope.formula(input))
}

pub(crate) fn parse_grammar(text: &str, registry: &Registry) -> Result<Grammar, Error> {
    let text = text.trim_start_matches('\u{feff}');
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let mut lines = (1..).zip(lines).filter(|(_, line)| !is_blank(line));
    let more = "a symbol; quote one such as \"^\"";
    let alphabet = whole_line(lines.next().unwrap_or((1, "")), more, alphabet)?;
    let formulas: Result<Vec<_>, _> = lines
        .map(|line| parse_formula(line, &alphabet, registry))
        .collect();
    Grammar::new(alphabet, Formula::all(formulas?))
}
