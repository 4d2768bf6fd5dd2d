//! The text under the JSON parser. It counts lines, and finds where the next value begins.

use std::cell::Cell;
use std::io::{self, BufRead, Read};

use super::super::limits::Text;

/// The parser's buffer holds one piece of the text at a time, and few are longer than this.
pub const PIECE_BYTES: usize = 256;

/// What follows a value.
pub enum Next {
    Value,
    /// Something that is no JSON.
    Rubbish,
    End,
}

pub struct Input<'a, 'b> {
    text: Text<'a>,
    line: &'b Cell<u64>,
    /// Whether the parser sees each line as a whole file, so that a broken one cannot swallow the next.
    ends_at_line_end: bool,
    /// Set at a fault. The parser then gets no more, since it would read into the next record to close its brackets.
    is_halted: &'b Cell<bool>,
    /// The first byte of the last piece that was read.
    last_byte: u8,
    /// The lines of the last two pieces that were not blank, the later one last.
    last_lines: [u64; 2],
    /// Whether the last byte is to be read again. It is then an opening brace.
    has_unread_brace: bool,
}

impl<'a, 'b> Input<'a, 'b> {
    pub fn new(text: Text<'a>, line: &'b Cell<u64>, is_halted: &'b Cell<bool>, ends_at_line_end: bool) -> Self {
        Self { text, line, ends_at_line_end, is_halted, last_byte: 0, last_lines: [1; 2], has_unread_brace: false }
    }

    /// Goes on after the parser has refused a byte, and returns the line that is broken. A brace that it refused begins
    /// the next record, so the fault lies before it.
    pub fn step_back(&mut self) -> u64 {
        self.has_unread_brace = self.last_byte == b'{';
        self.last_lines[usize::from(!self.has_unread_brace)]
    }

    /// Passes over spaces and comments. A reader that `is_lost` passes over everything up to an object.
    pub fn skip_to_value(&mut self, is_lost: bool) -> io::Result<Next> {
        self.is_halted.set(false);
        let mut is_in_comment = false;
        while let Some(byte) = self.peek()? {
            match byte {
                b'\n' | b'\r' => is_in_comment = false,
                _ if is_in_comment || byte.is_ascii_whitespace() => {}
                b'{' => return Ok(Next::Value),
                _ if is_lost => {}
                b'[' => return Ok(Next::Value),
                b'/' => is_in_comment = true,
                _ => return Ok(Next::Rubbish),
            }
            self.pass(byte);
        }
        Ok(Next::End)
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        if self.has_unread_brace {
            return Ok(Some(b'{'));
        }
        Ok(self.text.fill_buf()?.first().copied())
    }

    /// People leave a comma after the last item when they delete what followed. It is blanked even within a text, where
    /// that changes nothing that is read.
    fn is_before_closing_bracket(&self) -> bool {
        matches!(self.text.buffer().trim_ascii_start().first(), Some(b']' | b'}'))
    }

    /// Copies the plain bytes that come next, as far as they are buffered and fit, and gives their number.
    fn read_plain(&mut self, room: &mut [u8]) -> usize {
        let text = self.text.buffer();
        let piece = &text[..text.iter().take(room.len()).take_while(|&&byte| is_plain(byte)).count()];
        let length = piece.len();
        room[..length].copy_from_slice(piece);
        if !piece.trim_ascii().is_empty() {
            self.last_lines = [self.last_lines[1], self.line.get()];
        }
        self.text.consume(length);
        length
    }

    fn pass(&mut self, byte: u8) {
        self.text.consume(usize::from(!self.has_unread_brace));
        self.has_unread_brace = false;
        self.last_byte = byte;
        if byte > b' ' {
            self.last_lines = [self.last_lines[1], self.line.get()];
        } else if byte == b'\n' {
            self.line.update(|line| line + 1);
        }
    }
}

impl Read for Input<'_, '_> {
    /// Gives a bracket or a line's end by itself, and otherwise the text up to the next such byte.
    ///
    /// So the line is always that of the parser. If the parser stops at a fault within a piece, the rest is lost, but
    /// that holds no brace at which reading could go on.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some((slot, room)) = buffer.split_first_mut().filter(|_| !self.is_halted.get()) else { return Ok(0) };
        let Some(byte) = self.peek()? else { return Ok(0) };
        if self.ends_at_line_end && matches!(byte, b'\n' | b'\r') {
            return Ok(0);
        }
        self.pass(byte);
        *slot = byte;
        if byte == b'\n' {
            // No string goes on over a line's end, so these spaces are indentation, which the parser can be spared.
            self.text.consume(self.text.buffer().iter().take_while(|&&byte| byte == b' ').count());
        }
        let length = 1 + if is_plain(byte) { self.read_plain(room) } else { 0 };
        let last = buffer[..length].iter_mut().rfind(|byte| **byte != b' ');
        if let Some(comma @ b',') = last
            && self.is_before_closing_bracket()
        {
            *comma = b' ';
        }
        Ok(length)
    }
}

fn is_plain(byte: u8) -> bool {
    !matches!(byte, ..b' ' | b'{' | b'}' | b'[' | b']')
}
