//! Reads and writes lines, with a bound on memory and no delay.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use crate::outline::Outline;

pub const MAX_LINE_MIB: usize = 64;
pub const BUFFER_BYTES: usize = 64 * 1024;

pub enum Piece<'a> {
    /// With its line break, unless the input ended first.
    Line(&'a [u8]),
    /// Some of a line that is too long to hold.
    Part(&'a [u8]),
}

pub struct Lines<R> {
    reader: BufReader<R>,
    /// How much of the reader's buffer the last piece was.
    lent: usize,
    piece: Vec<u8>,
    max_bytes: usize,
    is_inside_long_line: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self::up_to(MAX_LINE_MIB, reader)
    }

    pub fn up_to(max_mib: usize, reader: R) -> Self {
        let reader = BufReader::with_capacity(BUFFER_BYTES, reader);
        Self { reader, lent: 0, piece: Vec::new(), max_bytes: max_mib << 20, is_inside_long_line: false }
    }

    /// `None` when the input ends or fails.
    pub fn next(&mut self) -> Option<Piece<'_>> {
        self.reader.consume(std::mem::take(&mut self.lent));
        // Most lines lie whole in the buffer, and need no copy.
        if let Some(end) = self.line_end().filter(|_| !self.is_inside_long_line) {
            self.lent = end + 1;
            return Some(Piece::Line(&self.reader.buffer()[..=end]));
        }
        self.piece.clear();
        self.piece.shrink_to(BUFFER_BYTES);
        let limit = if self.is_inside_long_line { BUFFER_BYTES } else { self.max_bytes + 1 };
        let mut limited = (&mut self.reader).take(limit as u64);
        let length = limited.read_until(b'\n', &mut self.piece).ok().filter(|length| *length > 0)?;
        let goes_on = length == limit && !self.piece.ends_with(b"\n");
        let is_part = std::mem::replace(&mut self.is_inside_long_line, goes_on) || goes_on;
        Some(if is_part { Piece::Part(&self.piece) } else { Piece::Line(&self.piece) })
    }

    /// Lets `forward` write each line, until the input ends. It flushes before every read that may wait.
    pub fn pass_on<W: Write>(
        mut self,
        to: W,
        mut forward: impl FnMut(&[u8], &mut BufWriter<W>) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut to = BufWriter::with_capacity(BUFFER_BYTES, to);
        while let Some(piece) = self.next() {
            match piece {
                Piece::Line(line) => forward(line, &mut to)?,
                Piece::Part(bytes) => to.write_all(bytes)?,
            }
            if self.line_end().is_none() {
                to.flush()?;
            }
        }
        to.flush()
    }

    /// Like [`Self::next`], but of a line that is too long it gives only the outline.
    pub fn next_whole(&mut self) -> Option<Result<Vec<u8>, Outline>> {
        let mut outline = match self.next()? {
            Piece::Line(line) => return Some(Ok(line.to_vec())),
            Piece::Part(start) => Outline::of(start),
        };
        while self.is_inside_long_line
            && let Some(Piece::Part(bytes)) = self.next()
        {
            outline.read(bytes);
        }
        Some(Err(outline))
    }

    fn line_end(&self) -> Option<usize> {
        memchr::memchr(b'\n', &self.reader.buffer()[self.lent..])
    }
}
