//! The fast path from text to symbols: tables of the answers that the slow path has given.
//!
//! The loops here do not branch on the text, since the widths of IPA characters and the lengths
//! of symbols are as good as random.

use hashbrown::HashMap;
use subreg_core::{Symbol, limits::WORD_LENGTH};

const UNKNOWN: Symbol = Symbol::END;
/// The characters that take one or two bytes in UTF-8.
const NARROW: usize = 0x800;
/// A piece with no bytes, packed. The 1 marks where a packed piece starts.
const EMPTY: u64 = 1;

pub(crate) struct Memo {
    /// By code point, the symbols that are one character and combine with no other.
    letters: Box<[Symbol; NARROW]>,
    /// By their packed bytes, the short pieces between separators that are one symbol.
    pieces: HashMap<u64, Symbol>,
    packed: Vec<u64>,
}

impl Memo {
    pub(crate) fn new() -> Self {
        Self {
            letters: Box::new([UNKNOWN; NARROW]),
            pieces: HashMap::new(),
            packed: Vec::new(),
        }
    }

    pub(crate) fn learn_letter(&mut self, text: &str, symbol: Symbol) {
        let mut chars = text.chars();
        if let (Some(c), None) = (chars.next(), chars.next())
            && matches!(c, '!'..='~' | '\u{ae}'..='\u{2ff}' | '\u{370}'..='\u{482}')
        {
            self.letters[c as usize] = symbol;
        }
    }

    pub(crate) fn learn_piece(&mut self, text: &str, symbol: Symbol) {
        if text.len() < size_of::<u64>() {
            self.pieces.insert(text.bytes().fold(EMPTY, pack), symbol);
        }
    }

    /// Forgets all but the first `len` symbols of the alphabet.
    pub(crate) fn truncate(&mut self, len: usize) {
        self.pieces.retain(|_, symbol| symbol.index() < len);
        let later = self.letters.iter_mut().filter(|s| s.index() >= len);
        later.for_each(|symbol| *symbol = UNKNOWN);
    }

    /// Appends the symbols of `text` if each of its characters is a known letter.
    #[inline]
    pub(crate) fn letters(&self, text: &str, out: &mut Vec<Symbol>) -> bool {
        if text.len() > WORD_LENGTH.max {
            return false;
        }
        let (start, table) = (out.len(), &*self.letters);
        let mut known = true;
        if text.is_ascii() {
            out.extend(text.bytes().map(|byte| table[usize::from(byte)]));
        } else {
            out.resize(start + text.len(), UNKNOWN);
            let slots = &mut out[start..];
            let (mut count, mut high) = (0, 0);
            for byte in text.bytes().map(usize::from) {
                // What a leading byte writes, the next byte overwrites.
                let is_leading = usize::from(byte >= 0xc0);
                slots[count] = table[(high | byte & 0x7f) % NARROW];
                count += 1 - is_leading;
                high = is_leading * ((byte & 0x1f) << 6);
                known &= byte < 0xe0;
            }
            out.truncate(start + count);
        }
        keep_if_known(known, out, start)
    }

    /// Appends the symbols of `text` if each piece that `separator` makes of it is known.
    #[inline]
    pub(crate) fn pieces(&mut self, text: &str, separator: char, out: &mut Vec<Symbol>) -> bool {
        if text.len() > WORD_LENGTH.max || !separator.is_ascii() {
            return false;
        }
        self.packed.resize(text.len() + 1, EMPTY);
        let (mut count, mut piece, mut known) = (0, EMPTY, true);
        for byte in text.bytes().chain([separator as u8]) {
            let ends = byte == separator as u8;
            self.packed[count] = piece;
            count += usize::from(ends & (piece != EMPTY));
            piece = std::hint::select_unpredictable(ends, EMPTY, pack(piece, byte));
            // A long piece loses its marker, and could pass for a short one if it held another.
            known &= u64::from(byte) > EMPTY;
        }
        let (start, pieces) = (out.len(), self.packed[..count].iter());
        out.extend(pieces.map(|piece| *self.pieces.get(piece).unwrap_or(&UNKNOWN)));
        keep_if_known(known, out, start)
    }
}

#[inline]
fn pack(piece: u64, byte: u8) -> u64 {
    piece << 8 | u64::from(byte)
}

#[inline]
fn keep_if_known(known: bool, out: &mut Vec<Symbol>, start: usize) -> bool {
    let known = (out[start..].iter()).fold(known, |all, &symbol| all & (symbol != UNKNOWN));
    if !known {
        out.truncate(start);
    }
    known
}
