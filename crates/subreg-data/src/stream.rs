//! Reading strings a block at a time.

use std::{
    fmt,
    io::{self, Read},
};

use subreg_core::{Alphabet, Corpus};

use crate::{
    Error, ErrorKind, Layout, Reader, Role,
    encode::Encoder,
    infer,
    limits::ROW_BYTES,
    rows::Cells,
    source,
    syntax::{Record, Records},
};

/// The most bytes read at once. It bounds the new symbols in a batch well under their limit.
const BLOCK: usize = 1 << 18;

/// The strings of a file, in order and in constant memory.
///
/// The layout is inferred from the first block. A batch holds the rows that have arrived, so a
/// line typed into a pipe is answered at once. Nothing follows an error.
///
/// ```
/// use subreg_core::{Alphabet, Tokenizer};
/// use subreg_data::Reader;
///
/// let alphabet = Alphabet::from_symbols(["a", "b"])?;
/// let reader = Reader::new().for_model(&Tokenizer::Characters, &alphabet);
/// for batch in reader.stream_from("input", "a b\nbx\n".as_bytes())? {
///     let batch = batch?;
///     assert!(batch.texts().eq(["a b", "bx"]));
///     assert!(batch.corpus().alphabet().texts().eq(["a", "b", "x"]));
/// }
/// # Ok::<(), subreg_data::Error>(())
/// ```
pub struct Batches<'a> {
    name: String,
    alphabet: Alphabet,
    input: Input<'a>,
    /// `None` if the file has no strings.
    layout: Option<Layout>,
    /// The rows that showed the layout.
    first: Option<Batch>,
}

/// Some consecutive strings of a file.
#[derive(Clone, Debug)]
pub struct Batch {
    corpus: Corpus,
    texts: String,
    bounds: Vec<usize>,
    lines: Vec<usize>,
}

impl Batch {
    /// The strings, over the model's alphabet followed by the symbols that are new in this batch.
    pub fn corpus(&self) -> &Corpus {
        &self.corpus
    }

    /// The strings as the file has them.
    pub fn texts(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (self.bounds.windows(2)).map(|bounds| &self.texts[bounds[0]..bounds[1]])
    }

    /// The line of each string, counted from 1.
    pub fn lines(&self) -> &[usize] {
        &self.lines
    }
}

impl<'a> Batches<'a> {
    pub(crate) fn open(
        reader: &Reader,
        name: &str,
        input: Box<dyn Read + Send + 'a>,
    ) -> Result<Self, Error> {
        let (input, sheet) = Input::open(reader, input)?;
        let mut this = Self {
            name: name.into(),
            alphabet: reader.alphabet(),
            input,
            layout: None,
            first: None,
        };
        loop {
            this.input.fill()?;
            let (text, ended) = (&this.input.text, this.input.ended);
            let whole_lines = text.rfind(['\n', '\r']).filter(|_| !ended);
            let whole_lines = &text[..whole_lines.unwrap_or(text.len())];
            let syntax = reader.syntax(sheet.as_deref(), whole_lines);
            let mut scan = Records::new(text, syntax, !ended);
            let mut records = scan.by_ref().collect::<Result<Vec<_>, _>>()?;
            let read = (scan.offset, scan.lines);
            match infer::layout(reader, whole_lines, syntax, &mut records, true) {
                Ok(layout) => {
                    let layout = Layout { sheet, ..layout };
                    this.first = Some(this.batch(&layout, &records, read)?);
                    this.layout = Some(layout);
                    return Ok(this);
                }
                Err(error) => match error.kind() {
                    ErrorKind::Empty if ended => return Ok(this),
                    ErrorKind::Empty => this.input.check_pending()?,
                    // More rows may settle it.
                    _ if !ended && records.len() < infer::HEAD => this.input.check_pending()?,
                    _ => return Err(error),
                },
            }
        }
    }

    /// How the file is read, unless it has no strings.
    pub fn layout(&self) -> Option<&Layout> {
        self.layout.as_ref()
    }

    /// Reads `records`, and drops the bytes and lines that were `read` to find them.
    fn batch(
        &mut self,
        layout: &Layout,
        records: &[Record],
        read: (usize, usize),
    ) -> Result<Batch, Error> {
        let mut encoder = Encoder::new(&layout.splitting, self.alphabet.clone(), records.len());
        let (mut texts, mut bounds) = (String::with_capacity(read.0), vec![0]);
        let lines: Vec<_> = records
            .iter()
            .map(|r| self.input.lines + r.line())
            .collect();
        for (record, &line) in records.iter().zip(&lines) {
            let mut read = || {
                let cells = Cells::new(layout, record.of(&self.input.text))?;
                texts.push_str(cells.get(Role::String));
                bounds.push(texts.len());
                encoder.push(cells.get(Role::String))
            };
            read().map_err(|error| error.at(line))?;
        }
        self.input.consume(read.0, read.1);
        Ok(Batch {
            corpus: encoder.finish()?,
            texts,
            bounds,
            lines,
        })
    }

