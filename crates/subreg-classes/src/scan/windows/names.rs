//! From a gram's number to its pattern and its name, and back.

use subreg_core::Key;

use super::{ERASED, START, Windows};
use crate::{
    Count, Pattern,
    limits::MAX_K,
    notation::{self, Item},
};

impl Windows {
    fn items<'a>(&'a self, digits: &'a [u32]) -> impl Iterator<Item = Item<'a>> {
        digits.iter().map(|&digit| {
            if digit == START {
                return Item::Start;
            }
            let symbol = self.symbols.get((digit - START - 1) as usize);
            let text = symbol.and_then(|&symbol| self.alphabet.text(symbol));
            text.map_or(Item::End, |text| Item::Symbol(text.into()))
        })
    }

    /// The gram `number` as a pattern, if a padded string can show it.
    pub(in crate::scan) fn pattern(&self, number: Key) -> Option<Pattern> {
        let mut buffer = [0; MAX_K];
        let items: Vec<_> = self.items(self.radix.digits(number, &mut buffer)).collect();
        let pattern = Pattern::from_items(&items).ok()?;
        self.tier
            .iter()
            .cloned()
            .try_fold(pattern, Pattern::on_tier)
            .ok()
    }

    pub(in crate::scan) fn write_gram(&self, number: Key, count: Count, out: &mut String) {
        let spellings = self.spellings.get_or_init(|| {
            let digits = Vec::from_iter(START..=self.radix.base());
            Vec::from_iter(self.items(&digits).map(|item| notation::spell(item).into()))
        });
        let mut buffer = [0; MAX_K];
        let digits = self.radix.digits(number, &mut buffer).iter();
        out.push_str(&self.prefix);
        notation::write_pattern(
            digits.map(|&d| &spellings[(d - START) as usize]),
            count,
            out,
        );
    }

    /// The number of the gram that starts `name`, and the text that follows it.
    pub(in crate::scan) fn read_gram<'a>(&self, name: &'a str) -> Option<(Key, &'a str)> {
        // With AVX-512, comparing against an empty string takes longer than all that follows.
        let body = match self.tier {
            Some(_) => name.strip_prefix(&*self.prefix)?,
            None => name,
        };
        let mut rest = body.strip_prefix('<')?;
        let end = self.radix.base();
        let (mut number, mut last) = (0, None);
        while !rest.starts_with('>') {
            let digit = match notation::take_item(&mut rest)? {
                Item::Start if last.is_none_or(|digit| digit == START) => START,
                Item::End if last.is_some() => end,
                Item::Symbol(text) if last != Some(end) => {
                    Some(self.digits[self.alphabet.get(&text)?.index()]).filter(|&d| d != ERASED)?
                }
                _ => return None,
            };
            number = self.radix.try_append(number, digit)?;
            last = Some(digit);
        }
        (last? != START).then_some((number, &rest[1..]))
    }
}
