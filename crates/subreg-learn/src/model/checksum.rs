//! A JSON object whose last member is the CRC-32 of the bytes before it.

use std::io::{self, BufWriter, Write};

use crc32fast::Hasher;
use serde::Serialize;
use serde_json::{Serializer, ser::Formatter};

const MEMBER: &str = ",\"checksum\":";

/// Streams `object` and its checksum, as one line.
pub(super) fn write(object: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let checksum = write_unclosed(object, out)?;
    writeln!(out, "{MEMBER}{checksum}}}")
}

/// Whether `checksum` is that of `text`, or of the `object` read from it: a file that was only
/// indented still holds the same model.
pub(super) fn matches(checksum: u32, text: &str, object: &impl Serialize) -> bool {
    let as_written = text.rsplit_once(MEMBER).map(|(before, _)| before);
    as_written.is_some_and(|before| crc32fast::hash(before.as_bytes()) == checksum)
        || write_unclosed(object, &mut io::sink()).is_ok_and(|again| again == checksum)
}

fn write_unclosed(object: &impl Serialize, out: &mut dyn Write) -> io::Result<u32> {
    let mut buffer = BufWriter::with_capacity(1 << 16, Hashing(out, Hasher::new()));
    object.serialize(&mut Serializer::with_formatter(
        &mut buffer,
        Unclosed { depth: 0 },
    ))?;
    Ok(buffer.into_inner()?.1.finalize())
}

struct Hashing<'a>(&'a mut dyn Write, Hasher);

impl Write for Hashing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.update(bytes);
        self.0.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Compact JSON without its outermost closing brace.
struct Unclosed {
    depth: usize,
}

impl Formatter for Unclosed {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth += 1;
        out.write_all(b"{")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth -= 1;
        out.write_all(if self.depth > 0 { b"}" } else { b"" })
    }
}
