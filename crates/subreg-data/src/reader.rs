use std::{io::Read, path::Path};

use subreg_core::{Alphabet, Corpus, FeatureTable, Tokenizer};

use crate::{
    Batches, Column, Delimiter, Encoding, Error, Role, Symbols, Table,
    encode::Encoder,
    feature_table, infer,
    source::{self, Sheet},
    syntax::Syntax,
};

/// Reads strings, with any labels, counts and ratings, from a file.
///
/// Whatever is not set is inferred from the file. Each setting is the flag of the same name in
/// the `subreg` command, and an [`Error`] names the one that would help.
///
/// ```
/// use subreg_data::Reader;
///
/// let file = "lemma,plural,ok\nev,evler,yes\nev,evlar,no\n";
/// let error = Reader::new().read_bytes("nouns.csv", file).unwrap_err();
/// assert!(error.to_string().contains("--string-column"));
///
/// let table = Reader::new().string_column("plural").read_bytes("nouns.csv", file)?;
/// assert_eq!(table.dataset().labels(), Some(&[true, false][..]));
/// # Ok::<(), subreg_data::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    pub(crate) columns: [Option<Column>; Role::ALL.len()],
    pub(crate) delimiter: Option<Delimiter>,
    pub(crate) header: Option<bool>,
    pub(crate) symbols: Option<Symbols>,
    pub(crate) encoding: Encoding,
    pub(crate) sheet: Option<String>,
    pub(crate) model: Option<(Tokenizer, Alphabet)>,
    pub(crate) segments: Option<Alphabet>,
}

impl Reader {
    /// A reader that infers everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the column of strings.
    pub fn string_column(self, column: impl Into<Column>) -> Self {
        self.with_column(Role::String, column.into())
    }

    /// Sets the column that says whether each string is in the language.
    pub fn label_column(self, column: impl Into<Column>) -> Self {
        self.with_column(Role::Label, column.into())
    }

    /// Sets the column of counts, which become the data set's weights.
    pub fn count_column(self, column: impl Into<Column>) -> Self {
        self.with_column(Role::Count, column.into())
    }

    /// Sets the column of speakers' ratings.
    pub fn rating_column(self, column: impl Into<Column>) -> Self {
        self.with_column(Role::Rating, column.into())
    }

    /// Sets the column that says who gave each rating.
    pub fn subject_column(self, column: impl Into<Column>) -> Self {
        self.with_column(Role::Subject, column.into())
    }

    fn with_column(mut self, role: Role, column: Column) -> Self {
        self.columns[role as usize] = Some(column);
        self
    }

    /// Sets what separates the cells of a row.
    pub fn delimiter(mut self, delimiter: Delimiter) -> Self {
        self.delimiter = Some(delimiter);
        self
    }

    /// Sets whether the file has a header. Without one, every row is data.
    pub fn header(mut self, header: bool) -> Self {
        self.header = Some(header);
        self
    }

    /// Sets how strings divide into symbols.
    pub fn symbols(mut self, symbols: Symbols) -> Self {
        self.symbols = Some(symbols);
        self
    }