    fn next_batch(&mut self, layout: &Layout) -> Result<Option<Batch>, Error> {
        while !self.input.ended {
            self.input.check_pending()?;
            self.input.fill()?;
            let mut scan = Records::new(&self.input.text, layout.syntax, !self.input.ended);
            let records = scan.by_ref().collect::<Result<Vec<_>, _>>();
            let records = records.map_err(|error| error.at(self.input.lines + scan.lines))?;
            let batch = self.batch(layout, &records, (scan.offset, scan.lines))?;
            if !records.is_empty() {
                return Ok(Some(batch));
            }
        }
        Ok(None)
    }
}

impl Iterator for Batches<'_> {
    type Item = Result<Batch, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(first) = self.first.take() {
            return Some(Ok(first));
        }
        let layout = self.layout.take()?;
        let batch = self.next_batch(&layout);
        self.layout = Some(layout);
        self.input.ended |= batch.is_err();
        batch.map_err(|error| error.in_file(&self.name)).transpose()
    }
}

impl fmt::Debug for Batches<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Batches({})", self.name)
    }
}

/// The text that has arrived and has not been read.
struct Input<'a> {
    bytes: Box<dyn Read + Send + 'a>,
    block: Vec<u8>,
    decoder: encoding_rs::Decoder,
    text: String,
    /// How many lines came before `text`.
    lines: usize,
    /// Whether what came before ended in CR, so that an LF now is the same line end.
    after_cr: bool,
    ended: bool,
}

impl<'a> Input<'a> {
    /// The input, and its sheet's name if it is a workbook, which has to be read whole.
    fn open(
        reader: &Reader,
        mut bytes: Box<dyn Read + Send + 'a>,
    ) -> Result<(Self, Option<String>), Error> {
        let (mut block, mut encoding, mut name) = (vec![0; BLOCK], reader.encoding.0, None);
        let len = read_some(&mut bytes, &mut block)?;
        let mut start = block[..len].to_vec();
        if source::is_workbook(&start) {
            bytes.read_to_end(&mut start)?;
            let sheet = reader.only_sheet(start)?;
            (start, encoding, name) = (sheet.text.into(), encoding_rs::UTF_8, sheet.name);
        }
        if len == 0 {
            // A terminal would wait for a second end of input.
            bytes = Box::new(io::empty());
        }
        let input = Self {
            bytes: Box::new(io::Cursor::new(start).chain(bytes)),
            block,
            decoder: encoding.new_decoder(),
            text: String::new(),
            lines: 0,
            after_cr: false,
            ended: false,
        };
        Ok((input, name))
    }

    /// Waits for another line end, or for the end of the input.
    fn fill(&mut self) -> Result<(), Error> {
        while !self.ended {
            let len = read_some(&mut self.bytes, &mut self.block)?;
            self.ended = len == 0;
            let (old, block) = (self.text.len(), &self.block[..len]);
            self.text
                .reserve(self.decoder.max_utf8_buffer_length(len).unwrap_or(len));
            let (_, _, replaced) = self
                .decoder
                .decode_to_string(block, &mut self.text, self.ended);
            if self.text.len() > old
                && std::mem::take(&mut self.after_cr)
                && self.text.starts_with('\n')
            {
                self.text.remove(0);
            }
            let (before, new) = self.text.split_at(old);
            source::check_decoded(new, self.decoder.encoding(), replaced, || {
                self.lines + 1 + crate::syntax::count_line_ends(before)
            })?;
            if memchr::memchr2(b'\n', b'\r', new.as_bytes()).is_some() {
                break;
            }
            self.check_pending()?;
        }
        Ok(())
    }

    fn check_pending(&self) -> Result<(), Error> {
        let checked = ROW_BYTES.check(self.text.len());
        checked.map_err(|error| Error::from(error).at(self.lines + 1))
    }

    fn consume(&mut self, bytes: usize, lines: usize) {
        self.after_cr = bytes == self.text.len() && self.text.ends_with('\r');
        self.text.drain(..bytes);
        self.lines += lines;
    }
}

fn read_some(input: &mut impl Read, block: &mut [u8]) -> io::Result<usize> {
    loop {
        match input.read(block) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
