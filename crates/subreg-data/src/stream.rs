//! Reading strings a block at a time.

mod input;

use std::{borrow::Cow, fmt, io::Read};

use subreg_core::Corpus;

use self::input::Input;
use crate::{
    Error, ErrorKind, Layout, Reader, Role,
    encode::Encoder,
    infer,
    rows::Cells,
    syntax::{Record, Records},
};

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
    input: Input<'a>,
    /// `None` if the file has no strings.
    format: Option<Format>,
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

/// What turns a file's records into batches.
struct Format {
    layout: Layout,
    encoder: Encoder,
}

impl Format {
    /// The batch of `records`, which are in the text that `input` holds.
    fn batch(&mut self, input: &Input<'_>, records: &[Record]) -> Result<Batch, Error> {
        self.encoder.reserve(records.len(), input.text.len());
        let mut texts = String::with_capacity(input.text.len());
        let mut bounds = Vec::with_capacity(records.len() + 1);
        bounds.push(0);
        let lines: Vec<_> = records.iter().map(|r| input.lines + r.line()).collect();
        for (&record, &line) in records.iter().zip(&lines) {
            let mut read = || {
                let cells = Cells::new(&self.layout, &input.text, record)?;
                texts.push_str(cells.get(Role::String));
                bounds.push(texts.len());
                self.encoder.push(cells.get(Role::String))
            };
            read().map_err(|error| error.at(line))?;
        }
        let corpus = self.encoder.finish()?;
        Ok(Batch {
            corpus,
            texts,
            bounds,
            lines,
        })
    }

    fn next_batch(&mut self, input: &mut Input<'_>) -> Result<Option<Batch>, Error> {
        while !input.ended {
            input.fill()?;
            let mut scan = Records::new(&input.text, self.layout.syntax, !input.ended);
            let records = scan.by_ref().collect::<Result<Vec<_>, _>>();
            let records = records.map_err(|error| error.at(input.lines + scan.lines))?;
            let batch = self.batch(input, &records)?;
            input.consume(scan.offset, scan.lines);
            if !records.is_empty() {
                return Ok(Some(batch));
            }
        }
        Ok(None)
    }
}

impl<'a> Batches<'a> {
    pub(crate) fn open(
        reader: &Reader,
        name: &str,
        input: Box<dyn Read + Send + 'a>,
    ) -> Result<Self, Error> {
        let (mut input, sheet) = Input::open(reader, input)?;
        let mut reader = Cow::Borrowed(reader);
        let (format, first) = loop {
            // Each try reads from the top, so long texts have to double between tries.
            let tried = input.text.len();
            input.fill()?;
            while tried > input::BLOCK && input.text.len() < 2 * tried && !input.ended {
                input.fill()?;
            }
            let (text, ended) = (&input.text, input.ended);
            let last_line_end = text.rfind(['\n', '\r']).filter(|_| !ended);
            let whole_lines = &text[..last_line_end.unwrap_or(text.len())];
            let syntax = reader.syntax(sheet.as_deref(), whole_lines);
            let mut scan = Records::new(text, syntax, !ended);
            let mut records = scan.by_ref().collect::<Result<Vec<_>, _>>()?;
            match infer::layout(&reader, whole_lines, syntax, &mut records, true) {
                Ok(layout) => {
                    let encoder = Encoder::new(&layout.splitting, reader.alphabet());
                    let layout = Layout { sheet, ..layout };
                    let mut format = Format { layout, encoder };
                    let first = format.batch(&input, &records)?;
                    input.consume(scan.offset, scan.lines);
                    break (Some(format), Some(first));
                }
                // More rows may settle it.
                Err(_) if !ended && records.len() < infer::HEAD => {}
                // Alone, `form` is a string to judge and not a header.
                Err(_) if reader.header.is_none() && is_one_string(&reader, text) => {
                    reader.to_mut().header = Some(false);
                }
                Err(error) if matches!(error.kind(), ErrorKind::Empty) => break (None, None),
                Err(error) => return Err(error),
            }
        };
        Ok(Self {
            name: name.into(),
            input,
            format,
            first,
        })
    }

    /// The file's name, as errors give it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How the file is read, unless it has no strings.
    pub fn layout(&self) -> Option<&Layout> {
        self.format.as_ref().map(|format| &format.layout)
    }
}

fn is_one_string(reader: &Reader, text: &str) -> bool {
    !text.trim().is_empty() && reader.can_spell(text.trim())
}

impl Iterator for Batches<'_> {
    type Item = Result<Batch, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(first) = self.first.take() {
            return Some(Ok(first));
        }
        let batch = self.format.as_mut()?.next_batch(&mut self.input);
        self.input.ended |= batch.is_err();
        batch.map_err(|error| error.in_file(&self.name)).transpose()
    }
}

impl fmt::Debug for Batches<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Batches({})", self.name)
    }
}