    /// Sets the encoding of a file that has no byte-order mark.
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.encoding = encoding;
        self
    }

    /// Sets the sheet of a workbook, by its name or its number from 1.
    pub fn sheet(mut self, sheet: impl Into<String>) -> Self {
        self.sheet = Some(sheet.into());
        self
    }

    /// Reads strings for a model to judge. Whether spaced, unspaced or joined by `;`, they are
    /// split into the model's symbols. Those that `alphabet` lacks are numbered after its own.
    pub fn for_model(mut self, tokenizer: &Tokenizer, alphabet: &Alphabet) -> Self {
        self.model = Some((tokenizer.clone(), alphabet.clone()));
        self
    }

    /// Splits unspaced strings by longest match against the segments of `table`, and refuses a
    /// symbol that is not one of them. With [`for_model`](Self::for_model) it has no effect.
    pub fn feature_table(mut self, table: &FeatureTable) -> Self {
        self.segments = Some(table.segments().clone());
        self
    }

    /// Reads the file at `path`, or standard input for `-`.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Table, Error> {
        let (name, bytes) = source::load(path.as_ref())?;
        self.read_bytes(&name, bytes)
    }

    /// Reads the contents of a file. Errors call it `name`.
    pub fn read_bytes(&self, name: &str, bytes: impl Into<Vec<u8>>) -> Result<Table, Error> {
        let sheet = self.only_sheet(bytes.into());
        let table = sheet.and_then(|sheet| Table::read(self, name, sheet));
        table.map_err(|error| error.in_file(name))
    }

    /// Reads only the strings of the file at `path`, or of standard input for `-`, a batch at a time.
    pub fn stream(&self, path: impl AsRef<Path>) -> Result<Batches<'static>, Error> {
        let (name, input) = source::open(path.as_ref())?;
        self.stream_from(&name, input)
    }

    /// Reads only the strings of `input`, a batch at a time. Errors call it `name`.
    pub fn stream_from<'a>(
        &self,
        name: &str,
        input: impl Read + Send + 'a,
    ) -> Result<Batches<'a>, Error> {
        Batches::open(self, name, Box::new(input)).map_err(|error| error.in_file(name))
    }

    /// Reads a table of phonological features, with its segments down the side or along the top.
    /// Of the settings, it uses the delimiter, the encoding and the sheet.
    pub fn read_feature_table(&self, path: impl AsRef<Path>) -> Result<FeatureTable, Error> {
        let (name, bytes) = source::load(path.as_ref())?;
        self.read_feature_table_bytes(&name, bytes)
    }

    /// Reads the contents of a feature table's file. Errors call it `name`.
    ///
    /// ```
    /// use subreg_data::Reader;
    ///
    /// let features = Reader::new().read_feature_table_bytes("f.csv", ",s,sh,i\nhigh,−,+,+\n")?;
    /// let table = Reader::new().feature_table(&features).read_bytes("words.txt", "shis\n")?;
    /// assert!(table.dataset().corpus().get(0).unwrap().texts().eq(["sh", "i", "s"]));
    /// # Ok::<(), subreg_data::Error>(())
    /// ```
    pub fn read_feature_table_bytes(
        &self,
        name: &str,
        bytes: impl Into<Vec<u8>>,
    ) -> Result<FeatureTable, Error> {
        let sheets = self.sheets(bytes.into());
        let table = sheets.and_then(|sheets| feature_table::read(self, sheets));
        table.map_err(|error| error.in_file(name))
    }

    /// Splits strings that come from no file, such as a command's arguments.
    ///
    /// ```
    /// use subreg_core::{Alphabet, Tokenizer};
    /// use subreg_data::Reader;
    ///
    /// let alphabet = Alphabet::from_symbols(["a", "s", "sh"])?;
    /// let reader = Reader::new().for_model(&Tokenizer::Spaces, &alphabet);
    /// for word in reader.parse(&["sh a s", "shas", "sh;a;s"])?.iter() {
    ///     assert!(word.texts().eq(["sh", "a", "s"]));
    /// }
    /// # Ok::<(), subreg_data::Error>(())
    /// ```
    pub fn parse(&self, strings: &[impl AsRef<str>]) -> Result<Corpus, Error> {
        let strings: Vec<_> = strings.iter().map(|text| text.as_ref().trim()).collect();
        let splitting = infer::symbols::splitting(self, self.symbols, &strings)?;
        let mut encoder = Encoder::new(&splitting, self.alphabet());
        strings.iter().try_for_each(|text| encoder.push(text))?;
        let mut corpus = encoder.finish()?;
        if self.model.is_none() {
            corpus.sort_alphabet();
        }
        Ok(corpus)
    }

    pub(crate) fn column(&self, role: Role) -> Option<&Column> {
        self.columns[role as usize].as_ref()
    }

    /// The alphabet that a corpus starts from.
    pub(crate) fn alphabet(&self) -> Alphabet {
        let model = self.model.as_ref();
        model.map_or_else(Alphabet::new, |(_, alphabet)| alphabet.clone())
    }

    pub(crate) fn knows_symbol(&self, text: &str) -> bool {
        (self.model.iter()).any(|(_, alphabet)| alphabet.get(text).is_some())
    }

    /// Whether `text` is a string over the model's alphabet.
    pub(crate) fn can_spell(&self, text: &str) -> bool {
        let text = infer::symbols::clip(text);
        let mut pieces = text.split([' ', ';']).filter(|piece| !piece.is_empty());
        let is_letter = |c: char| self.knows_symbol(c.encode_utf8(&mut [0; 4]));
        self.model.is_some() && pieces.all(|p| self.knows_symbol(p) || p.chars().all(is_letter))
    }

    pub(crate) fn syntax(&self, sheet: Option<&str>, text: &str) -> Syntax {
        match sheet {
            Some(_) => Syntax::Delimited(b'\t'),
            None => infer::delimiter::find(self, text),
        }
    }

    pub(crate) fn sheets(&self, bytes: Vec<u8>) -> Result<Vec<Sheet>, Error> {
        source::sheets(bytes, self.encoding, self.sheet.as_deref())
    }

    pub(crate) fn only_sheet(&self, bytes: Vec<u8>) -> Result<Sheet, Error> {
        source::only(self.sheets(bytes)?)
    }
}
